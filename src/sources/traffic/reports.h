/* The engines' own reports: Search Console's and Bing's. Each reader takes the tables of one
 * download, adds to `imports`, and is false after a problem. */
#pragma once

#include "sources/traffic/cells.h"

bool search_console_read(ExportTables tables, const ExportHints *hints, TrafficImports *imports,
                         Check *check);
bool bing_read(ExportTables tables, const ExportHints *hints, TrafficImports *imports,
               Check *check);
