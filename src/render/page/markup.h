/* Outside text as HTML, safe between tags and in a quoted attribute. */
#pragma once

#include "base/text.h"

/* `text` between two pieces of the program's own markup. */
void markup_put(GString *out, const char *opening, const char *text, const char *closing);

/* As much of `text` as takes about `most` bytes once it is escaped, then "…" if there was more. */
void markup_append_within(GString *out, const char *text, size_t most);

/* A place in a drawing, from 0 to 1, like "33.3%" in any locale. */
Quoted markup_percent(double share);
