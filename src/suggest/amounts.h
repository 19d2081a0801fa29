/* Numbers and sums of money, however they are written: $2,500, 2 500 USD and US$2.5k are one. */
#pragma once

#include "suggest/words.h"

typedef struct {
    double value;
    int32_t unit; /* a currency, the percent sign, or 0 */
    bool is_money;
    const Word *end; /* after its last word; NULL when there is no amount */
} Amount;

/* The amount that starts at `word`, which is one of `words`. They were read from `text`. */
Amount amount_at(const Word *word, Words words, const char *text);

/* The clause that holds the sums of money, with the few words that say what they are for.
 * All of `words` when there is no sum. */
Words words_around_sums(Words words, const char *text);
