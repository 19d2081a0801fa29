/* The sites and pages that the answers in a scope cite, and those that came or went since the cycle
 * before. An attempt stands for its answer. All of it lives in the arena that made it. */
#pragma once

#include "measure/results.h"
#include "measure/slices.h"

typedef struct {
    const char *name;
    const char *url; /* of a page */
    Owner owner;
    const char *site;     /* its own name, for a site */
    const char *owner_id; /* the subject whose site that is, or NULL */
    ObservationEntries answers;
} Source;

/* The most cited first, then by name. */
typedef LIST_OF(Source) Sources;

Sources sources_in_scope(const Citations *citations, SourceKind kind, Scope scope, Arena *arena);
/* Third-party pages, with those of their answers in which a rival appears and the client does not.
 */
Sources sources_of_gaps(const Citations *citations, Scope scope, Arena *arena);
/* It has no answers where none in the scope cites it. */
Source source_named(const Citations *citations, SourceKind kind, const char *name, Scope scope,
                    Arena *arena);

/* Two cycles are held against each other on equally many answers to each question under each set of
 * conditions, and only on answers of which every source can be placed. A source is new or gone when
 * those answers of one cycle cite it, and no answer of the other in the scope does. */
typedef struct {
    uint32_t compared; /* answers, in each cycle. With none, nothing can be said */
    Sources fresh;     /* with their answers among the later cycle's compared ones */
    Sources gone;      /* and among the earlier cycle's */
} SourceChanges;

SourceChanges source_changes_of(const Results *results, SourceKind kind, Scope scope, Arena *arena);
