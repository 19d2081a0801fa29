/* What the titles above a name say of it: its label, its column, and the lines that it is under. */
#pragma once

#include "suggest/name_context.h"

enum { TITLE_WORDS_MOST = 6 };

/* They announce a detail of something else, such as "Integrations". */
bool titles_mark_detail(const NameContext *at);
bool titles_warn(const NameContext *at);
/* `line` may be NULL. */
bool title_introduces_options(const OutlineLine *line);
