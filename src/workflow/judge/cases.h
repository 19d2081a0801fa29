/* What there is to judge: the answers less the judgements. It is derived anew each time, so that
 * running again resumes, and nothing is paid for twice. */
#pragma once

#include "workflow/run/open_run.h"

typedef struct {
    bool again;        /* also what only another model or prompt has judged */
    bool retry_failed; /* also where the reply was paid for and unusable */
} CaseSelection;

/* One request to the judge. */
typedef struct {
    Prompt prompt; /* first, so that an attempt leads back here. Its text is the whole message */
    const char *capture_id;
    const char *answer;
    const char *answer_digest;
    TextList subject_ids;
    bool is_passed_over; /* this model has judged answers that were filed later */
} JudgeCase;

typedef struct {
    LIST_OF(JudgeCase) due;
    LIST_OF(Judgement) copies; /* of what was said of the same words, under another capture */
    size_t answers;
    size_t unusable; /* answers that are left out for their unusable reply */
} JudgeCases;

/* For the run's judge, which it must have. The result lives in `arena`. */
bool judge_cases_find(const OpenRun *open_run, CaseSelection selection, JudgeCases *cases,
                      Arena *arena);
