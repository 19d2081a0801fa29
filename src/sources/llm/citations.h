/* Tells the pages that a model's answer cites from those that it merely retrieved. */
#pragma once

#include "sources/llm/answer.h"

/* Reads the annotations of one text. One that has no place in it is retrieved, not cited.
 * Gives the number that had a place. */
size_t citations_read_annotations(ModelAnswer *answer, const char *text, const json_t *annotations);

typedef enum {
    MARKERS_IN_BRACKETS, /* "[3]" and "[web:3]" */
    MARKERS_IN_CARETS,   /* also "^3^" and "^1,3^" */
} MarkerStyle;

/* For a reply whose text alone says what it cites: by markers, or by links with a label to pages
 * already retrieved. `pages` is an object from each number to its page. Private markers, which
 * nobody would see, leave the answer's text. */
void citations_read_text(ModelAnswer *answer, const json_t *pages, MarkerStyle style);

/* The members of an annotation, which chat replies nest. NULL when it is not for a web page. */
json_t *citations_unwrap(json_t *annotation);
