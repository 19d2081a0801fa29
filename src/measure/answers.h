/* An answer is the valid observations of one question in one session under the same conditions: one
 * for each subject that it was labelled for. */
#pragma once

#include "model/observation_set.h"

typedef struct {
    const ObservationSet *attempts;
    LIST_OF(ObservationEntries) all; /* in journal order */
    const uint32_t *numbers;         /* of each valid attempt's answer, by its position */
} Answers;

/* The result lives in `arena`. */
Answers answers_of(const ObservationSet *attempts, Arena *arena);

ObservationEntries answers_find(const Answers *answers, const ObservationEntry *valid);

/* The attempts that failed, each once however many subjects it was recorded for. */
size_t answers_count_failures(const ObservationSet *attempts);
/* The answers that are left out of citation figures, each once in the same way. */
size_t answers_count_sources_unknown(const ObservationSet *attempts);
