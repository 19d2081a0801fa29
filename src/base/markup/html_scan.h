/* The pass before Gumbo, whose time is quadratic in depth and in a tag's attributes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `text` without what html_parse, or html_parse_page, leaves out. NULL when it passes a limit of
 * base/markup/html.h. */
GString *html_scan(const char *text, bool is_page);
