/* Asks of several brands in one answer at once: "names A and B, and not C". A brand that has no
 * label on an answer is on neither side of it. */
#pragma once

#include "workflow/run/open_run.h"

/* "not_recommended:acme", as an address spells it. */
typedef struct {
    const char *side;       /* a label's filter */
    const char *subject_id; /* NULL where the text has no colon */
} BrandTerm;

BrandTerm brand_term_parse(const char *text, Arena *arena);

/* A flag for each attempt, set where its answer meets all the `terms`, and `rivals` unless that is
 * NULL. `rivals` is a label's filter: "cited" asks for any rival, and "not_cited" for none. */
bool *brand_filter_match(const OpenRun *open_run, TextList terms, const char *rivals, Arena *arena);
