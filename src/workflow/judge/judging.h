/* A second opinion on a run's answers, asked through the collector's runner. */
#pragma once

#include "workflow/collect/runner.h"
#include "workflow/judge/cases.h"

/* It is a collection of one workload, whose samples are the cases. */
typedef struct {
    Collection *collection; /* whose arena holds this too */
    Workload *workload;
    JudgeCases cases;
    CaseSelection selection;
    Adapter adapter;
} Judging;

/* It can be shown but not run. Refuses a run whose judge is off. */
Judging *judging_new(const OpenRun *open_run, CaseSelection selection);
/* One to run. Until it is freed, nothing else collects or judges for the run. It borrows `keys`. */
Judging *judging_begin(OpenRun *open_run, CaseSelection selection, Keys *keys);
void judging_free(Judging *judging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Judging, judging_free)

/* As runner_run. */
bool judging_run(OpenRun *open_run, Judging *judging, const RunnerOptions *options);
/* What became of the cases, in a sentence. */
const char *judging_account(const Judging *judging, Arena *arena);

bool judge_lacks_key(const Engine *judge, const Keys *keys);
/* Under the run's lock: switches the judge on, or with NULL off. `new_key` is as for engines_save.
 */
bool judge_save(OpenRun *open_run, const Engine *judge, const char *new_key);
