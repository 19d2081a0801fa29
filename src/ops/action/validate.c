#include "ops/action/action.h"
#include "ops/context.h"
#include "workflow/action/evidence.h"
#include "workflow/action/journal.h"

typedef struct {
    const char *path;
    TextList journals;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, path, "input", &PATH_SHAPE,
           "the actions, or - for standard input (default: the run's)", .optional = true),
    MEMBER(Input, journals, "observations", &PATHS_SHAPE, "a journal or run that they refer to",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(ActionValidation, actions, "actions", &TALLY_SHAPE, "how many actions it has"),
};
static const Shape RESULT = {OBJECT_OF(ActionValidation, MEMBERS)};

/* Its faults are told on the second reading, with those of its references. */
static TextList named_in(const RecordInput *source, OpCall *call) {
    g_autoptr(Problems) ignored = problems_new();
    ActionLog *log = OP_OWN(call, action_log_new(), action_log_free);
    action_journal_read(log, source, call->panel, NULL, &(Job){ignored});
    TextList ids = {0};
    for (size_t i = 0; i < action_log_count(log); i++) {
        TextList named = action_named_observations(action_log_get(log, i), call->arena);
        FOR_EACH (id, named)
            *LIST_ADD(call->arena, ids) = *id;
    }
    return ids;
}

static bool run(OpCall *call, const void *value, void *result) {
    const Input *input = value;
    if (!op_open(call, PATHS(input->path, input->journals.count ? input->journals.items[0] : NULL)))
        return false;
    const char *path = op_path_or_run_file(call, input->path, "input", RUN_ACTIONS);
    if (!path || (!input->journals.count &&
                  !op_path_or_run_file(call, NULL, "observations", RUN_OBSERVATIONS)))
        return false;
    /* The run's own journals count too, unless both the actions and their journals are named. */
    EvidenceSources sources = {input->path && input->journals.count ? NULL : call->run, call->panel,
                               input->journals};
    g_autoptr(RecordInput) source = action_journal_open(path, call->job);
    g_autoptr(ObservationSet) attempts =
        source ? action_evidence_load_for(
                     sources, sources.run ? named_in(source, call) : (TextList){0}, call->job)
               : NULL;
    g_autoptr(ActionLog) log = action_log_new();
    if (!attempts || !action_journal_read(log, source, call->panel, attempts, call->job))
        return false;
    *(ActionValidation *)result = (ActionValidation){(int64_t)action_log_count(log), path};
    return true;
}

const Operation OPERATION_ACTION_VALIDATE = {
    "action.validate",
    "Check an action journal against its observations",
    "It checks each action's references, subject, steps and dates.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .run = run,
};
