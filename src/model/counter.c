#include "model/counter.h"

#include <stdlib.h>
#include <string.h>

struct Counter {
    Interner *keys;
    GPtrArray *counted;
    Arena *arena;
};

Counter *counter_new(void) {
    Counter *counter = g_new(Counter, 1);
    *counter = (Counter){interner_new(), g_ptr_array_new(), arena_new()};
    return counter;
}

void counter_free(Counter *counter) {
    if (!counter)
        return;
    interner_free(counter->keys);
    g_ptr_array_unref(counter->counted);
    arena_free(counter->arena);
    g_free(counter);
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
        *LIST_ADD(counter->arena, counted->answers) = answer;
    }
    counted->latest = answer;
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

CountedList counter_rank(const Counter *counter, Arena *arena) {
    CountedList ranked = {ARENA_NEW(arena, const Counted *, counter->counted->len),
                          counter->counted->len};
    for (size_t i = 0; i < ranked.count; i++)
        ranked.items[i] = counter->counted->pdata[i];
    counted_list_sort(ranked);
    return ranked;
}
