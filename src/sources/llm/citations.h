/* Tells the pages that a model's answer cites from those that it merely retrieved. The answer's
 * text is only read. */
#pragma once

#include "sources/llm/answer.h"

/* Reads the annotations of one text. One that has no place in it is retrieved, not cited.
 * Gives the number that had a place. */
size_t citations_read_annotations(ModelAnswer *answer, const char *text, const json_t *annotations);

/* Cites by markers like "[3]" and "[web:3]". `pages` is an object from each number to its page. */
void citations_read_markers(ModelAnswer *answer, const char *text, const json_t *pages);

/* Cites each page already retrieved to which the text has a link with a label. */
void citations_read_links(ModelAnswer *answer, const char *text);

/* The members of an annotation, which chat replies nest. NULL when it is not for a web page. */
json_t *citations_unwrap(json_t *annotation);
