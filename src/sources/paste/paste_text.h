/* The text of a paste, however it was saved, and what kind of text it is. */
#pragma once

#include "sources/common/format.h"

/* UTF-8 with plain line feeds, which the caller frees. NULL, after a problem that names the cause,
 * for what is blank, is not text, or is a whole export. */
char *paste_decode(const Reply *reply, Check *check);

/* The opening of a paste, for telling its format. NULL for JSON and for what is not text. */
char *paste_opening(const Reply *reply);

/* Whether a regular expression, in which ^ and $ match at each line, is found in `text`. */
bool paste_matches(const char *text, const char *pattern);
/* Whether the text shows any sign of Markdown. */
bool paste_has_markdown(const char *text);

/* Reports that there is no answer to file. Returns false. */
bool paste_refuse_blank(Check *check);
/* Reports that there are several answers, going by `sign`. Returns false. */
bool paste_refuse_turns(Check *check, const char *sign);
