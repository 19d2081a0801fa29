/* The visits from each assistant, in the tables of one download from GA4, Matomo or Plausible.
 * Each reader adds to `imports`, and is false after a problem. */
#pragma once

#include "sources/traffic/cells.h"

bool ga4_read(ExportTables tables, const ExportHints *hints, TrafficImports *imports, Check *check);
bool matomo_read(ExportTables tables, const ExportHints *hints, TrafficImports *imports,
                 Check *check);
bool plausible_read(ExportTables tables, const ExportHints *hints, TrafficImports *imports,
                    Check *check);
