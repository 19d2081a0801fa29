#include "base/interner.h"

#include "base/arena.h"

#include <string.h>

typedef struct {
    uint32_t length;
    char bytes[];
} Key;

typedef struct {
    uint32_t hash;
    uint32_t number_plus_one; /* 0 in a free slot */
} Slot;

struct Interner {
    Arena *arena;
    GPtrArray *keys;
    Slot *slots; /* open addressing, at most three quarters full */
    size_t capacity;
};

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

uint64_t hash_bytes(const char *bytes, size_t length, uint64_t seed) {
    uint64_t hash = mix(seed, length);
    uint64_t word = 0;
    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (unsigned char)bytes[length - 1];
    return mix(mix(hash, word), 0);
}

Interner *interner_new(void) {
    Interner *interner = g_new(Interner, 1);
    *interner = (Interner){arena_new(), g_ptr_array_new(), g_new0(Slot, 16), 16};
    return interner;
}

Interner *interner_copy(const Interner *original) {
    Interner *interner = g_new(Interner, 1);
    *interner = (Interner){arena_new(), g_ptr_array_copy(original->keys, NULL, NULL),
                           g_memdup2(original->slots, original->capacity * sizeof(Slot)),
                           original->capacity};
    return interner;
}

void interner_free(Interner *interner) {
    if (!interner)
        return;
    arena_free(interner->arena);
    g_ptr_array_unref(interner->keys);
    g_free(interner->slots);
    g_free(interner);
}

static Slot *find_slot(const Interner *interner, const void *bytes, size_t length, uint32_t hash) {
    for (size_t i = hash;; i++) {
        Slot *slot = &interner->slots[i & (interner->capacity - 1)];
        if (!slot->number_plus_one)
            return slot;
        if (slot->hash != hash)
            continue;
        const Key *key = interner->keys->pdata[slot->number_plus_one - 1];
        if (key->length == length && memcmp(key->bytes, bytes, length) == 0)
            return slot;
    }
}

static void grow(Interner *interner) {
    size_t capacity = interner->capacity * 2;
    Slot *slots = g_new0(Slot, capacity);
    for (size_t old = 0; old < interner->capacity; old++) {
        if (!interner->slots[old].number_plus_one)
            continue;
        size_t i = interner->slots[old].hash & (capacity - 1);
        while (slots[i].number_plus_one)
            i = (i + 1) & (capacity - 1);
        slots[i] = interner->slots[old];
    }
    g_free(interner->slots);
    interner->slots = slots;
    interner->capacity = capacity;
}

uint32_t interner_add_bytes(Interner *interner, const void *key, size_t length, bool *is_new) {
    if (interner->keys->len >= interner->capacity / 4 * 3)
        grow(interner);
    uint32_t hash = (uint32_t)hash_bytes(key, length, 0);
    Slot *slot = find_slot(interner, key, length, hash);
    if (is_new)
        *is_new = !slot->number_plus_one;
    if (!slot->number_plus_one) {
        Key *copy = arena_alloc(interner->arena, sizeof(Key) + length + 1);
        copy->length = (uint32_t)length;
        memcpy(copy->bytes, key, length);
        g_ptr_array_add(interner->keys, copy);
        *slot = (Slot){hash, interner->keys->len};
    }
    return slot->number_plus_one - 1;
}

uint32_t interner_add(Interner *interner, const char *text, bool *is_new) {
    return interner_add_bytes(interner, text, strlen(text), is_new);
}

void interner_expect(const Interner *interner, const char *text) {
    __builtin_prefetch(
        &interner->slots[hash_bytes(text, strlen(text), 0) & (interner->capacity - 1)]);
}

uint32_t interner_find_bytes(const Interner *interner, const void *key, size_t length) {
    const Slot *slot = find_slot(interner, key, length, (uint32_t)hash_bytes(key, length, 0));
    return slot->number_plus_one ? slot->number_plus_one - 1 : NOT_INTERNED;
}

uint32_t interner_find(const Interner *interner, const char *text) {
    return interner_find_bytes(interner, text, strlen(text));
}

const char *interner_text(const Interner *interner, uint32_t number) {
    return ((const Key *)interner->keys->pdata[number])->bytes;
}

uint32_t interner_count(const Interner *interner) {
    return interner->keys->len;
}

/* A search ends at a free slot, so the keys that follow this one are placed again. */
static void free_slot(Interner *interner, Slot *freed) {
    size_t mask = interner->capacity - 1;
    *freed = (Slot){0};
    for (size_t i = (size_t)(freed - interner->slots + 1) & mask;
         interner->slots[i].number_plus_one; i = (i + 1) & mask) {
        Slot moved = interner->slots[i];
        const Key *key = interner->keys->pdata[moved.number_plus_one - 1];
        interner->slots[i] = (Slot){0};
        *find_slot(interner, key->bytes, key->length, moved.hash) = moved;
    }
}

void interner_cut(Interner *interner, uint32_t count) {
    while (interner->keys->len > count) {
        const Key *key = interner->keys->pdata[interner->keys->len - 1];
        uint32_t hash = (uint32_t)hash_bytes(key->bytes, key->length, 0);
        free_slot(interner, find_slot(interner, key->bytes, key->length, hash));
        g_ptr_array_remove_index(interner->keys, interner->keys->len - 1);
    }
}
