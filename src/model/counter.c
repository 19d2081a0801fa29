#include "model/counter.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct Counter {
    Interner *keys;
    GPtrArray *counted;
    Arena *arena;
    pthread_mutex_t mutex;  /* for `ranked`, since pages on several threads read one counter */
    const Counted **ranked; /* NULL until it is asked for, and after each addition */
};

Counter *counter_new(void) {
    Counter *counter = g_new(Counter, 1);
    *counter = (Counter){interner_new(), g_ptr_array_new(), arena_new(), PTHREAD_MUTEX_INITIALIZER};
    return counter;
}

void counter_free(Counter *counter) {
    if (!counter)
        return;
    interner_free(counter->keys);
    for (guint i = 0; i < counter->counted->len; i++)
        g_free(((Counted *)counter->counted->pdata[i])->answers.items);
    g_free(counter->ranked);
    g_ptr_array_unref(counter->counted);
    arena_free(counter->arena);
    g_free(counter);
}

/* These lists are most of a large report's memory, and an arena would keep each outgrown copy. */
static void add_answer(ObservationEntries *answers, const ObservationEntry *answer) {
    if ((answers->count & (answers->count - 1)) == 0)
        answers->items =
            g_renew(const ObservationEntry *, answers->items, MAX(answers->count * 2, 1));
    answers->items[answers->count++] = answer;
}

Counted *counter_add(Counter *counter, const char *key, const char *text, int kind,
                     const ObservationEntry *answer) {
    bool is_new = false;
    uint32_t number = interner_add(counter->keys, key, &is_new);
    if (is_new) {
        Counted *fresh = ARENA_NEW(counter->arena, Counted, 1);
        *fresh = (Counted){interner_text(counter->keys, number), arena_strdup(counter->arena, text),
                           kind};
        g_ptr_array_add(counter->counted, fresh);
    }
    Counted *counted = counter->counted->pdata[number];
    if (counted->latest != answer) {
        counted->count++;
        add_answer(&counted->answers, answer);
    }
    counted->latest = answer;
    g_clear_pointer(&counter->ranked, g_free);
    return counted;
}

const Counted *counter_find(const Counter *counter, const char *key) {
    uint32_t number = interner_find(counter->keys, key);
    return number == NOT_INTERNED ? NULL : counter->counted->pdata[number];
}

static int compare_counted(const void *left, const void *right) {
    const Counted *a = *(const Counted *const *)left, *b = *(const Counted *const *)right;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : strcmp(a->key, b->key);
}

void counted_list_sort(CountedList list) {
    if (list.count)
        qsort(list.items, list.count, sizeof(const Counted *), compare_counted);
}

static const Counted *const *rank_once(Counter *counter) {
    pthread_mutex_lock(&counter->mutex);
    if (!counter->ranked) {
        size_t count = counter->counted->len;
        counter->ranked = g_memdup2(counter->counted->pdata, count * sizeof(const Counted *));
        counted_list_sort((CountedList){counter->ranked, count});
    }
    const Counted *const *ranked = counter->ranked;
    pthread_mutex_unlock(&counter->mutex);
    return ranked;
}

CountedList counter_rank(const Counter *counter, Arena *arena) {
    CountedList ranked = {ARENA_NEW(arena, const Counted *, counter->counted->len),
                          counter->counted->len};
    if (ranked.count)
        memcpy(ranked.items, rank_once((Counter *)counter), ranked.count * sizeof(const Counted *));
    return ranked;
}
