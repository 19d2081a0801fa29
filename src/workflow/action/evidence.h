/* The observations that actions may name: those of a history's cycles on the action's panel, those
 * of further journals, and the ids of those that were retracted from either. */
#pragma once

#include "base/job.h"
#include "model/action.h"
#include "store/run.h"

typedef struct {
    const Run *run; /* NULL for `journals` alone */
    const Panel *panel;
    TextList journals; /* a run's folder stands for its journal */
} EvidenceSources;

/* Of the run and the cycles before it, and with `with_later` of those after it too. */
ObservationSet *action_evidence_load(EvidenceSources sources, bool with_later, const Job *job);
/* The same, with the later cycles only when one of `ids` is nowhere else. */
ObservationSet *action_evidence_load_for(EvidenceSources sources, TextList ids, const Job *job);

/* Whether each of `ids` is in the set, or was retracted from it. */
bool action_evidence_has(const ObservationSet *attempts, TextList ids);

/* The ids of the action's baseline and retest. */
TextList action_named_observations(const Action *action, Arena *arena);
