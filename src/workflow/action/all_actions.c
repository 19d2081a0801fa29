#include "workflow/action/all_actions.h"

#include "base/text.h"
#include "store/amendments.h"
#include "store/journal.h"
#include "workflow/action/journal.h"

typedef struct {
    AllActions *all;
    ActionCopies copies;
    ActionCorrections corrections;
} Reading;

void all_actions_free(AllActions *all) {
    if (!all)
        return;
    folder_unlock(all->lock);
    history_free(all->history);
    arena_free(all->arena);
    g_free(all);
}

static bool read_corrections(Reading *reading, const Run *run, const Job *job) {
    Arena *arena = reading->all->arena;
    const char *path = run_path(run, RUN_AMENDMENTS);
    Amendments amendments = {0};
    /* The format spares a reader the amendments of a run that has none of an action. A writer looks
     * anyway: it may just have finished the correction that raises the format. */
    if ((run->may_have_amended_actions || reading->all->lock || amendments_are_unapplied(path)) &&
        !amendments_load(run->dir, &amendments, arena, job))
        return false;
    Check check = {job->problems, IN_FILE(path), arena};
    FOR_EACH (amendment, amendments) {
        ActionCorrection correction;
        if (amendment->journal == AMENDED_ACTIONS &&
            action_correction_read(amendment, &correction, &check))
            *LIST_ADD(arena, reading->corrections) = correction;
    }
    return !check.errors;
}

static bool read_run(Reading *reading, const Run *run, const char *name, const Job *job) {
    AllActions *all = reading->all;
    const char *path = run_path(run, RUN_ACTIONS);
    /* A writer makes a journal that is not there. */
    g_autoptr(RecordInput) source =
        all->lock ? amendments_open_corrected(path, job) : action_journal_open(path, job);
    g_autoptr(ActionLog) log = action_log_new();
    if (!action_journal_read(log, source, run->panel, NULL, job) ||
        !read_corrections(reading, run, job))
        return false;
    for (size_t i = 0; i < action_log_count(log); i++)
        *LIST_ADD(all->arena, reading->copies) = (ActionCopy){
            all->runs.count, name, shape_copy(&ACTION_SHAPE, action_log_get(log, i), all->arena)};
    return true;
}

/* Completes or undoes what a writer of this run's actions left unfinished. */
static bool recover(const Run *run, const Job *job) {
    g_autoptr(Journal) journal = journal_lock(run_path(run, RUN_ACTIONS), job->problems);
    return journal && amendments_finish(run, job);
}

/* The run is opened afresh, since a correction may have raised its format. The job has no clock:
 * action_warn_of_future speaks once for an action, and not for each of its lines. */
static const Run *read_cycle(Reading *reading, Cycle *cycle, bool is_own, Problems *problems) {
    AllActions *all = reading->all;
    const Job *job = &(Job){problems, .threads = 1};
    g_autofree char *path = g_build_filename(cycle->dir, RUN_ACTIONS, NULL);
    bool recovers = all->lock && (is_own || amendments_are_unapplied(path));
    g_autoptr(FolderLock) lock G_GNUC_UNUSED =
        recovers ? folder_lock_exclusive(cycle->dir, problems) : folder_lock_shared(cycle->dir);
    const Run *run = history_open(all->history, cycle, problems);
    if (!run || (recovers && !(lock && recover(run, job))))
        return NULL;
    return read_run(reading, run, cycle->name, job) ? run : NULL;
}

static bool leave_out(const Cycle *cycle, const Problems *why, Problems *problems) {
    if (!problems_pass_failures(problems, why))
        return false;
    const Problem *first = problems_get(why, 0);
    problems_add(problems, RULE_ACTION_LEFT, first->place,
                 "What the cycle %s recorded of actions is left out. %s\n%s", QUOTE(cycle->name),
                 first->what, first->remedy);
    return true;
}

static bool read_history(Reading *reading) {
    AllActions *all = reading->all;
    History *history = all->history;
    all->position = all->runs.count + history->position;
    FOR_EACH (cycle, history->cycles) {
        bool is_own = all->runs.count == all->position;
        g_autoptr(Problems) found = problems_new();
        const Run *run = read_cycle(reading, cycle, is_own, is_own ? all->job->problems : found);
        if (!run && (is_own || !leave_out(cycle, found, all->job->problems)))
            return false;
        *LIST_ADD(all->arena, all->runs) = run;
    }
    all->states = action_states_of(reading->copies, reading->corrections, all->arena);
    return true;
}

static AllActions *all_actions_new(const Run *run, const Job *job) {
    History *history = history_of_run_whole(run, job);
    if (!history)
        return NULL;
    AllActions all = {.job = job, .arena = arena_new(), .history = history};
    return g_memdup2(&all, sizeof all);
}

static bool read_compared(Reading *reading, const Run *run) {
    AllActions *all = reading->all;
    g_autofree char *real = fs_real_path(run->dir);
    FOR_EACH (cycle, all->history->cycles) {
        g_autofree char *held = fs_real_path(cycle->dir);
        if (text_equal(real, held))
            return true;
    }
    const char *name = arena_take(all->arena, g_path_get_basename(real));
    bool sound = read_run(reading, run, name, &(Job){all->job->problems, .threads = 1});
    *LIST_ADD(all->arena, all->runs) = run;
    return sound;
}

AllActions *all_actions_read(const Run *run, const Run *compared, const Job *job) {
    g_autoptr(AllActions) all = all_actions_new(run, job);
    if (!all)
        return NULL;
    Reading reading = {all};
    return (!compared || read_compared(&reading, compared)) && read_history(&reading)
               ? g_steal_pointer(&all)
               : NULL;
}

AllActions *all_actions_lock(const Run *run, const Job *job) {
    g_autoptr(AllActions) all = all_actions_new(run, job);
    if (!all)
        return NULL;
    FOR_EACH (cycle, all->history->cycles) {
        g_autofree char *panel = g_build_filename(cycle->dir, RUN_PANEL, NULL);
        if (!cycle->missing && fs_exists(panel)) {
            all->lock = folder_lock_file(panel, job->problems);
            break;
        }
    }
    return !problems_errors(job->problems) && read_history(&(Reading){all}) ? g_steal_pointer(&all)
                                                                            : NULL;
}

static void refuse_ref(const char *ref, TextList sharing, TextList refs, Problems *problems) {
    g_autofree char *choices = text_list_join(sharing, " or ");
    if (sharing.count)
        problems_add(problems, RULE_ACTION_REFERENCE, AT_FIELD("id"),
                     "Several cycles each have an action %s of their own.\nSay which: %s.",
                     QUOTE(ref), choices);
    else
        problems_add(problems, RULE_ACTION_REFERENCE, AT_FIELD("id"),
                     "There is no action %s.\n%s" NAME_OPERATION("action.list") " shows them all.",
                     QUOTE(ref), DID_YOU_MEAN(ref, refs));
}

const ActionState *all_actions_find(const AllActions *all, const char *ref) {
    TextList refs = {0}, sharing = {0};
    FOR_EACH (state, all->states) {
        bool has_id = text_equal(state->action.id, ref);
        if (text_equal(state->ref, ref) || (has_id && action_state_copy_in(state, all->position)))
            return state;
        *LIST_ADD(all->arena, refs) = state->ref;
        if (has_id)
            *LIST_ADD(all->arena, sharing) = state->ref;
    }
    refuse_ref(ref, sharing, refs, all->job->problems);
    return NULL;
}

bool all_actions_fits(const AllActions *all, const Action *action, size_t cycle) {
    const Run *run = all->runs.items[cycle];
    FOR_EACH (state, all->states)
        if (text_equal(state->action.id, action->id) && action_state_copy_in(state, cycle))
            return action_is_same(&state->action, action);
    return run && text_equal(run->panel->version, action->panel_version);
}

const Panel *all_actions_panel(const AllActions *all, const ActionState *state) {
    return all->runs.items[state->copies.items[state->leading].cycle]->panel;
}

static void warn_of_date(const char *ref, const char *event, Moment moment, const Job *job) {
    if (moment.text && time_is_ahead(moment.at, job->now))
        problems_add(job->problems, RULE_TIME_FUTURE, NOWHERE,
                     "The action %s %s %s, which is in the future.\nIf that is a slip, mend it "
                     "with " NAME_OPERATION_ON("action.amend", "%s") ".",
                     QUOTE(ref), event, moment.text, ref);
}

void action_warn_of_future(const Action *action, const char *ref, const Job *job) {
    warn_of_date(ref, "is dated", action->created_at, job);
    warn_of_date(ref, "is live since", action->implemented_at, job);
    if (action->decision)
        warn_of_date(ref, "has a decision dated", action->decision->decided_at, job);
}
