/* An action ties a change on a site to the observations before and after it. A journal holds one
 * line for each step of its life. */
#pragma once

#include "model/observation_set.h"

typedef enum { ACTION_PLANNED, ACTION_IMPLEMENTED, ACTION_RETESTED, ACTION_CLOSED } ActionStatus;

typedef enum {
    DECIDED_KEEP,
    DECIDED_REVERT,
    DECIDED_ITERATE,
    DECIDED_INCONCLUSIVE,
    DECIDED_ABANDONED,
} DecisionOutcome;

extern const char *const ACTION_STATUS_NAMES[], *const DECISION_NAMES[];

typedef struct {
    DecisionOutcome outcome;
    const char *note;
    Moment decided_at;
} Decision;

typedef struct {
    const char *id;
    const char *panel_version;
    const char *subject_id;
    TextList prompt_ids;
    TextList before_ids;
    const char *url;
    const char *proposed_change;
    ActionStatus status;
    Moment created_at;
    TextList patch_refs;
    Moment implemented_at;
    TextList retest_ids;
    Decision *decision;
} Action;

extern const Shape ACTION_SHAPE;

/* The JSON Schema of this panel's actions. The caller owns it. */
json_t *action_schema(const Panel *panel);

/* Its JSON, with no line break. */
const char *action_line(const Action *action, Arena *arena);

/* Whether two lines agree in the id and in all else that no step may change. */
bool action_is_same(const Action *a, const Action *b);
/* Whether they agree in everything, but for the order of lists and the spelling of times. */
bool action_equal(const Action *a, const Action *b);

/* Holds a well-shaped line against the rules that concern it alone. */
void action_check(const Action *action, const Panel *panel, Check *check);
/* Holds it against the observations that it names. */
void action_check_evidence(const Action *action, const ObservationSet *attempts, Check *check);
/* Holds it against the same action's previous line, which stands at `earlier_place`. */
void action_check_step(const Action *action, const Action *earlier, Place earlier_place,
                       Check *check);
