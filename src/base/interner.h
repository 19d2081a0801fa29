/* Numbers distinct keys 0, 1, 2… in order of first sight, so that a million records can refer to
 * their ids by number. It owns a copy of each key, at no particular alignment, and holds 4 GB. */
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
/* Starts to fetch the memory that adding this key will need, so that several waits overlap. */
void interner_expect(const Interner *interner, const char *text);
/* The key's number, or NOT_INTERNED. */
uint32_t interner_find_bytes(const Interner *interner, const void *key, size_t length);
uint32_t interner_find(const Interner *interner, const char *text);
/* Lends a key, closed with a NUL, for the interner's life. */
const char *interner_text(const Interner *interner, uint32_t number);
uint32_t interner_count(const Interner *interner);

/* Forgets every key from number `count` on. The texts that it lent stay valid. */
void interner_cut(Interner *interner, uint32_t count);
/* Frees the table that finds keys. Afterwards it can only lend and count them. */
void interner_seal(Interner *interner);
