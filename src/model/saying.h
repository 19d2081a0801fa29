/* What answers say about a brand, sentence by sentence. */
#pragma once

#include "model/observation_set.h"

/* One sentence, as one answer shows it. */
typedef struct {
    const ObservationEntry *attempt;
    const char *text;
} Utterance;

/* Sentences in similar words, of which no two are from one answer. */
typedef LIST_OF(Utterance) Saying;
typedef LIST_OF(Saying) Sayings;
