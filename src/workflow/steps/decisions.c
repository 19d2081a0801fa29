#include "workflow/steps/decisions.h"

#include "base/link.h"
#include "base/os/folder_guard.h"
#include "base/text.h"
#include "store/journal.h"
#include "store/run_stamp.h"

#define FOLDER "next-steps"
#define JOURNAL FOLDER "/decisions.jsonl"

typedef struct {
    StepRecords *records;
    Arena *arena;
} Reading;

static void take_record(const Record *record, Check *check, void *context) {
    Reading *reading = context;
    if (record->well_shaped && !check->errors)
        *LIST_ADD(reading->arena, *reading->records) =
            *(StepRecord *)shape_copy(&STEP_RECORD_SHAPE, record->value, reading->arena);
}

static bool read_journal(Reading *reading, const char *folder, const Job *job) {
    const char *path = arena_printf(reading->arena, "%s/" JOURNAL, folder);
    if (!fs_exists(path))
        return true;
    g_autoptr(RecordInput) source = record_input_open_journal(path, job->problems);
    return source &&
           reader_run(&(Reader){&STEP_RECORD_SHAPE, .take = take_record, .context = reading},
                      source, job);
}

bool step_decisions_read(const History *history, StepRecords *records, Arena *arena,
                         const Job *job) {
    Reading reading = {records, arena};
    *records = (StepRecords){0};
    FOR_EACH (cycle, history->cycles)
        if (!cycle->missing && !read_journal(&reading, cycle->dir, job))
            return false;
    return !history->client_dir || read_journal(&reading, history->client_dir, job);
}

uint64_t step_decisions_stamp(const History *history, uint64_t seed) {
    FOR_EACH (cycle, history->cycles)
        seed = journal_stamp(cycle->dir, JOURNAL, seed);
    return history->client_dir ? journal_stamp(history->client_dir, JOURNAL, seed) : seed;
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

static Journal *lock(const History *history, Arena *arena, Problems *problems) {
    const char *folder = own_folder(history);
    return fs_make_folder(arena_printf(arena, "%s/" FOLDER, folder), problems)
               ? journal_lock(arena_printf(arena, "%s/" JOURNAL, folder), problems)
               : NULL;
}

static bool append(Journal *journal, const StepRecord *record, Problems *problems) {
    g_autoptr(RecordInput) line = record_input_new(NULL);
    return record_input_add_record(line, &STEP_RECORD_SHAPE, record, 0, problems) &&
           journal_append(journal, line->lines, problems);
}

bool step_decide(const History *history, const StepRecord *record, bool *changed, const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(FolderGuard) guard G_GNUC_UNUSED = folder_guard_new(own_folder(history));
    g_autoptr(Journal) journal = lock(history, arena, job->problems);
    StepRecords records;
    if (!journal || !step_decisions_read(history, &records, arena, job))
        return false;
    bool is_dismissed = step_find_dismissal(records, record->step_id) != NULL;
    *changed = is_dismissed != (record->event == STEP_DISMISSED);
    return !*changed || append(journal, record, job->problems);
}

/* Leaves `found` alone where the step has no open action. */
static bool find_open_action(const History *history, const Run *run, const RankedStep *step,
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
    g_autoptr(Journal) journal = lock(history, arena, job->problems);
    *planned = (PlannedStep){0};
    if (!journal || !find_open_action(history, run, step, &planned->changed, arena, job))
        return false;
    if (planned->changed.ref)
        return true;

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
    return append(journal, &record, job->problems) &&
           action_take_step(run, &action, &planned->changed, arena, job);
}
