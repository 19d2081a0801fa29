/* Counts the answers in which each of many things occurs: a site, a page, a name. A thing counts
 * once an answer. It owns what it lends. */
#pragma once

#include "model/observation_set.h"

typedef struct {
    const char *key;
    const char *text; /* this and `kind` mean what the caller chooses */
    int kind;
    uint32_t count;
    ObservationEntries answers;     /* an attempt for each */
    const ObservationEntry *latest; /* while it is the only one, it is also that list */
} Counted;

typedef LIST_OF(const Counted *) CountedList;

typedef struct Counter Counter;

Counter *counter_new(void);
void counter_free(Counter *counter);

/* `answer` stands for its answer, which must be finished before the next answer is added. `text`
 * and `kind` are kept from the first time. */
Counted *counter_add(Counter *counter, const char *key, const char *text, int kind,
                     const ObservationEntry *answer);
/* NULL when it was never added. */
const Counted *counter_find(const Counter *counter, const char *key);
/* Starts to fetch the memory that adding this key will need, so that several waits overlap. */
void counter_expect(const Counter *counter, const char *key);
/* Lends all of them, in the order in which they were met. */
CountedList counter_all(const Counter *counter);
/* All of them: the commonest first, then by key. */
CountedList counter_rank(const Counter *counter, Arena *arena);
/* In that order, all of one kind; or just a few of them, without the cost of ranking the rest. */
CountedList counter_rank_kind(const Counter *counter, int kind, Arena *arena);
CountedList counter_top(const Counter *counter, int kind, size_t few, Arena *arena);
void counted_list_sort(CountedList list);
