/* A bundle is a verified run and its report, as a bag (store/bag.h) in one ZIP. */
#pragma once

#include "base/job.h"
#include "model/observation_set.h"
#include "store/run.h"
#include "workflow/verify/verification.h"

/* Refuses a run that does not verify, or that has no report on that basis. */
bool bundle_make(const Run *run, Basis basis, const char *out, Verification *verification,
                 const Job *job);

bool bundle_is_unpacked_at(const char *folder);

/* `path` is the ZIP or its unpacked folder. `expected`, which may be NULL, is the bundle's digest
 * or the ZIP's own. */
bool bundle_verify(const char *path, const Digest *expected, Verification *verification,
                   const Job *job);
