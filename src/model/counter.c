#include "model/counter.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* A distance takes seven bits a byte, and the eighth says that more follow. */
enum { STEP_BITS = 7, STEP_GOES_ON = 1 << STEP_BITS, STEP_BYTES_MAX = 5 };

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
        g_free((*counted)->steps);
    g_free(counter->ranked);
    g_ptr_array_unref(counter->counted);
    arena_free(counter->arena);
    g_free(counter);
}

/* `steps` must have room for one more. */
static void put_answer(Counted *counted, const ObservationEntry *answer) {
    if (counted->latest) {
        g_assert(answer > counted->latest);
        uint32_t step = (uint32_t)(answer - counted->latest);
        for (; step >= STEP_GOES_ON; step >>= STEP_BITS)
            counted->steps[counted->steps_size++] = (uint8_t)(step | STEP_GOES_ON);
        counted->steps[counted->steps_size++] = (uint8_t)step;
    }
    counted->latest = answer;
    counted->count++;
}

static void add_answer(Counted *counted, const ObservationEntry *answer) {
    if (counted->latest && counted->steps_size + STEP_BYTES_MAX > counted->steps_room) {
        counted->steps_room = MAX(counted->steps_room * 2, 24);
        counted->steps = g_realloc(counted->steps, counted->steps_room);
    }
    put_answer(counted, answer);
}

static uint32_t read_step(const uint8_t **at) {
    uint32_t step = 0;
    for (int shift = 0;; shift += STEP_BITS) {
        uint8_t byte = *(*at)++;
        step |= (uint32_t)(byte % STEP_GOES_ON) << shift;
        if (byte < STEP_GOES_ON)
            return step;
    }
}

ObservationEntries counted_answers(const Counted *counted, Arena *arena) {
    if (!counted || !counted->count)
        return (ObservationEntries){0};
    ObservationEntries answers = {ARENA_NEW(arena, const ObservationEntry *, counted->count),
                                  counted->count};
    const uint8_t *at = counted->steps;
    answers.items[0] = counted->latest;
    for (size_t i = 1; i < answers.count; i++)
        answers.items[0] -= read_step(&at);
    at = counted->steps;
    for (size_t i = 1; i < answers.count; i++)
        answers.items[i] = answers.items[i - 1] + read_step(&at);
    return answers;
}

const Counted *counted_with_only(const Counted *counted, ObservationEntries answers, Arena *arena) {
    Counted *copy = ARENA_NEW(arena, Counted, 1);
    *copy = (Counted){counted->key, counted->text, counted->kind,
                      .steps = arena_alloc(arena, answers.count * STEP_BYTES_MAX)};
    FOR_EACH (answer, answers)
        put_answer(copy, *answer);
    return copy;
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
