/* What a change to a subject corrects in its observations. Each adds to the correction under a
 * reason of its own, and refuses an unsigned one that would change anything. */
#pragma once

#include "workflow/run/correction.h"

/* Retracts the reviews of the answers that gain or lose the subject's name under `changed`, where
 * they say otherwise. Those answers then await review for this subject. */
bool subject_retract_contradicted(Correction *correction, const Roster *changed, const char *id,
                                  Check *check);
/* Citations follow from the domain, so the observations that carry another are amended. It passes
 * over those that the correction already retracts. */
bool subject_move_observations(Correction *correction, const Tracked *tracked, Check *check);
bool subject_retract_observations(Correction *correction, const char *id, Check *check);
