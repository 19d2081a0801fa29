/* Pastes that would count as a miss although nothing answered: an engine's notice, a link to a
 * conversation, a table of many answers. */
#pragma once

#include "sources/common/format.h"

/* What an engine showed in place of an answer. `reason` is NULL when there is no such notice. */
typedef struct {
    Outcome outcome;
    const char *reason; /* quotes the notice */
} Notice;

/* Looks at an answer's Markdown. The reason lives in `arena`. */
Notice no_answer_find_notice(const char *text, const Prompt *prompt, Arena *arena);
/* Reports a notice, with the ways to file it. Returns false. */
bool no_answer_refuse_notice(Notice notice, Check *check);

/* False, after a problem, when a file is a tracker's table, as CSV, TSV or JSON. */
bool no_answer_check_file(const Reply *reply, Check *check);
/* The same when an answer's Markdown is only such a table, a link to a conversation, or questions
 * of the panel. */
bool no_answer_check_text(const char *text, const Panel *panel, Check *check);
