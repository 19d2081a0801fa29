/* The names that the answers in a scope keep listing, and that nobody tracks. */
#pragma once

#include "measure/results.h"
#include "measure/scope.h"

enum { CANDIDATES_MAX = 12 };

typedef struct {
    const char *name;
    const char *site;           /* the most cited one that is named like it, or NULL */
    ObservationEntries answers; /* at least two */
} Candidate;

typedef LIST_OF(Candidate) Candidates;

/* The first few, the most listed first. The result lives in `arena`. */
Candidates candidates_of(const Results *results, Scope scope, Arena *arena);
