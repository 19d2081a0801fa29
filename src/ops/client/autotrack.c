#include "workflow/track/autotrack.h"
#include "ops/client/tracking.h"
#include "ops/input.h"

typedef struct {
    int position; /* in POSITIONS */
} Input;

static const char *const POSITIONS[] = {"off", "on", NULL};

static const Member FIELDS[] = {
    MEMBER(Input, position, "switch", CHOICE_OF(POSITIONS),
           "on or off (default: leave it as it is)", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(AutotrackResult, on, "on", &BOOL_SHAPE, "whether the workbench tracks this folder")};
static const Shape RESULT = {OBJECT_OF(AutotrackResult, MEMBERS)};

static bool run(OpCall *call, const void *input, void *result) {
    const char *folder = call->dir ? call->dir : ".";
    g_autofree char *run_dir = fs_find_above(folder, run_is_at);
    if (run_dir || !fs_is_folder(folder))
        return problems_add(call->problems, RULE_INPUT_MISSING, IN_FILE(folder),
                            "%s\nName the folder of clients that the workbench serves.",
                            run_dir ? "This is a run." : "There is no such folder.");
    if (op_given(call, "switch") &&
        !autotrack_set(folder, ((const Input *)input)->position, call->problems))
        return false;
    ((AutotrackResult *)result)->on = autotrack_is_on(folder, call->problems);
    return !problems_errors(call->problems);
}

const Operation OPERATION_AUTOTRACK = {
    "autotrack",
    "Let the workbench track its clients by itself",
    "While the workbench serves this folder, it then does what is due for each client that has a "
    "cadence. The services bill each request.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .is_local = true,
    .run = run,
};
