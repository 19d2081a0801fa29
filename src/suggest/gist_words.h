/* The words of data/gist-words.txt: currencies, periods, negations and words that say the same. */
#pragma once

#include "suggest/words.h"

typedef enum {
    SENSE_CURRENCY,
    SENSE_PERCENT,
    SENSE_TIMES,
    SENSE_NUMBER,
    SENSE_PERIOD,
    SENSE_BOUND,
    SENSE_NOT,
    SENSE_PRICE,
    SENSE_SAME,
    SENSE_IDLE,
    SENSE_REGION,
    SENSE_LABEL,
    SENSE_PRONOUN,
    SENSES,
} Sense;

typedef struct {
    int32_t values[SENSES]; /* 0 for a sense that it does not have */
    unsigned words;         /* in the phrase: 1 or 2 */
} Senses;

/* Of the longest phrase that starts at `word` and ends before `end`. Never NULL. */
const Senses *senses_at(const Word *word, const Word *end);
