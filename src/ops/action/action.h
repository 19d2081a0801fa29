/* What the operations on actions share. */
#pragma once

#include "ops/input.h"
#include "ops/table.h"
#include "workflow/action/steps.h"

/* Fields of an ActionStep or an ActionAmendment. */
#define ACTION_ID_FIELD(Struct)                                                               \
    MEMBER(Struct, id, "id", &TEXT_SHAPE, "the action's id, as the list of actions shows it", \
           .label = "Action")
#define ACTION_JOURNALS_FIELD(Struct)                      \
    MEMBER(Struct, journals, "observations", &PATHS_SHAPE, \
           "another journal or run that holds its observations", .optional = true)
#define ACTION_TIME_FIELD(event, shown, member)                                          \
    MEMBER(ActionStep, at, "at", &TIME_SHAPE,                                            \
           "when " event ", like 2026-09-10T10:00:00Z (default: now)", .optional = true, \
           .label = (shown), .record_member = (member))

#define ACTION_KEEP_PAGE_FIELD                                            \
    MEMBER(ActionStep, keeps_page, "keepPage", &BOOL_SHAPE,               \
           "fetch the page now, and keep a dated copy", .optional = true, \
           .label = "Keep a copy of the page")

/* Of a ChangedAction. */
extern const Shape CHANGED_ACTION_SHAPE;

/* Takes the step to the status `to` in the call's run. */
bool action_step_run(OpCall *call, ActionStatus to, const ActionStep *input, ChangedAction *result);

typedef struct {
    Moment at;
    const char *by;
    const char *reason;
    Action old;
    Action corrected;
} ListedCorrection;

typedef struct {
    const char *cycle;
    Action action;
} OverruledCopy;

/* What an action's own line cannot say. */
typedef struct {
    const char *ref;
    const char *cycle; /* the first that has it */
    LIST_OF(ListedCorrection) corrections;
    LIST_OF(OverruledCopy) overruled;
} ActionDetails;

typedef struct {
    LIST_OF(Action) actions;
    LIST_OF(ActionDetails) details; /* one for each action */
    ActionStates states;
} ActionListResult;

typedef struct {
    int64_t actions;
    const char *path;
} ActionValidation;
