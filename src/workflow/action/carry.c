#include "workflow/action/carry.h"

#include "base/text.h"
#include "workflow/action/all_actions.h"

/* A journal has one action for an id. Of two, the new run gets the one that the id meant before. */
static bool gives_way(const AllActions *all, const ActionState *state) {
    if (text_equal(state->ref, state->action.id) || action_state_copy_in(state, all->position))
        return false;
    FOR_EACH (other, all->states)
        if (other != state && text_equal(other->action.id, state->action.id) &&
            (other > state || action_state_copy_in(other, all->position)))
            return true;
    return false;
}

bool actions_carry(const Run *previous, const Panel *panel, GString *lines, size_t *carried,
                   const Job *job) {
    g_autoptr(AllActions) all = all_actions_read(previous, NULL, job);
    if (!all)
        return false;
    FOR_EACH (state, all->states) {
        if (state->action.status == ACTION_CLOSED || gives_way(all, state))
            continue;
        if (text_equal(panel->version, state->action.panel_version)) {
            shape_write_line(lines, &ACTION_SHAPE, &state->action);
            ++*carried;
        } else {
            problems_add(
                job->problems, RULE_ACTION_LEFT, IN_FILE(run_path(previous, RUN_ACTIONS)),
                "The open action %s stays behind: its baseline is on the panel %s.\n"
                "Only answers on that panel can retest it. It can be closed from any cycle.",
                QUOTE(state->ref), state->action.panel_version);
        }
    }
    return true;
}
