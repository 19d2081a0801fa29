/* What two sentences are compared by: their amounts, their negations and their telling words.
 * Sentences that differ in an amount, a period or a negation are never alike. */
#pragma once

#include "suggest/words.h"

/* It holds no pointer and only numbers of one size, so it can be stored as it is. */
typedef struct {
    uint32_t sums;         /* a hash of its sums of money in their order, or 0 */
    uint32_t numbers;      /* the same for its other amounts */
    uint32_t first_amount; /* a hash, or 0 */
    uint32_t units;        /* these three are sets of bits */
    uint32_t periods;
    uint32_t bounds;
    uint32_t is_negated;
    uint32_t is_foreign; /* no cues suit its language, so a negation may have been missed */
    uint32_t is_partial; /* it is of a sentence's price alone, and the sentence says more */
    uint32_t sketch[2];  /* a bit for each stem, which tells most pairs apart at once */
    uint32_t count;
    uint32_t stems[]; /* hashed and sorted, each once, with marks in their lowest bits */
} Gist;

/* `words` were read from `text`, and have their cues. `is_name` says of each whether it names the
 * brand, and is then passed over. The result lives in `arena`. */
Gist *gist_of(Words words, const char *text, const bool *is_name, Arena *arena);

static inline size_t gist_size(const Gist *gist) {
    return sizeof *gist + gist->count * sizeof *gist->stems;
}

/* Its telling words, among which an amount counts as several. */
size_t gist_weight(const Gist *gist);

/* Both are 0 for two that are not alike, and else up to 1. The first asks only that they say much
 * the same. The second is strict enough for one verdict to hold for both. */
double gist_likeness_of_sayings(const Gist *a, const Gist *b);
double gist_likeness_of_claims(const Gist *a, const Gist *b);

/* Whether they speak of the same thing, and give other amounts or only one of them denies it. */
bool gists_contradict(const Gist *a, const Gist *b);

/* Two claims that are alike share at least one key. */
size_t gist_key_count(const Gist *gist);
uint32_t gist_key(const Gist *gist, size_t position);
