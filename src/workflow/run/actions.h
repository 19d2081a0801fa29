/* The gate of the action journal, and the steps of an action's life. */
#pragma once

#include "base/job.h"
#include "model/action_log.h"
#include "store/run.h"

/* Reads an action journal. With `attempts`, each line is also held against the observations that
 * it names. NULL unless all of it is sound. */
ActionLog *actions_load(const char *path, const Panel *panel, const ObservationSet *attempts,
                        const Job *job);

/* The observations that actions may name: those of `journals`, and those retracted from them. */
ObservationSet *actions_load_evidence(TextList journals, const Panel *panel, const Job *job);

/* One step. `to` decides which other fields are read; those left zero get their defaults. */
typedef struct {
    ActionStatus to;
    const char *id; /* a new action's default is the first free of a1, a2… */
    Moment at;
    TextList journals;        /* to look in besides the run's own */
    TextList observation_ids; /* the baseline or the retest; by default, all that fit */

    const char *subject_id; /* by default the client, or else the only subject observed */
    const char *client_id;
    TextList prompt_ids;
    const char *url;
    const char *change;

    TextList patch_refs;

    DecisionOutcome outcome;
    const char *note;
} ActionStep;

/* Appends the step's line to the run's journal, and gives that line in `arena`. */
const Action *actions_take_step(const Run *run, const ActionStep *step, Arena *arena,
                                const Job *job);
