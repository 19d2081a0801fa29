/* How a workbook spells its texts, numbers and dates. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

/* Undoes _x000D_ and its like, and makes every line end LF. */
void xlsx_unescape(GString *text);
/* Appends `text` so that a reader gives it back as it is. */
void xlsx_append_escaped(GString *out, const char *text);

/* Whether a number in this format shows as a date or a time. `code` is NULL for a built-in one. */
bool xlsx_format_is_date(int64_t id, const char *code);
/* With the 15 digits that a spreadsheet shows. */
const char *xlsx_number_text(double number, Arena *arena);
/* "2026-09-10", "2026-09-10T10:00:00" or "10:00:00". Past any calendar, the number itself. */
const char *xlsx_date_text(double serial, bool from_1904, Arena *arena);
