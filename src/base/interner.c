#include "base/interner.h"

#include <string.h>

/* Keys lie end to end in blocks, each after its length and before a NUL. A length takes one byte,
 * or else LONG_KEY and four more. A key's address is its block's number and its offset there. */
enum { OFFSET_BITS = 16, BLOCK_SIZE = 1 << OFFSET_BITS };
enum { LONG_KEY = 255, FIRST_CAPACITY = 16, SMALL_CAPACITY = 1 << 18, PLACED_AT_ONCE = 32 };

/* Five bytes reach a terabyte of blocks, so memory runs out first. */
enum { BLOCKS_MAX = 1 << (40 - OFFSET_BITS) };
typedef struct __attribute__((packed)) {
    uint32_t low;
    uint8_t high;
} Address;

typedef struct {
    const char *bytes;
    uint32_t length;
} Key;

struct Interner {
    GPtrArray *blocks;
    guint borrowed; /* so many of the first blocks belong to the original of a copy */
    size_t room;    /* in the last block */
    uint32_t count;
    Address *addresses; /* by number, with room for as many as `slots` may hold */
    /* Open addressing, at most three quarters full. A free slot is 0. Any other has its key's
     * number plus one in the bits of `mask`, and a part of its hash in the rest. */
    uint32_t *slots;
    uint32_t mask; /* the capacity, less one */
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

/* Quicker than hash_bytes, whose values are stored and so cannot change. */
static inline HashedKey hash_key(const char *bytes, size_t length) {
    uint64_t hash = length;
    uint64_t word = 0;
    if (length < sizeof word) {
        for (size_t i = 0; i < length; i++)
            word = word << 8 | (unsigned char)bytes[i];
    } else {
        for (size_t i = 0; i < length - sizeof word; i += sizeof word) {
            memcpy(&word, bytes + i, sizeof word);
            hash = mix(hash, word);
        }
        memcpy(&word, bytes + length - sizeof word, sizeof word);
    }
    return (HashedKey){bytes, (uint32_t)length, (uint32_t)mix(mix(hash, word), 0)};
}

HashedKey hashed_key(const char *text) {
    return hash_key(text, strlen(text));
}

static size_t keys_that_fit(const Interner *interner) {
    return ((size_t)interner->mask + 1) / 4 * 3;
}

static uint64_t address_of(const Interner *interner, uint32_t number) {
    return (uint64_t)interner->addresses[number].high << 32 | interner->addresses[number].low;
}

static inline Key key_at(const Interner *interner, uint32_t number) {
    uint64_t address = address_of(interner, number);
    const char *start = interner->blocks->pdata[address >> OFFSET_BITS];
    start += address % BLOCK_SIZE;
    Key key = {start + 1, (unsigned char)*start};
    if (key.length == LONG_KEY) {
        memcpy(&key.length, key.bytes, sizeof key.length);
        key.bytes += sizeof key.length;
    }
    return key;
}

static inline HashedKey hash_at(const Interner *interner, uint32_t number) {
    Key key = key_at(interner, number);
    return hash_key(key.bytes, key.length);
}

static uint32_t tag_of(const Interner *interner, uint32_t hash) {
    return hash & ~interner->mask;
}

/* NOT_INTERNED for a free slot. */
static uint32_t number_in(const Interner *interner, uint32_t slot) {
    return (slot & interner->mask) - 1;
}

/* Slots lie far apart, so several are fetched at once. `unseen` is the least address that a key not
 * yet placed can have: a lower one is that of a key that was appended again. */
static void place_keys(Interner *interner, uint32_t first, uint32_t end, uint64_t *unseen) {
    uint32_t hashes[PLACED_AT_ONCE], numbers[PLACED_AT_ONCE];
    size_t count = 0;
    for (uint32_t number = first; number < end; number++) {
        if (address_of(interner, number) < *unseen)
            continue;
        *unseen = address_of(interner, number) + 1;
        numbers[count] = number;
        hashes[count] = hash_at(interner, number).hash;
        interner_expect(interner, hashes[count++]);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t at = hashes[i];
        while (interner->slots[at & interner->mask])
            at++;
        interner->slots[at & interner->mask] = tag_of(interner, hashes[i]) | (numbers[i] + 1);
    }
}

/* The table is filled again from the keys, so that two are never held at once. */
static void resize(Interner *interner, size_t capacity) {
    interner->mask = (uint32_t)(capacity - 1);
    interner->addresses = g_renew(Address, interner->addresses, keys_that_fit(interner));
    interner->slots = g_renew(uint32_t, interner->slots, capacity);
    memset(interner->slots, 0, capacity * sizeof(uint32_t));
    uint64_t unseen = 0;
    for (uint32_t first = 0; first < interner->count; first += PLACED_AT_ONCE)
        place_keys(interner, first, MIN(interner->count, first + PLACED_AT_ONCE), &unseen);
}

/* A small table grows in larger steps, since its time counts for more than its memory. */
static inline void make_room(Interner *interner) {
    size_t capacity = (size_t)interner->mask + 1;
    if (interner->count == keys_that_fit(interner))
        resize(interner, capacity * (capacity < SMALL_CAPACITY ? 4 : 2));
}

Interner *interner_new(void) {
    Interner *interner = g_new(Interner, 1);
    *interner = (Interner){g_ptr_array_new()};
    resize(interner, FIRST_CAPACITY);
    return interner;
}

Interner *interner_copy(const Interner *original) {
    Interner *interner = g_new(Interner, 1);
    *interner = (Interner){
        .blocks = g_ptr_array_copy(original->blocks, NULL, NULL),
        .borrowed = original->blocks->len,
        .count = original->count,
        .addresses = g_new(Address, keys_that_fit(original)),
        .slots = g_memdup2(original->slots, ((size_t)original->mask + 1) * sizeof(uint32_t)),
        .mask = original->mask,
    };
    memcpy(interner->addresses, original->addresses, original->count * sizeof(Address));
    return interner;
}

void interner_free(Interner *interner) {
    if (!interner)
        return;
    for (guint i = interner->borrowed; i < interner->blocks->len; i++)
        g_free(interner->blocks->pdata[i]);
    g_ptr_array_unref(interner->blocks);
    g_free(interner->addresses);
    g_free(interner->slots);
    g_free(interner);
}

static inline uint32_t *find_slot(const Interner *interner, HashedKey sought) {
    uint32_t tag = tag_of(interner, sought.hash);
    for (uint32_t at = sought.hash;; at++) {
        uint32_t *slot = &interner->slots[at & interner->mask];
        if (!*slot)
            return slot;
        if (tag_of(interner, *slot) != tag)
            continue;
        Key key = key_at(interner, number_in(interner, *slot));
        if (key.length == sought.length && memcmp(key.bytes, sought.bytes, key.length) == 0)
            return slot;
    }
}

/* Gives the copy's address. A key that is longer than a block has one of its own. */
static Address store(Interner *interner, const void *bytes, uint32_t length) {
    size_t head = length < LONG_KEY ? 1 : 1 + sizeof length;
    size_t size = head + length + 1;
    if (size > interner->room) {
        g_assert(interner->blocks->len < BLOCKS_MAX);
        g_ptr_array_add(interner->blocks, g_malloc(MAX(size, BLOCK_SIZE)));
        interner->room = BLOCK_SIZE;
    }
    uint32_t block = interner->blocks->len - 1, offset = (uint32_t)(BLOCK_SIZE - interner->room);
    interner->room -= MIN(size, interner->room);
    unsigned char *start = (unsigned char *)interner->blocks->pdata[block] + offset;
    *start = (unsigned char)MIN(length, LONG_KEY);
    if (length >= LONG_KEY)
        memcpy(start + 1, &length, sizeof length);
    memcpy(start + head, bytes, length);
    start[head + length] = 0;
    return (Address){block << OFFSET_BITS | offset, (uint8_t)(block >> (32 - OFFSET_BITS))};
}

uint32_t interner_add_hashed(Interner *interner, HashedKey key, bool *is_new) {
    make_room(interner);
    uint32_t *slot = find_slot(interner, key);
    if (is_new)
        *is_new = !*slot;
    if (!*slot) {
        interner->addresses[interner->count++] = store(interner, key.bytes, key.length);
        *slot = tag_of(interner, key.hash) | interner->count;
    }
    return number_in(interner, *slot);
}

uint32_t interner_add_bytes(Interner *interner, const void *key, size_t length, bool *is_new) {
    return interner_add_hashed(interner, hash_key(key, length), is_new);
}

uint32_t interner_add(Interner *interner, const char *text, bool *is_new) {
    return interner_add_bytes(interner, text, strlen(text), is_new);
}

uint32_t interner_append(Interner *interner, HashedKey key) {
    bool is_new = false;
    uint32_t first = interner_add_hashed(interner, key, &is_new);
    if (!is_new)
        interner->addresses[interner->count++] = interner->addresses[first];
    return first;
}

void interner_expect(const Interner *interner, uint32_t hash) {
    __builtin_prefetch(&interner->slots[hash & interner->mask]);
}

bool interner_has_hash(const Interner *interner, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        uint32_t slot = interner->slots[at & interner->mask];
        if (!slot)
            return false;
        if (tag_of(interner, slot) == tag_of(interner, hash) &&
            hash_at(interner, number_in(interner, slot)).hash == hash)
            return true;
    }
}

uint32_t interner_find_bytes(const Interner *interner, const void *key, size_t length) {
    return number_in(interner, *find_slot(interner, hash_key(key, length)));
}

uint32_t interner_find(const Interner *interner, const char *text) {
    return interner_find_bytes(interner, text, strlen(text));
}

const char *interner_text(const Interner *interner, uint32_t number) {
    return key_at(interner, number).bytes;
}

uint32_t interner_count(const Interner *interner) {
    return interner->count;
}

/* Keys are always placed in the order of their numbers, so no search runs past the last one's slot,
 * and it can simply be freed. */
void interner_cut(Interner *interner, uint32_t count) {
    for (; interner->count > count; interner->count--) {
        uint32_t *slot = find_slot(interner, hash_at(interner, interner->count - 1));
        if (number_in(interner, *slot) == interner->count - 1)
            *slot = 0;
    }
}

void interner_seal(Interner *interner) {
    g_clear_pointer(&interner->slots, g_free);
}
