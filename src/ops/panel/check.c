#include "base/os/fs.h"
#include "ops/context.h"
#include "ops/input.h"
#include "ops/panel/panel.h"
#include "workflow/setup/panel_lint.h"

typedef struct {
    const char *panel;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, panel, "panel", &PATH_SHAPE, "a file, a run, v1 or v2 (default: the run's)",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    PANEL_SUMMARY_MEMBERS(PanelChecked),
    MEMBER(PanelChecked, errors, "errors", &TALLY_SHAPE, "the faults that were found"),
    MEMBER(PanelChecked, warnings, "warnings", &TALLY_SHAPE, "the doubts that were raised"),
};
static const Shape RESULT = {OBJECT_OF(PanelChecked, MEMBERS)};

static bool run(OpCall *call, const void *input, void *result) {
    const char *name = ((const Input *)input)->panel;
    if (name)
        call->panel = OP_OWN(call, panel_load(name, call->problems), panel_free);
    else if (op_open_run(call))
        name = run_path(call->run, RUN_PANEL);
    if (!name || !call->panel)
        return false;
    Check check = {call->problems, IN_FILE(fs_display_name(name)), call->arena};
    g_autoptr(Roster) roster = call->run ? run_read_roster(call->run, call->problems) : NULL;
    panel_lint(call->panel, roster_present_subject(roster, call->panel->identity_subject), NULL,
               &check);
    *(PanelChecked *)result = (PanelChecked){panel_summary(call->panel, NULL, call->arena),
                                             (int64_t)check.errors, (int64_t)check.warnings};
    return true;
}

const Operation OPERATION_PANEL_CHECK = {
    "panel.check",       "List a panel's questions, and find repeated or branded ones",
    .input = &INPUT,     .result = &RESULT,
    .role = ROLE_VIEWER, .run = run,
};
