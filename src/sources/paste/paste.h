/* What every paste goes through once it is Markdown. */
#pragma once

#include "sources/common/format.h"
#include "sources/common/prose.h"

extern const Format MARKDOWN_FORMAT, HTML_FORMAT, TEXT_FORMAT;

/* Makes `text` the capture's answer, without the question or a list of numbered sources, and finds
 * its sources. False after a problem. */
bool paste_read(const char *text, const Reply *reply, Builder *builder, Check *check);

/* False, after a problem, for more text than an answer may have. */
bool paste_check_length(const char *text, Check *check);

/* Whether a link leads to a site's own workings, such as a search. It is never a source. */
bool paste_is_own_link(const Builder *builder, const char *link);
/* Adds every web link of an answer's Markdown as a cited source. */
void paste_add_links(Builder *builder, const char *text);

/* Adds a limitation when the question shown with the answer is not the one it is filed under. */
void paste_compare_question(const char *shown, const Reply *reply, Builder *builder);
/* What follows the reply's question when `text` opens with it, else NULL. */
const char *paste_after_question(const char *text, const Reply *reply);
