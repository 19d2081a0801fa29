/* The text of a whole page, as Select All or a scraper gives it: the site's header, sidebar,
 * buttons and footer stand around the answer. */
#pragma once

#include "sources/common/format.h"
#include "sources/common/prose.h"

/* `text` without the site's own words and without the question, in the check's arena. `is_labelled`
 * says that it followed a speaker's label. NULL, after a problem, when it holds several answers. */
const char *page_text_answer(const char *text, bool is_labelled, const Reply *reply,
                             Builder *builder, Check *check);
