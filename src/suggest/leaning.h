/* What a stretch of words says, for and against. */
#pragma once

#include "suggest/cues.h"

#define FAVOUR (CUE(OFFER) | CUE(PRAISE) | CUE(TOP) | CUE(FIRST) | CUE(SECOND) | CUE(THIRD))
#define DISFAVOUR (CUE(AVOID) | CUE(REJECT))
#define AWARD (FAVOUR | CUE(OPTION) | CUE(NEED))

typedef struct {
    bool favours;
    bool rejects;
    bool faults;
} Leaning;

Leaning leaning_of(Words words);
/* Whether a "not" stands shortly before the word, and no earlier than `first`. */
bool word_is_negated(const Word *word, const Word *first);
