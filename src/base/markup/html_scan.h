/* The pass before Gumbo, whose time is quadratic in depth and in a tag's attributes. */
#pragma once

#include <glib.h>

/* `text` without what html_parse leaves out. NULL when it passes a limit of base/markup/html.h. */
GString *html_scan(const char *text);
