/* The export's one small table, for a spreadsheet or a dashboard: a row for each cycle, brand,
 * engine and topic, with counts that may be added up. */
#pragma once

#include "render/export/tables.h"

TextList dashboard_header(Arena *arena);
bool dashboard_column_is_number(const char *name);

/* `name` may be NULL. False when the sink says so. */
bool dashboard_write_cycle(const CycleSummary *summary, const char *name, const char *client_id,
                           const ExportSink *sink);
