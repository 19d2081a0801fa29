#include "workflow/action/baseline.h"

#include "base/shell_word.h"
#include "base/text.h"
#include "model/baseline_limits.h"

bool action_concerns(const Action *action, const ObservationSet *attempts,
                     const ObservationEntry *attempt) {
    const char *subject =
        observation_set_subject_conditions(attempts, attempt->subject_conditions)->subject_id;
    return (!action->subject_id || text_equal(subject, action->subject_id)) &&
           text_list_has(action->prompt_ids, observation_set_prompt(attempts, attempt)->id);
}

static TextList find_until(const Action *action, const ObservationSet *attempts, Micros until,
                           Arena *arena) {
    TextList ids = {0};
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        if (attempt->status == STATUS_VALID && attempt->observed_at <= until &&
            action_concerns(action, attempts, attempt))
            *LIST_ADD(arena, ids) = attempt->id;
    }
    return ids;
}

/* A fast clock or a wrong zone is mostly off by hours. An answer dated later still would leave no
 * room for a retest, so it is taken only where there is no other. */
TextList baseline_choose(const Action *action, const ObservationSet *attempts, Moment planned,
                         Micros now, Arena *arena) {
    TextList ids =
        find_until(action, attempts, planned.text ? planned.at : now + MICROS_A_DAY, arena);
    return ids.count || planned.text ? ids : find_until(action, attempts, INT64_MAX, arena);
}

#define NO_ANSWER INT64_MIN

enum { QUOTED_MAX = 3 };

static const char *quote_questions(TextList ids, const Panel *panel, Arena *arena) {
    TextList quoted = {0};
    for (size_t i = 0; i < MIN(ids.count, QUOTED_MAX); i++) {
        const Prompt *prompt = panel_find_prompt(panel, ids.items[i]);
        *LIST_ADD(arena, quoted) = arena_strdup(arena, QUOTE(prompt ? prompt->text : ids.items[i]));
    }
    const char *list = arena_take(arena, text_list_join(quoted, ", "));
    return ids.count > QUOTED_MAX ? arena_printf(arena, "%s and %s", list,
                                                 COUNTED(ids.count - QUOTED_MAX, "more question"))
                                  : list;
}

/* Age goes by each question's latest answer, since a baseline also holds every earlier cycle. */
static void caution_by_question(TextList *cautions, const Action *action, const Panel *panel,
                                const Micros *latest, Arena *arena) {
    TextList old = {0}, lacking = {0};
    Micros newest = NO_ANSWER;
    int32_t planned = time_day(action->created_at.at);
    FOR_EACH (id, action->prompt_ids) {
        const Prompt *prompt = panel_find_prompt(panel, *id);
        Micros at = prompt ? latest[prompt - panel->prompts.items] : NO_ANSWER;
        if (at == NO_ANSWER) {
            *LIST_ADD(arena, lacking) = *id;
        } else if (planned - time_day(at) > BASELINE_DAYS_MAX) {
            *LIST_ADD(arena, old) = *id;
            newest = MAX(newest, at);
        }
    }
    if (lacking.count)
        *LIST_ADD(arena, *cautions) = arena_printf(
            arena, TR("The baseline has no answer to %s, so no change can be seen there."),
            quote_questions(lacking, panel, arena));
    if (!old.count)
        return;
    const char *day = arena_strdup(arena, DAY_TEXT(time_day(newest)));
    const char *age = arena_strdup(arena, NUMBER((size_t)(planned - time_day(newest))));
    const char *sentence =
        old.count + lacking.count < action->prompt_ids.count
            ? arena_printf(arena,
                           TR("The baseline is old: its latest answer to %s is from %s, %s days "
                              "before the plan."),
                           quote_questions(old, panel, arena), day, age)
            : arena_printf(
                  arena,
                  TR("The baseline is old: its latest answer is from %s, %s days before the plan."),
                  day, age);
    *LIST_ADD(arena, *cautions) = sentence;
    *LIST_ADD(arena, *cautions) =
        arena_printf(arena, TR("Past %d days, an engine's own drift can pass for the change."),
                     BASELINE_DAYS_MAX);
}

Baseline baseline_assess(const Action *action, const ObservationSet *attempts, Arena *arena) {
    const Panel *panel = observation_set_panel(attempts);
    Baseline baseline = {.first = INT64_MAX, .last = NO_ANSWER};
    Micros *latest = ARENA_NEW(arena, Micros, panel->prompts.count);
    for (size_t i = 0; i < panel->prompts.count; i++)
        latest[i] = NO_ANSWER;
    FOR_EACH (id, action->before_ids) {
        const ObservationEntry *attempt = observation_set_find(attempts, *id);
        if (!attempt || attempt->status != STATUS_VALID)
            continue;
        baseline.answers++;
        baseline.first = MIN(baseline.first, attempt->observed_at);
        baseline.last = MAX(baseline.last, attempt->observed_at);
        latest[attempt->prompt] = MAX(latest[attempt->prompt], attempt->observed_at);
    }
    if (!baseline.answers)
        return baseline;
    TextList cautions = {0};
    if (baseline.answers < BASELINE_ANSWERS_MIN)
        *LIST_ADD(arena, cautions) = arena_printf(
            arena, TR("The baseline is small: %s. With fewer than %d, chance hides most changes."),
            TR_COUNT(baseline.answers, "%s answer", "%s answers"), BASELINE_ANSWERS_MIN);
    caution_by_question(&cautions, action, panel, latest, arena);
    if (cautions.count)
        baseline.cautions = arena_take(arena, text_list_join(cautions, " "));
    return baseline;
}

static AwaitingAnswers awaiting_for(const Action *action, const OpenRun *open_run, Arena *arena) {
    return open_run && text_equal(action->panel_version, open_run->panel->version)
               ? awaiting_answers(open_run, action->prompt_ids, action->subject_id, arena)
               : (AwaitingAnswers){0};
}

AwaitingAnswers baseline_awaiting(const Action *action, const OpenRun *open_run, Arena *arena) {
    return awaiting_between(awaiting_for(action, open_run, arena), INT64_MIN,
                            action->created_at.text ? action->created_at.at : INT64_MAX, arena);
}

AwaitingAnswers retest_awaiting(const Action *action, const OpenRun *open_run, Arena *arena) {
    return awaiting_between(awaiting_for(action, open_run, arena),
                            action->implemented_at.text ? action->implemented_at.at : INT64_MAX,
                            INT64_MAX, arena);
}

const char *awaiting_describe(AwaitingAnswers answers, const char *which, Arena *arena) {
    return arena_printf(arena, "%s %s %s review in this cycle", COUNTED(answers.count, "answer"),
                        which, answers.count == 1 ? "awaits" : "await");
}

const char *awaiting_name_review(AwaitingAnswers answers, Arena *arena) {
    TextList words = awaiting_questions(answers, arena);
    FOR_EACH (word, words)
        *word = shell_word_of(*word, arena);
    return arena_printf(arena, NAME_OPERATION_ON("review.export", "%s"),
                        arena_take(arena, text_list_join(words, " ")));
}
