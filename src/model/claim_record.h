/* A line of the journal of checked claims: a verdict on a claim, or the end of a reference. */
#pragma once

#include "model/observation.h"

typedef struct {
    const char *subject_id;
    const char *language; /* of the claim */
    FactCheck fact;       /* its claim is as a reader sees it, and is in no one answer */
} CheckedClaim;

typedef struct {
    Moment at;
    const char *by;
    CheckedClaim *checked;  /* or NULL */
    TextList replaced_urls; /* earlier verdicts that rest on one of these have lapsed */
} ClaimRecord;

extern const Shape CLAIM_RECORD_SHAPE;
