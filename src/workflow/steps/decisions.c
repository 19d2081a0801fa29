#include "workflow/steps/decisions.h"

#include "base/link.h"
#include "base/os/folder_guard.h"
#include "base/os/fs.h"
#include "base/text.h"

const ClientJournal STEP_DECISIONS = {"next-steps/decisions.jsonl", &STEP_RECORD_SHAPE};

bool step_decisions_read(const History *history, StepRecords *records, Arena *arena,
                         const Job *job) {
    ClientRecords found;
    *records = (StepRecords){0};
    if (!client_journal_read(&STEP_DECISIONS, history, &found, arena, job))
        return false;
    FOR_EACH (record, found)
        *LIST_ADD(arena, *records) = *(StepRecord *)record->value;
    return true;
}

uint64_t step_decisions_stamp(const History *history, uint64_t seed) {
    return client_journal_stamp(&STEP_DECISIONS, history, seed);
}

const StepRecord *step_find_dismissal(StepRecords records, const char *step_id) {
    const StepRecord *dismissal = NULL;
    FOR_EACH (record, records)
        if (record->event != STEP_PLANNED && text_equal(record->step_id, step_id))
            dismissal = record->event == STEP_DISMISSED ? record : NULL;
    return dismissal;
}

static bool is_on_page(const Action *action, const char *name) {
    Host host;
    g_autofree char *own =
        url_parse_web(action->url, &host) ? link_page_name(action->url, host.name) : NULL;
    return text_equal(own, name);
}

/* A plan is recorded before its action, so after a crash its id may go to another one. An amendment
 * may change the date or the words, so either will do to tell. */
bool step_is_taken_by(const RankedStep *step, const Action *action, StepRecords records) {
    if (action->decision)
        return false;
    FOR_EACH (record, records)
        if (text_equal(record->step_id, step->id) && text_equal(record->action_id, action->id) &&
            (record->at.at == action->created_at.at ||
             text_equal(record->note, action->proposed_change)))
            return true;
    if (step->kind == STEP_CORRECT_CLAIM)
        return strstr(action->proposed_change, step->about) != NULL;
    return (step->kind == STEP_REDIRECT || step->kind == STEP_GET_LISTED) &&
           is_on_page(action, step->about);
}

/* The journal that is read last, so that a new decision is the one that stands. */
static const char *own_folder(const History *history) {
    const Cycle *cycle = &history->cycles.items[history->cycles.count - 1];
    while (cycle->missing && cycle > history->cycles.items)
        cycle--;
    return history->client_dir ? history->client_dir : cycle->dir;
}

bool step_decide(const History *history, const StepRecord *record, bool *changed, const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(FolderGuard) guard G_GNUC_UNUSED = folder_guard_new(own_folder(history));
    g_autoptr(Journal) journal =
        client_journal_lock(&STEP_DECISIONS, own_folder(history), job->problems);
    StepRecords records;
    if (!journal || !step_decisions_read(history, &records, arena, job))
        return false;
    bool is_dismissed = step_find_dismissal(records, record->step_id) != NULL;
    *changed = is_dismissed != (record->event == STEP_DISMISSED);
    return !*changed || client_journal_append(&STEP_DECISIONS, journal, record, job->problems);
}

bool step_find_open_action(const History *history, const Run *run, const RankedStep *step,
                           ChangedAction *found, Arena *arena, const Job *job) {
    StepRecords records;
    g_autoptr(AllActions) all = step_decisions_read(history, &records, arena, job)
                                    ? all_actions_read(run, NULL, job)
                                    : NULL;
    if (!all)
        return false;
    FOR_EACH (state, all->states)
        if (step_is_taken_by(step, &state->action, records))
            *found = (ChangedAction){*(Action *)shape_copy(&ACTION_SHAPE, &state->action, arena),
                                     arena_strdup(arena, state->ref)};
    return true;
}

/* The journal's lock is held throughout, so two requests at once make one action. */
bool step_plan(const History *history, const RankedStep *step, const StepPlan *plan,
               PlannedStep *planned, Arena *arena, const Job *job) {
    const Run *run = plan->action.open_run->run;
    g_autoptr(FolderGuard) guard G_GNUC_UNUSED = folder_guard_new(own_folder(history));
    g_autoptr(Journal) journal =
        client_journal_lock(&STEP_DECISIONS, own_folder(history), job->problems);
    *planned = (PlannedStep){0};
    if (!journal || !step_find_open_action(history, run, step, &planned->changed, arena, job))
        return false;
    /* Whoever made the action may have died before it was durable (store/journal.h, rule 6). */
    if (planned->changed.ref)
        return fs_sync_parent(run_path(run, RUN_ACTIONS), job->problems);

    g_autoptr(Problems) cautions = problems_new();
    Job trial = job_with_problems(job, cautions);
    ActionStep action = plan->action;
    action.is_dry_run = true;
    bool is_sound = action_take_step(run, &action, &planned->changed, arena, &trial);
    planned->is_held_back = is_sound && plan->stops_at_caution && problems_count(cautions);
    if (!is_sound || planned->is_held_back) {
        problems_copy(job->problems, cautions);
        return is_sound;
    }
    const Action *tried = &planned->changed.action;
    StepRecord record = {tried->created_at,      step->id, STEP_PLANNED, plan->by,
                         tried->proposed_change, tried->id};
    action.is_dry_run = false;
    action.id = tried->id;
    planned->is_new = true;
    return client_journal_append(&STEP_DECISIONS, journal, &record, job->problems) &&
           action_take_step(run, &action, &planned->changed, arena, job);
}
