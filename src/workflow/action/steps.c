#include "workflow/action/steps.h"

#include "base/phrase.h"
#include "base/text.h"
#include "render/report/day_words.h"
#include "store/amendments.h"
#include "store/journal.h"
#include "workflow/action/baseline.h"
#include "workflow/action/evidence.h"
#include "workflow/action/journal.h"
#include "workflow/run/dating.h"

typedef struct {
    const Run *run;
    const ActionStep *step;
    const AllActions *all;
    const ActionState *state; /* NULL for a new action */
    const Panel *panel;
    ObservationSet *attempts;
    Check check;
} Stepping;

static const char *only_subject(const Action *action, const ObservationSet *attempts,
                                Check *check) {
    const char *found = NULL;
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        const char *subject =
            observation_set_subject_conditions(attempts, attempt->subject_conditions)->subject_id;
        if (!action_concerns(action, attempts, attempt))
            continue;
        if (found && !text_equal(found, subject)) {
            check_report(check, RULE_USAGE, NULL,
                         "These questions were judged for several subjects, such as %s and %s.\n"
                         "Say whose site changes, with " NAME_FIELD_AS("subject", "ID") ".",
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
        if (action_concerns(&for_client, attempts, observation_set_get(attempts, i)))
            return client_id;
    return only_subject(action, attempts, check);
}

/* 0 when none of them is known. */
static Micros last_observed(const ObservationSet *attempts, TextList ids) {
    Micros last = 0;
    FOR_EACH (id, ids) {
        const ObservationEntry *attempt = observation_set_find(attempts, *id);
        last = attempt ? MAX(last, attempt->observed_at) : last;
    }
    return last;
}

/* A time that was typed stands. Otherwise the step follows the answers that it rests on. */
static Moment step_time(const Stepping *stepping, const Action *action) {
    enum { MILLISECOND = 1000 };
    if (stepping->step->at.text)
        return stepping->step->at;
    Micros earliest = last_observed(stepping->attempts, action->before_ids);
    if (stepping->step->to != ACTION_PLANNED)
        earliest += MILLISECOND;
    if (stepping->step->to == ACTION_CLOSED)
        earliest = MAX(earliest, last_observed(stepping->attempts, action->retest_ids));
    return dating_not_before(earliest, "action", stepping->all->job, stepping->check.arena);
}

static bool is_taken(const AllActions *all, const char *id) {
    FOR_EACH (state, all->states)
        if (text_equal(state->action.id, id) || text_equal(state->ref, id))
            return true;
    return false;
}

/* It is past the highest number, since a gap may be the id of an action in a missing cycle. */
static const char *next_id(const AllActions *all, Arena *arena) {
    guint64 last = all->states.count;
    FOR_EACH (state, all->states) {
        guint64 number = 0;
        if (state->action.id[0] == 'a' &&
            g_ascii_string_to_unsigned(state->action.id + 1, 10, 0, G_MAXINT32, &number, NULL))
            last = MAX(last, number);
    }
    for (;;) {
        const char *id = arena_printf(arena, "a%" G_GUINT64_FORMAT, ++last);
        if (!is_taken(all, id))
            return id;
    }
}

/* Failed attempts are among them: a failed retest stays on the record. */
static TextList find_retests(const Action *action, const ObservationSet *attempts, Arena *arena) {
    TextList ids = {0};
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        if (attempt->observed_at > action->implemented_at.at &&
            action_concerns(action, attempts, attempt))
            *LIST_ADD(arena, ids) = attempt->id;
    }
    return ids;
}

/* Answers that were imported, or left out of an audit's sample, are a baseline once reviewed. */
static bool check_some_reviewed(Stepping *stepping, const Action *action) {
    const ActionStep *step = stepping->step;
    Arena *arena = stepping->check.arena;
    Action trial = *action;
    trial.subject_id = action->subject_id ? action->subject_id : step->client_id;
    trial.created_at = step->at;
    AwaitingAnswers awaiting = baseline_awaiting(&trial, step->open_run, arena);
    trial.subject_id = action->subject_id;
    if (!awaiting.count || step->observation_ids.count ||
        baseline_choose(&trial, stepping->attempts, step->at, stepping->check.now, arena).count)
        return true;
    return check_report(&stepping->check, RULE_ACTION_BASELINE, NULL,
                        "Only reviewed answers can be a baseline, and there is none: %s.\n"
                        "Review them on the workbench's Review page, or in a spreadsheet from %s. "
                        "Then plan the action again.",
                        awaiting_describe(awaiting, "to these questions", arena),
                        awaiting_name_review(awaiting, arena));
}

static void warn_of_baseline(const Stepping *stepping, const Action *action) {
    const ActionStep *step = stepping->step;
    Arena *arena = stepping->check.arena;
    Problems *problems = stepping->check.problems;
    AwaitingAnswers awaiting = baseline_awaiting(action, step->open_run, arena);
    Baseline baseline = baseline_assess(action, stepping->attempts, arena);
    const char *again = step->is_dry_run
                            ? "Then plan the action."
                            : "A baseline is fixed, so then plan the action again, and close this "
                              "one as abandoned.";
    if (baseline.cautions)
        problems_add(problems, RULE_BASELINE_WEAK, NOWHERE, "%s\nFor a better one, %s. %s",
                     baseline.cautions,
                     awaiting.count ? "review this cycle's answers"
                                    : "ask its questions again before the change",
                     again);
    if (awaiting.count && !step->observation_ids.count)
        problems_add(problems, RULE_REVIEW_AWAITED, NOWHERE,
                     "%s, and the baseline takes only reviewed answers.\n"
                     "Review them on the workbench's Review page, or in a spreadsheet from %s. %s",
                     awaiting_describe(awaiting, "to these questions", arena),
                     awaiting_name_review(awaiting, arena), again);
}

static bool plan(Stepping *stepping, Action *action) {
    const ActionStep *step = stepping->step;
    Check *check = &stepping->check;
    if (step->id && is_taken(stepping->all, step->id))
        return problems_add(check->problems, RULE_DUPLICATE_ID, AT_FIELD("id"),
                            "There is already an action %s.\nChoose another id, or give none.",
                            QUOTE(step->id));
    stepping->attempts =
        action_evidence_load_for((EvidenceSources){stepping->run, stepping->panel, step->journals},
                                 step->observation_ids, stepping->all->job);
    if (!stepping->attempts)
        return false;
    *action = (Action){.id = step->id ? step->id : next_id(stepping->all, check->arena),
                       .panel_version = stepping->panel->version,
                       .subject_id = step->subject_id,
                       .prompt_ids = text_list_distinct(step->prompt_ids, check->arena),
                       .url = step->url,
                       .proposed_change = step->change};
    check->place = AT_FIELD("prompts");
    FOR_EACH (id, action->prompt_ids)
        panel_check_prompt(stepping->panel, *id, RULE_ACTION_REFERENCE, NULL, check);
    check->place = NOWHERE;
    if (check->errors || !check_some_reviewed(stepping, action))
        return false;
    if (!action->subject_id)
        action->subject_id = choose_subject(action, stepping->attempts, step->client_id, check);
    action->before_ids =
        step->observation_ids.count
            ? step->observation_ids
            : baseline_choose(action, stepping->attempts, step->at, check->now, check->arena);
    action->created_at = step_time(stepping, action);
    return !check->errors;
}

static EvidenceSources sources_of(const Stepping *stepping) {
    return (EvidenceSources){stepping->run, stepping->panel, stepping->step->journals};
}

/* Later cycles are looked in only when the run and those before it have no retest. */
static TextList seek_retests(Stepping *stepping, const Action *action) {
    TextList found = find_retests(action, stepping->attempts, stepping->check.arena);
    if (found.count || !history_after(stepping->all->history))
        return found;
    observation_set_free(stepping->attempts);
    stepping->attempts = action_evidence_load(sources_of(stepping), true, stepping->all->job);
    return stepping->attempts ? find_retests(action, stepping->attempts, stepping->check.arena)
                              : found;
}

static bool refuse_early_retest(Stepping *stepping, const Action *action) {
    Check *check = &stepping->check;
    Micros live = action->implemented_at.at;
    const char *day = day_words_with_year(live, check->arena),
               *clock = arena_strndup(check->arena,
                                      moment_from(live, check->arena).text + strlen("2026-09-10T"),
                                      strlen("10:00"));
    return check_report(
        check, RULE_ACTION_LIFECYCLE, NULL,
        "There is nothing to retest yet: the action's questions have no answer "
        "since the change went live, on %s at %s UTC.\n"
        "%s If that date is a slip, mend it with " NAME_OPERATION_ON(
            "action.amend", "%s") ". Name any other journal that has the answers "
                                  "with " NAME_FIELD("observations") ".",
        day, clock,
        text_equal(action->panel_version, stepping->run->panel->version)
            ? PHRASE("Ask them again in the next cycle, review the answers, and then "
                     "retest.")
            : PHRASE("Answers to revised questions do not count, so ask them again in "
                     "the action's own cycle, review the answers, and then retest."),
        stepping->state->ref);
}

static bool add_retests(Stepping *stepping, Action *action) {
    Check *check = &stepping->check;
    const char *ref = stepping->state->ref;
    if (!action->implemented_at.text)
        return check_report(check, RULE_ACTION_LIFECYCLE, NULL,
                            "The action %s has not been implemented.\n"
                            "Record the change first, with " NAME_OPERATION("action.implement") ".",
                            QUOTE(ref));
    TextList chosen = stepping->step->observation_ids;
    TextList found = chosen.count ? chosen : seek_retests(stepping, action);
    action->retest_ids = text_list_union(action->retest_ids, found, check->arena);
    if (!stepping->attempts)
        return false;
    AwaitingAnswers awaiting = retest_awaiting(action, stepping->step->open_run, check->arena);
    if (awaiting.count && !chosen.count)
        check_report(check, found.count ? RULE_REVIEW_AWAITED : RULE_ACTION_LIFECYCLE, NULL,
                     "%s, and a retest takes only reviewed answers.\n"
                     "Review them on the workbench's Review page, or in a spreadsheet from %s. "
                     "Then retest again.",
                     awaiting_describe(awaiting, "since the change", check->arena),
                     awaiting_name_review(awaiting, check->arena));
    return found.count || (!awaiting.count && refuse_early_retest(stepping, action));
}

static bool may_follow(Stepping *stepping) {
    const ActionState *state = stepping->state;
    ActionStatus from = state->action.status;
    if (from != ACTION_CLOSED && from <= stepping->step->to)
        return true;
    return check_report(
        &stepping->check, RULE_ACTION_LIFECYCLE, from == ACTION_CLOSED ? "/id" : "/status",
        "The action %s is already %s, in the cycle %s.\nMend a slip in it with " NAME_OPERATION_ON(
            "action.amend", "%s") ". For further work, add a new action.",
        QUOTE(state->ref), ACTION_STATUS_NAMES[from],
        QUOTE(state->copies.items[state->leading].cycle_name), state->ref);
}

/* Otherwise the step would be recorded, and the correction would still win. */
static bool respects_corrections(Stepping *stepping, const Action *action) {
    Action corrected = action_state_correct(stepping->state, action, stepping->check.arena);
    const char *field = corrected.implemented_at.at != action->implemented_at.at ? "at" : "patches";
    return action_equal(action, &corrected) ||
           problems_add(stepping->check.problems, RULE_ACTION_LIFECYCLE, AT_FIELD(field),
                        "This goes against a correction of the action %s.\n"
                        "Change it again with " NAME_OPERATION_ON("action.amend", "%s") ".",
                        QUOTE(stepping->state->ref), stepping->state->ref);
}

static bool advance(Stepping *stepping, Action *action) {
    const ActionStep *step = stepping->step;
    Check *check = &stepping->check;
    stepping->state = all_actions_find(stepping->all, step->id);
    if (!stepping->state || !may_follow(stepping))
        return false;
    *action = stepping->state->action;
    action->status = step->to;
    stepping->panel = all_actions_panel(stepping->all, stepping->state);
    TextList named = text_list_union(action_named_observations(action, check->arena),
                                     step->observation_ids, check->arena);
    stepping->attempts = action_evidence_load_for(sources_of(stepping), named, stepping->all->job);
    if (!stepping->attempts)
        return false;
    if (step->to == ACTION_RETESTED)
        return add_retests(stepping, action);
    if (step->to == ACTION_CLOSED && !action->retest_ids.count &&
        step->outcome != DECIDED_ABANDONED)
        return check_report(
            check, RULE_ACTION_LIFECYCLE, "/retestObservationIds",
            "The action %s has no retest.\nRecord each step in turn: implement, retest, "
            "close. Only " NAME_FIELD_AS("outcome", "abandoned") " closes it early.",
            QUOTE(stepping->state->ref));
    if (step->to == ACTION_CLOSED) {
        action->decision = ARENA_NEW(check->arena, Decision, 1);
        *action->decision = (Decision){step->outcome, step->note, step_time(stepping, action)};
        return true;
    }
    action->patch_refs = text_list_union(action->patch_refs, step->patch_refs, check->arena);
    /* A further patch leaves the date as it was. */
    if (step->at.text || !action->implemented_at.text)
        action->implemented_at = step_time(stepping, action);
    return respects_corrections(stepping, action);
}

static bool catch_up(const Stepping *stepping, size_t cycle) {
    const ActionCopy *copy = stepping->state ? action_state_copy_in(stepping->state, cycle) : NULL;
    ActionCorrection missed;
    return !copy || !action_change_missed(stepping->state, copy, &missed) ||
           (action_change_try(stepping->all, copy, &missed) &&
            action_change_commit(stepping->all, copy, &missed));
}

/* The journal is read again under its own lock, which is all that an earlier release takes. */
static bool append(const Stepping *stepping, const Action *action, size_t cycle) {
    const Run *run = stepping->all->runs.items[cycle];
    const Job *job = &(Job){stepping->check.problems, .threads = 1};
    const char *path = run_path(run, RUN_ACTIONS);
    g_autoptr(Journal) journal =
        catch_up(stepping, cycle) ? journal_lock(path, job->problems) : NULL;
    g_autoptr(RecordInput) held = journal ? record_input_open_journal(path, job->problems) : NULL;
    g_autoptr(RecordInput) line = record_input_new(NULL);
    g_autoptr(ActionLog) log = action_log_new();
    return action_journal_read(log, held, run->panel, NULL, job) &&
           record_input_add_record(line, &ACTION_SHAPE, action, 0, job->problems) &&
           action_journal_read(log, line, run->panel, NULL, job) &&
           journal_append(journal, line->lines, job->problems);
}

/* The latest cycle goes first, because of two copies that went equally far the later one leads. */
static bool record(const Stepping *stepping, const Action *action) {
    const AllActions *all = stepping->all;
    size_t latest = all->runs.count - 1;
    while (!all_actions_fits(all, action, latest))
        latest--;
    return append(stepping, action, latest) &&
           (latest == all->position || !all_actions_fits(all, action, all->position) ||
            append(stepping, action, all->position));
}

bool action_take_step(const Run *run, const ActionStep *step, ChangedAction *changed, Arena *arena,
                      const Job *job) {
    g_autoptr(AllActions) all = all_actions_lock(run, job);
    if (!all)
        return false;
    Stepping stepping = {run, step, all, .panel = run->panel,
                         .check = {job->problems, .arena = arena, .now = job->now}};
    Action action;
    bool taken = (step->to == ACTION_PLANNED ? plan : advance)(&stepping, &action) &&
                 action_change_check(&action, stepping.panel, stepping.attempts, "at", job) &&
                 (step->is_dry_run || record(&stepping, &action));
    if (taken) {
        *changed =
            (ChangedAction){*(Action *)shape_copy(&ACTION_SHAPE, &action, arena),
                            arena_strdup(arena, stepping.state ? stepping.state->ref : action.id)};
        if (step->to == ACTION_PLANNED && !step->is_baseline_accepted)
            warn_of_baseline(&stepping, &action);
        action_warn_of_future(&action, changed->ref, job);
    }
    observation_set_free(stepping.attempts);
    return taken;
}
