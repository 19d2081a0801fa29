/* Attempts of one period, split by one of the things that a reader asks about. Slices live in the
 * arena that made them. */
#pragma once

#include "measure/scope.h"

typedef enum { PER_SURFACE, PER_TOPIC, PER_QUESTION, PER_SUBJECT } Facet;

typedef struct {
    const char *key;             /* the surface, the topic, or the question's or subject's id */
    ObservationEntries attempts; /* never empty, and in the order in which they were given */
} Slice;

typedef LIST_OF(Slice) Slices;

/* By key. */
Slices slices_of(const ObservationSet *set, ObservationEntries attempts, Facet facet, Arena *arena);
/* Of slices that are still by key. Empty where there is none. */
ObservationEntries slices_find(Slices slices, const char *key);

/* Every attempt in the scope, valid or not, in journal order. */
ObservationEntries attempts_in_scope(const ObservationSet *set, Scope scope, Arena *arena);
Rate attempts_rate(ObservationEntries attempts, Metric metric);
/* Orders the lower share first, and what was not measured last. */
int rate_compare(Rate a, Rate b);
