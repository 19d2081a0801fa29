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
    CountedList all = counter_all(counter);
    FOR_EACH (counted, all)
        if ((*counted)->count > 1)
            g_free((*counted)->answers.items);
    g_free(counter->ranked);
    g_ptr_array_unref(counter->counted);
    arena_free(counter->arena);
    g_free(counter);
}

/* These lists are most of a large report's memory, and an arena would keep each outgrown copy. */
static void add_answer(Counted *counted, const ObservationEntry *answer) {
    ObservationEntries *answers = &counted->answers;
    size_t count = answers->count;
    if (count == 0)
        answers->items = &counted->latest;
    else if (count == 1)
        *(answers->items = g_new(const ObservationEntry *, 2)) = counted->latest;
    else if ((count & (count - 1)) == 0)
        answers->items = g_renew(const ObservationEntry *, answers->items, count * 2);
    counted->latest = answers->items[answers->count++] = answer;
    counted->count++;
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
    if (counted->latest != answer)
        add_answer(counted, answer);
    g_clear_pointer(&counter->ranked, g_free);
    return counted;
}

void counter_expect(const Counter *counter, const char *key) {
    interner_expect(counter->keys, hashed_key(key).hash);
}

CountedList counter_all(const Counter *counter) {
    return (CountedList){(const Counted **)counter->counted->pdata, counter->counted->len};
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

CountedList counter_rank_kind(const Counter *counter, int kind, Arena *arena) {
    CountedList all = counter_all(counter), ranked = {0};
    FOR_EACH (counted, all)
        if ((*counted)->kind == kind)
            *LIST_ADD(arena, ranked) = *counted;
    counted_list_sort(ranked);
    return ranked;
}

CountedList counter_top(const Counter *counter, int kind, size_t few, Arena *arena) {
    CountedList all = counter_all(counter), top = {ARENA_NEW(arena, const Counted *, few + 1)};
    FOR_EACH (counted, all) {
        if ((*counted)->kind != kind)
            continue;
        size_t place = top.count;
        for (; place && compare_counted(counted, &top.items[place - 1]) < 0; place--)
            top.items[place] = top.items[place - 1];
        top.items[place] = *counted;
        top.count = MIN(top.count + 1, few);
    }
    return top;
}
