/* Writes what an HTML element shows as Markdown, without pictures, controls or navigation. */
#pragma once

#include "base/markup/html.h"
#include "sources/common/capture_builder.h"

/* The builder gets each link's title and displayed host. Writing stops soon after
 * ANSWER_BYTES_MAX. The caller frees the result. */
char *html_to_markdown(const HtmlNode *node, Builder *builder);
