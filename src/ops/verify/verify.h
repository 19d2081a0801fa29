/* The result that verifying and bundling share. */
#pragma once

#include "ops/operation.h"
#include "workflow/verify/verification.h"

typedef struct {
    Verification verification;
    VerifiedCounts *checked; /* NULL where the run could not be read */
    Maybe sample;            /* only where the call has no panel to say so */
    const char *digest;
    const char *zip_digest;
    const char *out; /* the bundle that was made, or NULL */

    /* Not members: what was to be verified. */
    const char *path;
    bool is_bundle;
} VerifyResult;

extern const Shape VERIFY_RESULT_SHAPE;

/* Fills the members that follow from `verification`. */
void verify_result_complete(const OpCall *call, VerifyResult *result);
