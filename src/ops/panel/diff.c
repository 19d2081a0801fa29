#include "base/text.h"
#include "ops/context.h"
#include "ops/input.h"
#include "ops/panel/panel.h"
#include "workflow/client/history.h"

typedef struct {
    TextList panels;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, panels, "panels", &PATHS_SHAPE,
           "the older and the newer, each a file, a run, v1 or v2", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(PanelCompared, panel.diff, "diff", &PANEL_DIFF_SHAPE, "what changed"),
};
static const Shape RESULT = {OBJECT_OF(PanelCompared, MEMBERS)};

static const char *cycle_before(OpCall *call) {
    History *history = OP_OWN(call, history_of_run_whole(call->run, call->job), history_free);
    if (!history)
        return NULL;
    Cycle *before = history_before(history);
    if (!before)
        op_refuse(call, NULL,
                  "This run follows no other.\nName a panel to hold against the run's.");
    return before && history_open(history, before, call->problems) ? before->dir : NULL;
}

/* With one panel named, the run's is the other. With none, the previous run's panel is compared
 * with this run's. */
static bool run(OpCall *call, const void *input, void *result) {
    TextList named = ((const Input *)input)->panels;
    if (named.count < 2 && !op_open_run(call))
        return false;
    const char *older = named.count > 1 ? named.items[0]
                        : named.count   ? call->run->dir
                                        : cycle_before(call);
    const char *newer = named.count ? named.items[named.count - 1] : call->run->dir;
    if (!older)
        return false;
    const Panel *before = OP_OWN(call, panel_load(older, call->problems), panel_free);
    call->panel = OP_OWN(call, panel_load(newer, call->problems), panel_free);
    if (!before || !call->panel)
        return false;
    ((PanelCompared *)result)->panel = panel_summary(call->panel, before, call->arena);
    if (text_equal(before->version, call->panel->version))
        panel_check_same(before, call->panel, newer, call->problems);
    return true;
}

const Operation OPERATION_PANEL_DIFF = {
    "panel.diff",
    "Show what changed between two panels",
    "With none named, the run's is held against that of the run before.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_VIEWER,
    .run = run,
};
