/* Numbers distinct keys 0, 1, 2… in order of first sight, so that a million records can refer to
 * their ids by number. It owns a copy of each key, at no particular alignment. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Interner Interner;

#define NOT_INTERNED UINT32_MAX

/* Quick, and no defence against a collision that is made on purpose. */
uint64_t hash_bytes(const char *bytes, size_t length, uint64_t seed);

Interner *interner_new(void);
/* Starts with the keys of `original`, under the same numbers, and grows apart from it. It borrows
 * those keys, so the original must outlive it. */
Interner *interner_copy(const Interner *original);
void interner_free(Interner *interner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Interner, interner_free)

/* The key's number. `is_new` may be NULL. */
uint32_t interner_add_bytes(Interner *interner, const void *key, size_t length, bool *is_new);
uint32_t interner_add(Interner *interner, const char *text, bool *is_new);
/* The key's number, or NOT_INTERNED. */
uint32_t interner_find_bytes(const Interner *interner, const void *key, size_t length);
uint32_t interner_find(const Interner *interner, const char *text);
/* Lends a key, closed with a NUL, for the interner's life. */
const char *interner_text(const Interner *interner, uint32_t number);
uint32_t interner_count(const Interner *interner);

/* A key that is hashed once, for several calls. It borrows its bytes. */
typedef struct {
    const char *bytes;
    uint32_t length;
    uint32_t hash;
} HashedKey;

HashedKey hashed_key(const char *text);
/* Starts to fetch the memory that this hash leads to, so that several waits overlap. */
void interner_expect(const Interner *interner, uint32_t hash);
uint32_t interner_add_hashed(Interner *interner, HashedKey key, bool *is_new);
/* Gives the key the next number even if it has one, so that numbers can be positions in a list.
 * Returns its first number, which is also the one that is found. */
uint32_t interner_append(Interner *interner, HashedKey key);
/* Whether any key has this hash. Different keys can share one. */
bool interner_has_hash(const Interner *interner, uint32_t hash);

/* Forgets every key from number `count` on. The texts that it lent stay valid. */
void interner_cut(Interner *interner, uint32_t count);
/* Frees the table that finds keys. Afterwards it can only lend and count them. */
void interner_seal(Interner *interner);
