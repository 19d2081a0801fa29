/* The steps of an action's life. Each may be taken from any cycle of its history. */
#pragma once

#include "workflow/action/change.h"
#include "workflow/run/open_run.h"

/* One step. `to` decides which other fields are read; those left zero get their defaults. */
typedef struct {
    ActionStatus to;
    const char *id; /* its ref; a new action's default is the next of a1, a2… in the history */
    Moment at;
    TextList journals;        /* to look in besides the history's own */
    TextList observation_ids; /* the baseline or the retest; by default, all that fit */
    const OpenRun *open_run;  /* or NULL. A plan and a retest tell of its unreviewed answers */

    const char *subject_id; /* by default the client, or else the only subject observed */
    const char *client_id;
    TextList prompt_ids;
    const char *url;
    const char *change;
    bool is_dry_run;
    bool is_baseline_accepted; /* the person has read its cautions, so they are not repeated */

    TextList patch_refs;
    bool keeps_page; /* for the operation, which fetches it once the step is taken */

    DecisionOutcome outcome;
    const char *note;
} ActionStep;

/* Appends the step's line to the journal of the latest cycle that can hold it, and then to the
 * run's own. Gives that line in `arena`. */
bool action_take_step(const Run *run, const ActionStep *step, ChangedAction *changed, Arena *arena,
                      const Job *job);
