/* The verdicts that are filled in for one answer, since its claims were checked before. They count
 * for nothing until a reviewer confirms them with the answer. */
#pragma once

#include "model/review.h"
#include "workflow/claims/checks.h"

typedef struct {
    const char *key;     /* names this verdict on these words */
    const char *extract; /* of the answer */
    const ClaimCheck *check;
} KnownClaim;

typedef struct {
    LIST_OF(KnownClaim) known;
    TextList others; /* the suggested claims about the client that no verdict covers in full */
} KnownClaims;

/* They live in `arena`. False after a problem, which goes to `job`. */
bool known_claims_find(const OpenRun *open_run, const Capture *capture, KnownClaims *claims,
                       Arena *arena, const Job *job);

/* Under the run's lock: adds those with these keys to the client's review as ordinary fact checks,
 * and copies their evidence into the run. The reviewer's own check of the same words stands. */
bool known_claims_confirm(OpenRun *open_run, TextList keys, Review *review, Arena *arena);
