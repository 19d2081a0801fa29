/* Explains why the fast parser refused a text: where, and what to do. */
#pragma once

#include "base/check.h"
#include "base/json/parser.h"

/* `text` starts on the check's line, and `line_break` is the byte that ends its lines. */
void json_fault_report(Check *check, ParseResult result, const char *text, size_t length,
                       char line_break);
