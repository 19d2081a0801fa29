/* Counts the answers in which each of many things occurs: a site, a page, a name. A thing counts
 * once an answer. It owns what it lends. */
#pragma once

#include "model/observation_set.h"

typedef struct {
    const char *key;
    const char *text; /* this and `kind` mean what the caller chooses */
    int kind;
    uint32_t count;
    /* An attempt for each answer. These are most of a large report's memory, so all but the latest
     * are held as the distances between them, in a byte or three each. */
    const ObservationEntry *latest;
    uint8_t *steps;
    uint32_t steps_size;
    uint32_t steps_room;
} Counted;

/* An attempt for each answer, in their order. `counted` may be NULL, and then has none. */
ObservationEntries counted_answers(const Counted *counted, Arena *arena);
/* A copy that counts just these of its answers. */
const Counted *counted_with_only(const Counted *counted, ObservationEntries answers, Arena *arena);

typedef LIST_OF(const Counted *) CountedList;

typedef struct Counter Counter;

Counter *counter_new(void);
void counter_free(Counter *counter);

/* `answer` stands for its answer, and answers come in the order of their one set. `text`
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
