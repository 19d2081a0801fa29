/* What a verification counted, and what it could not check. Its faults go to the job's problems. */
#pragma once

#include "base/check.h"
#include "base/list.h"
#include "base/os/digest.h"

typedef struct {
    const char *ref;
    const char *reason; /* completes "REF: " */
    const char *file;   /* in the run: where it is first named, or NULL */
    int64_t line;
} Unchecked;

typedef struct {
    int64_t captures;
    int64_t observations;
    int64_t matched; /* of those, the ones held against a capture */
    int64_t actions; /* lines */
    int64_t amendments;
    int64_t hashed;         /* evidence files held against their names */
    int64_t client_records; /* the lines of the journals that outlast a cycle */
    int64_t client_hashed;  /* the evidence files beside those */
} VerifiedCounts;

typedef struct {
    Arena *arena; /* the caller's, which holds the lists */
    bool opened;  /* the run could be read, so the rest means something */
    bool sample;
    VerifiedCounts counts;
    TextList evidence; /* the files of the run that its records cite */
    LIST_OF(Unchecked) unchecked;

    /* Of a bundle. */
    Digest digest;      /* empty where it has none */
    Digest file_digest; /* of the ZIP itself; empty for a folder */
    int64_t files;
    bool recomputed; /* the figures of its report are those of its journals */
} Verification;

/* Copies what it is given. */
void verification_add_unchecked(Verification *verification, const char *ref, const char *reason,
                                Place place);
