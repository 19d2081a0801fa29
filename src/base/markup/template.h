/* HTML from the templates in data/web/ and a JSON object, in a small subset of Mustache.
 *
 *   {{name}} {{a.b}} {{.}}   a value, escaped; safe in text and in a quoted attribute
 *   {{{name}}}               HTML that a renderer has already made safe
 *   {{#name}} … {{/name}}    once for each item of a list, or once if the value is present
 *   {{^name}} … {{/name}}    once if it is missing, null, false, "" or []; the number 0 is present
 *   {{>name}}                another template
 *   [[Hello, {{name}}.]]     a text to translate; its translation is template text too
 * A name is looked for in the current item, and then in those around it. */
#pragma once

#include "base/json/shape.h"

/* Appends the template NAME.html, filled from `values`. */
void template_render(const char *name, const json_t *values, GString *out);

/* Appends outside text as HTML. Line breaks stay, and other control characters are spelt out. */
void template_escape(GString *out, const char *text);
/* The same, until it has added `most` bytes. Gives the rest of the text. */
const char *template_escape_within(GString *out, const char *text, size_t most);

/* A JSON string of any text, even one that is not UTF-8. NULL gives null. */
json_t *template_text(const char *text);
