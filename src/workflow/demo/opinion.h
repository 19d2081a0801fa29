/* What the demo's invented judge and reviewer make of an answer's sentences about one brand. */
#pragma once

#include "model/judgement.h"
#include "model/review.h"

#include <jansson.h>

/* A sentence as it was written, and its template's notes in data/demo/:
 *
 *     "for", "against"  the topic of a reason
 *     "claim"           it can be checked
 *     "misleads"        the judge takes it for a recommendation, which it is not
 */
typedef struct {
    const char *text;
    const json_t *notes;
} Remark;

typedef LIST_OF(Remark) Remarks;

/* `truth` is what a careful reader says of the brand, whose name is `name`. */
Opinion demo_opinion_of(Remarks remarks, const Review *truth, const char *name, Arena *arena);
/* Gives a review the judge's tone, but mends "mixed" where the praise outweighs the warnings. */
void demo_review_tone(const Opinion *opinion, Review *review);
