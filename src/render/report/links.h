/* The attempts behind a figure, and their address in the workbench's list of answers. */
#pragma once

#include "measure/grouping.h"

typedef enum {
    SUBSET_ALL,
    SUBSET_COUNT, /* these two are of a Metric */
    SUBSET_DENOMINATOR,
    SUBSET_STATUS,
    SUBSET_VERDICT,
    SUBSET_CATEGORY, /* of a checked claim */
} SubsetKind;

/* Which of a row's attempts. */
typedef struct {
    SubsetKind kind;
    int value;
} Subset;

/* For a count it takes the whole denominator, since a list can mark which are counted. */
bool subset_has(Subset subset, const ObservationEntry *attempt);

/* Like "RUN/answers?subjectId=acme&surface=perplexity…". The query's names are those of a report
 * row's key. */
const char *link_to_row(const char *run, const RowKey *key, Subset subset, Basis basis,
                        Arena *arena);
