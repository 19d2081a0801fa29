/* The questions on which a subject does worst, as a place to start. It pools surfaces, so it is a
 * list of work and not a result. */
#pragma once

#include "measure/tally.h"

typedef struct {
    const Prompt *prompt;
    Tally tally;
} WeakQuestion;

typedef LIST_OF(WeakQuestion) WeakQuestions;

/* Every question with a valid answer: buying questions first, and the least often mentioned first.
 */
WeakQuestions weak_questions_of(const ObservationSet *attempts, const char *subject_id,
                                Arena *arena);
