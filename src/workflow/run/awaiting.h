/* The answers to some questions that a run holds and nobody has reviewed. */
#pragma once

#include "workflow/run/open_run.h"

typedef LIST_OF(const CaptureEntry *) AwaitingAnswers;

/* Those that await review for the subject, or with NULL for any, in the order of filing. They hold
 * until the open run is next refreshed. */
AwaitingAnswers awaiting_answers(const OpenRun *open_run, TextList prompt_ids,
                                 const char *subject_id, Arena *arena);
/* Those of them that were given after `after`, and no later than `until`. */
AwaitingAnswers awaiting_between(AwaitingAnswers answers, Micros after, Micros until, Arena *arena);
/* Their questions' ids, each once. */
TextList awaiting_questions(AwaitingAnswers answers, Arena *arena);
