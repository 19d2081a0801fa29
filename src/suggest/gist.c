#include "suggest/gist.h"

#include "base/interner.h"
#include "suggest/amounts.h"
#include "suggest/cues.h"
#include "suggest/gist_words.h"

#include <stdlib.h>

enum {
    STEM_BYTES = 6, /* of a word, so that its endings do not part two sentences */
    STEM_PROPER = 1,
    STEM_DENIED = 2,
    STEM_MARKS = STEM_PROPER | STEM_DENIED,
    SAYING_SHARED_MIN = 3,
    REWORDED_SHARED_MIN = 5, /* with fewer, one word in place of another changes the claim */
};

static uint32_t stem_of(const Word *word, const Senses *senses) {
    size_t length = word->length - (word->length > 3 && word->folded[word->length - 1] == 's');
    int32_t same = senses->values[SENSE_SAME];
    bool is_proper = word->form == FORM_UPPER || word->form == FORM_NUMBER ||
                     (word->form == FORM_CAPITAL && word->gap < GAP_COLON);
    uint64_t hash = same ? hash_bytes((const char *)&same, sizeof same, 1)
                         : hash_bytes(word->folded, MIN(length, STEM_BYTES), 0);
    return ((uint32_t)hash & ~(uint32_t)STEM_MARKS) | (is_proper && !same ? STEM_PROPER : 0);
}

/* A code such as OR or IN is a region only where an address has it: "Portland, OR". */
static bool is_region(const Word *word, const Senses *senses) {
    if (!senses->values[SENSE_REGION] || !word_has_capital(word))
        return false;
    bool ends_name =
        word[1].gap > GAP_SPACE || (word[1].gap == GAP_SPACE && !word_has_capital(word + 1));
    return word->length > 2 || (word->form == FORM_UPPER && word->gap == GAP_COMMA &&
                                word[-1].form == FORM_CAPITAL && ends_name);
}

static uint32_t stem_of_region(int32_t region) {
    uint64_t hash = hash_bytes((const char *)&region, sizeof region, 2);
    return ((uint32_t)hash & ~(uint32_t)STEM_MARKS) | STEM_PROPER;
}

static uint32_t bare(uint32_t stem) {
    return stem | STEM_MARKS;
}

static int compare_stems(const void *left, const void *right) {
    return ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

static void sort_stems(Gist *gist) {
    qsort(gist->stems, gist->count, sizeof *gist->stems, compare_stems);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < gist->count; i++)
        if (kept && bare(gist->stems[kept - 1]) == bare(gist->stems[i]))
            gist->stems[kept - 1] |= gist->stems[i];
        else
            gist->stems[kept++] = gist->stems[i];
    gist->count = kept;
    for (uint32_t i = 0; i < kept; i++)
        gist->sketch[gist->stems[i] >> 7 & 1] |= 1U << (gist->stems[i] >> 2 & 31);
}

static void add_amount(Gist *gist, Amount amount) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.14g", amount.value);
    uint32_t hash = (uint32_t)hash_bytes(digits, strlen(digits), (uint64_t)amount.unit) | 1;
    uint32_t *all = amount.is_money ? &gist->sums : &gist->numbers;
    *all = (uint32_t)hash_bytes((const char *)&hash, sizeof hash, *all) | 1;
    gist->first_amount = gist->first_amount ? gist->first_amount : hash;
    gist->units |= 1U << amount.unit;
}

/* The 2 of "B2B" and the "one" of "one of" count nothing. */
static bool is_no_amount(const Word *word) {
    return (word->gap <= GAP_JOINER && word[-1].form <= FORM_UPPER) ||
           (word_is(word, "one") && (word_is(word + 1, "of") || word[1].gap != GAP_SPACE));
}

/* Marks in `is_taken` the words that amounts are made of. */
static void take_amounts(Gist *gist, Words words, const char *text, bool *is_taken) {
    for (const Word *word = words.first; word < words.end;) {
        Amount amount = is_taken[word - words.first] || is_no_amount(word)
                            ? (Amount){0}
                            : amount_at(word, words, text);
        if (!amount.end) {
            word++;
            continue;
        }
        add_amount(gist, amount);
        while (word < amount.end)
            is_taken[word++ - words.first] = true;
    }
}

/* Takes a period, a bound or a word of price, which belong to the sentence's amounts. */
static bool take_qualifier(Gist *gist, const Senses *senses) {
    int32_t period = senses->values[SENSE_PERIOD], bound = senses->values[SENSE_BOUND];
    if (!gist->first_amount)
        return false;
    gist->periods |= period ? 1U << period : 0;
    gist->bounds |= bound ? 1U << bound : 0;
    return period || bound || (gist->sums && senses->values[SENSE_PRICE]);
}

static void take_words(Gist *gist, Words words, const bool *is_taken) {
    static const CueSet IDLE = CUE(COMMON) | CUE(DETERMINER) | CUE(PREPOSITION) | CUE(AND);
    uint32_t denied = 0;
    FOR_WORDS (word, words) {
        if (word->gap >= GAP_COMMA || word->cues & CUE(BUT))
            denied = 0;
        if (is_taken[word - words.first])
            continue;
        const Senses *senses = senses_at(word, words.end);
        if (is_region(word, senses)) {
            gist->stems[gist->count++] = stem_of_region(senses->values[SENSE_REGION]) | denied;
            word += senses->words - 1;
        } else if (take_qualifier(gist, senses)) {
            word += senses->words - 1;
        } else if (senses->values[SENSE_NOT] || word->cues & CUE(NOT)) {
            gist->is_negated = true;
            denied = STEM_DENIED;
        } else if (!senses->values[SENSE_IDLE] && !(word->cues & IDLE)) {
            gist->stems[gist->count++] = stem_of(word, senses) | denied;
        }
    }
}

Gist *gist_of(Words words, const char *text, const bool *is_name, Arena *arena) {
    size_t count = (size_t)(words.end - words.first);
    Gist *gist = arena_alloc(arena, sizeof *gist + count * sizeof *gist->stems);
    bool *is_taken = memcpy(ARENA_NEW(arena, bool, count), is_name, count * sizeof *is_name);
    take_amounts(gist, words, text, is_taken);
    take_words(gist, words, is_taken);
    sort_stems(gist);
    return gist;
}

static size_t amount_weight(const Gist *gist) {
    return gist->sums ? 3 : gist->numbers ? 2 : 0;
}

size_t gist_weight(const Gist *gist) {
    return gist->count + amount_weight(gist);
}

/* How the telling words of two sentences compare. */
typedef struct {
    size_t shared;
    size_t only[2];
    bool only_names[2]; /* a name, such as a plan's or a product's, is among those */
    bool deny_other_words;
} Overlap;

static Overlap overlap_of(const Gist *a, const Gist *b) {
    Overlap overlap = {0};
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        int order = i == a->count   ? 1
                    : j == b->count ? -1
                                    : ORDER(bare(a->stems[i]), bare(b->stems[j]));
        if (order) {
            overlap.only[order > 0]++;
            overlap.only_names[order > 0] |= (order > 0 ? b->stems[j] : a->stems[i]) & STEM_PROPER;
        } else {
            overlap.shared++;
            overlap.deny_other_words |= ((a->stems[i] ^ b->stems[j]) & STEM_DENIED) != 0;
        }
        i += order <= 0;
        j += order >= 0;
    }
    return overlap;
}

static bool have_same_amounts(const Gist *a, const Gist *b) {
    return a->sums == b->sums && a->numbers == b->numbers;
}

static bool have_same_substance(const Gist *a, const Gist *b) {
    return have_same_amounts(a, b) && a->periods == b->periods && a->bounds == b->bounds &&
           a->is_negated == b->is_negated;
}

double gist_likeness_of_sayings(const Gist *a, const Gist *b) {
    if (!have_same_substance(a, b))
        return 0;
    size_t shared = overlap_of(a, b).shared + amount_weight(a);
    double share = (double)shared / (double)MAX(gist_weight(a), gist_weight(b));
    return shared >= SAYING_SHARED_MIN && share >= 0.5 ? share : 0;
}

/* The shared part of all their words, or 0 where one speaks of something else than the other. */
static double share_of_subject(Overlap overlap, size_t weight) {
    size_t shared = overlap.shared + weight;
    bool is_reworded = overlap.only[0] && overlap.only[1];
    if (!shared || (overlap.only_names[0] && overlap.only_names[1]) ||
        (is_reworded && overlap.shared < REWORDED_SHARED_MIN))
        return 0;
    return (double)shared / (double)(shared + overlap.only[0] + overlap.only[1]);
}

/* Each bit in which the sketches differ is a stem that only one of them has. */
static bool could_share(const Gist *a, const Gist *b, double least) {
    int apart = __builtin_popcount(a->sketch[0] ^ b->sketch[0]) +
                __builtin_popcount(a->sketch[1] ^ b->sketch[1]);
    double shared = (double)(MIN(a->count, b->count) + amount_weight(a));
    return shared > 0 && shared / (shared + apart) >= least;
}

double gist_likeness_of_claims(const Gist *a, const Gist *b) {
    double least = a->is_foreign || b->is_foreign ? 1 : a->first_amount ? 0.6 : 0.75;
    if (!could_share(a, b, least) || !have_same_substance(a, b))
        return 0;
    Overlap overlap = overlap_of(a, b);
    bool adds_name = overlap.only_names[0] || overlap.only_names[1];
    if (overlap.deny_other_words || (adds_name && !a->sums))
        return 0;
    double share = share_of_subject(overlap, amount_weight(a));
    return share >= least ? share : 0;
}

bool gists_contradict(const Gist *a, const Gist *b) {
    if (a->units != b->units)
        return false;
    if (a->is_negated != b->is_negated) {
        Overlap overlap = have_same_amounts(a, b) ? overlap_of(a, b) : (Overlap){0};
        return overlap.deny_other_words && share_of_subject(overlap, amount_weight(a)) >= 0.6;
    }
    bool are_other_periods = a->periods && b->periods && !(a->periods & b->periods);
    bool differ = have_same_amounts(a, b)
                      ? are_other_periods
                      : a->periods == b->periods &&
                            (a->first_amount != b->first_amount || a->count == b->count);
    return differ && share_of_subject(overlap_of(a, b), a->sums ? 3 : 0) > 0.6;
}

/* Without amounts, at most a quarter of a claim's stems are missing from one that is alike. */
size_t gist_key_count(const Gist *gist) {
    return gist->first_amount ? 1 : MIN(gist->count, gist->count / 4 + 1);
}

uint32_t gist_key(const Gist *gist, size_t position) {
    return gist->first_amount ? gist->sums + 3 * gist->numbers : bare(gist->stems[position]);
}
