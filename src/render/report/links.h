/* The attempts behind a figure, and their address in the workbench's list of answers. */
#pragma once

#include "measure/citations.h"
#include "measure/grouping.h"
#include "measure/scope.h"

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
/* The counted answers of a subject and method on some surfaces, within a scope. */
const char *link_to_surfaces(const char *run, const SubjectConditions *subject, TextList surfaces,
                             Scope scope, Metric metric, Basis basis, Arena *arena);
/* The answers to one question that mention a subject. The scope only narrows the surfaces. */
const char *link_to_mentions(const char *run, const char *subject_id, const Prompt *prompt,
                             Scope scope, Basis basis, Arena *arena);
/* The counted answers within a scope that cite a site or a page. */
const char *link_to_source(const char *run, SourceKind kind, const char *name, Scope scope,
                           Basis basis, Arena *arena);
/* `code` is of measure/selection.h, and `figure` names what the attempts are behind. */
const char *link_to_selection(const char *run, const char *code, const char *figure, Subset subset,
                              Basis basis, Arena *arena);
/* The answers that one filter of the list gives. */
const char *link_to_filter(const char *run, const char *name, const char *value, Basis basis,
                           Arena *arena);
