/* Writes what an HTML answer shows as Markdown, without pictures, controls or navigation. */
#pragma once

#include "sources/common/capture_builder.h"
#include "sources/paste/html_answer.h"

/* The builder gets each link's title and displayed host. `has_bare_chip` tells of a citation chip
 * with no link. Writing stops soon after ANSWER_BYTES_MAX. The caller frees the result. */
char *html_to_markdown(const PageAnswer *page, Builder *builder, bool *has_bare_chip);
