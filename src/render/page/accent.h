/* A colour of the user's own in place of the style sheet's accent. */
#pragma once

#include <glib.h>

/* Appends the rules that follow pages/page.css, for light and dark pages. `colour` is like
 * "#1a2b3c". It is made darker or lighter until a link in it can be read. */
void accent_write_css(GString *style, const char *colour);
