/* The other ways in which a subject's name is written, whatever the sentence around it. */
#pragma once

#include "base/list.h"

/* "Gruen" for "Grün", or NULL when the name has no such letter. */
const char *name_with_digraphs(const char *name, Arena *arena);
/* "Grün" for "Gruen", or NULL when the name has no such pair. */
const char *name_with_umlauts(const char *name, Arena *arena);

/* Whether the text is only a legal form, such as "Inc.". */
bool name_is_legal_form(const char *text, Arena *arena);
/* Whether answers may also use the name, less its legal form, as one everyday word. That is in
 * English, or in one of the languages that `tags` name. */
bool name_is_everyday(const char *name, TextList tags, Arena *arena);
