#include "workflow/run/actions.h"

#include "base/text.h"
#include "store/amendments.h"
#include "store/journal.h"
#include "workflow/run/observations.h"

typedef struct {
    const Panel *panel;
    const ObservationSet *attempts;
    ActionLog *log;
} Gate;

static void check_action(void *value, Check *check, const void *context) {
    action_check(value, ((const Gate *)context)->panel, check);
}

static void take_action(const Record *record, Check *check, void *context) {
    const Gate *gate = context;
    if (!record->well_shaped)
        return;
    if (gate->attempts)
        action_check_evidence(record->value, gate->attempts, check);
    action_log_add(gate->log, record->value, check);
}

static bool read_through(Gate *gate, const RecordInput *source, const Job *job) {
    return source &&
           reader_run(&(Reader){&ACTION_SHAPE, check_action, take_action, gate}, source, job);
}

ActionLog *actions_load(const char *path, const Panel *panel, const ObservationSet *attempts,
                        const Job *job) {
    g_autoptr(ActionLog) log = action_log_new();
    g_autoptr(RecordInput) source = record_input_open_input(path, job->problems);
    return read_through(&(Gate){panel, attempts, log}, source, job) ? g_steal_pointer(&log) : NULL;
}

ObservationSet *actions_load_evidence(TextList journals, const Panel *panel, const Job *job) {
    if (!journals.items)
        return NULL;
    g_autoptr(ObservationSet) attempts = observations_load(journals, panel, job);
    g_autoptr(Arena) arena = arena_new();
    Amendments amendments = {0};
    FOR_EACH (path, journals) {
        g_autofree char *dir = attempts && !fs_is_stdin(*path) ? run_locate(*path) : NULL;
        if (dir && !amendments_load(dir, &amendments, arena, job))
            return NULL;
    }
    FOR_EACH (amendment, amendments)
        if (amendment->journal == AMENDED_OBSERVATIONS && !amendment->new_record)
            observation_set_retire(attempts, amendment->record_id);
    return g_steal_pointer(&attempts);
}

static bool concerns(const Action *action, const ObservationSet *attempts,
                     const ObservationEntry *attempt) {
    const char *subject =
        observation_set_subject_conditions(attempts, attempt->subject_conditions)->subject_id;
    return (!action->subject_id || text_equal(subject, action->subject_id)) &&
           text_list_has(action->prompt_ids, observation_set_prompt(attempts, attempt)->id);
}

static const char *only_subject(const Action *action, const ObservationSet *attempts,
                                Check *check) {
    const char *found = NULL;
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        const char *subject =
            observation_set_subject_conditions(attempts, attempt->subject_conditions)->subject_id;
        if (!concerns(action, attempts, attempt))
            continue;
        if (found && !text_equal(found, subject)) {
            check_report(check, RULE_USAGE, NULL,
                         "These questions were judged for several subjects, such as %s and %s.\n"
                         "Say whose site changes, with --subject ID.",
                         QUOTE(found), QUOTE(subject));
            return NULL;
        }
        found = subject;
    }
    if (!found)
        check_report(check, RULE_ACTION_BASELINE, NULL,
                     "There is no observation of these questions.\n"
                     "Measure them first. An edit with no baseline is not an action.");
    return found;
}

static const char *choose_subject(const Action *action, const ObservationSet *attempts,
                                  const char *client_id, Check *check) {
    Action for_client = *action;
    for_client.subject_id = client_id;
    for (size_t i = 0; client_id && i < observation_set_count(attempts); i++)
        if (concerns(&for_client, attempts, observation_set_get(attempts, i)))
            return client_id;
    return only_subject(action, attempts, check);
}

static Moment step_time(const ActionStep *step, const Check *check) {
    return step->at.text ? step->at : moment_from(check->now, check->arena);
}

static const char *free_id(const ActionLog *log, Arena *arena) {
    for (size_t n = action_log_count(log) + 1;; n++) {
        const char *id = arena_printf(arena, "a%zu", n);
        if (!action_log_find(log, id))
            return id;
    }
}

static TextList find_baseline(const Action *action, const ObservationSet *attempts, Arena *arena) {
    TextList ids = {0};
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        if (attempt->status == STATUS_VALID && attempt->observed_at <= action->created_at.at &&
            concerns(action, attempts, attempt))
            *LIST_ADD(arena, ids) = attempt->id;
    }
    return ids;
}

/* Failed attempts are among them: a failed retest stays on the record. */
static TextList find_retests(const Action *action, const ObservationSet *attempts, Arena *arena) {
    TextList ids = {0};
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        if (attempt->observed_at > action->implemented_at.at && concerns(action, attempts, attempt))
            *LIST_ADD(arena, ids) = attempt->id;
    }
    return ids;
}

static TextList joined(TextList held, TextList more, Arena *arena) {
    TextList all = {0};
    FOR_EACH (item, held)
        *LIST_ADD(arena, all) = *item;
    FOR_EACH (item, more)
        *LIST_ADD(arena, all) = *item;
    return text_list_distinct(all, arena);
}

static bool plan_action(Action *action, const ActionStep *step, const Gate *gate, Check *check) {
    if (step->id && action_log_find(gate->log, step->id))
        return check_report(check, RULE_DUPLICATE_ID, NULL,
                            "There is already an action %s.\nChoose another id, or give none.",
                            QUOTE(step->id));

    *action = (Action){.id = step->id ? step->id : free_id(gate->log, check->arena),
                       .panel_version = gate->panel->version,
                       .subject_id = step->subject_id,
                       .prompt_ids = text_list_distinct(step->prompt_ids, check->arena),
                       .url = step->url,
                       .proposed_change = step->change,
                       .created_at = step_time(step, check)};
    FOR_EACH (id, action->prompt_ids)
        panel_check_prompt(gate->panel, *id, RULE_ACTION_REFERENCE, NULL, check);
    if (!action->subject_id && !check->errors)
        action->subject_id = choose_subject(action, gate->attempts, step->client_id, check);
    action->before_ids = step->observation_ids.count
                             ? step->observation_ids
                             : find_baseline(action, gate->attempts, check->arena);
    return !check->errors;
}

static bool add_retests(Action *action, const ActionStep *step, const Gate *gate, Check *check) {
    if (!action->implemented_at.text)
        return check_report(check, RULE_ACTION_LIFECYCLE, NULL,
                            "The action %s has not been implemented.\n"
                            "Record the change first, with `geoloop action implement`.",
                            QUOTE(action->id));
    TextList found = step->observation_ids.count
                         ? step->observation_ids
                         : find_retests(action, gate->attempts, check->arena);
    action->retest_ids = joined(action->retest_ids, found, check->arena);
    return found.count ||
           check_report(
               check, RULE_ACTION_LIFECYCLE, NULL,
               "No observation of the action's questions is later than its change, at %s.\n"
               "Ask them again, or name the journal that has them with --observations.",
               action->implemented_at.text);
}

static bool refuse_unknown(const ActionLog *log, const char *id, Check *check) {
    TextList ids = {0};
    for (size_t i = 0; i < action_log_count(log); i++)
        *LIST_ADD(check->arena, ids) = action_log_get(log, i)->id;
    return check_report(check, RULE_ACTION_REFERENCE, NULL,
                        "There is no action %s.\n%s`geoloop action list` shows them all.",
                        QUOTE(id), DID_YOU_MEAN(id, ids));
}

static bool advance_action(Action *action, const ActionStep *step, const Gate *gate, Check *check) {
    const Action *latest = action_log_find(gate->log, step->id);
    if (!latest)
        return refuse_unknown(gate->log, step->id, check);
    *action = *latest;
    action->status = step->to;
    action->decision = NULL;
    if (step->to == ACTION_RETESTED)
        return add_retests(action, step, gate, check);
    if (step->to == ACTION_IMPLEMENTED) {
        action->patch_refs = joined(action->patch_refs, step->patch_refs, check->arena);
        /* A further patch leaves the date as it was. */
        if (step->at.text || !action->implemented_at.text)
            action->implemented_at = step_time(step, check);
    } else {
        action->decision = ARENA_NEW(check->arena, Decision, 1);
        *action->decision = (Decision){step->outcome, step->note, step_time(step, check)};
    }
    return true;
}

static bool append_action(Journal *journal, Gate *gate, const Action *action, const Job *job) {
    g_autoptr(RecordInput) source = record_input_new(NULL);
    return record_input_add_record(source, &ACTION_SHAPE, action, 0, job->problems) &&
           read_through(gate, source, job) && journal_append(journal, source->lines, job->problems);
}

const Action *actions_take_step(const Run *run, const ActionStep *step, Arena *arena,
                                const Job *job) {
    const char *path = run_path(run, RUN_ACTIONS);
    g_autoptr(ObservationSet) attempts =
        actions_load_evidence(run_journals(run, step->journals, job->problems), run->panel, job);
    g_autoptr(Journal) journal = attempts ? journal_lock(path, job->problems) : NULL;
    g_autoptr(RecordInput) held = journal ? record_input_open_journal(path, job->problems) : NULL;
    g_autoptr(ActionLog) log = action_log_new();
    /* Earlier lines met their observations when they were added, perhaps in other journals. */
    if (!read_through(&(Gate){run->panel, NULL, log}, held, job))
        return NULL;
    Gate gate = {run->panel, attempts, log};
    Check check = {job->problems, .arena = arena, .now = job->now};
    Action action;
    bool made = step->to == ACTION_PLANNED ? plan_action(&action, step, &gate, &check)
                                           : advance_action(&action, step, &gate, &check);
    if (!made || !append_action(journal, &gate, &action, job))
        return NULL;
    return shape_copy(&ACTION_SHAPE, &action, arena);
}
