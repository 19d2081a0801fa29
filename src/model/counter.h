/* Counts the answers in which each of many things occurs: a site, a page, a name. A thing counts
 * once an answer. It owns what it lends. */
#pragma once

#include "model/observation_set.h"

typedef struct {
    const char *key;
    const char *text; /* this and `kind` mean what the caller chooses */
    int kind;
    uint32_t count;
    ObservationEntries answers; /* an attempt for each */
    const ObservationEntry *latest;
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
/* All of them: the commonest first, then by key. */
CountedList counter_rank(const Counter *counter, Arena *arena);
void counted_list_sort(CountedList list);
