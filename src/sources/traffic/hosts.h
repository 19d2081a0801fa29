/* Whether a download is about the client's site, as far as it names any. */
#pragma once

#include "sources/traffic/cells.h"

/* Warns of one that is about another site. `scope` is that of its imports, or NULL. */
void export_check_hosts(ExportTables tables, const char *scope, TextList sites, Check *check);
