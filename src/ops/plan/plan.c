#include "ops/plan/plan.h"

#include "measure/ranges.h"
#include "model/plan_size.h"
#include "ops/input.h"
#include "workflow/setup/planning.h"

#include <math.h>

typedef struct {
    PlanChange change;
    int64_t seed;
    bool list;
    double percent;
    int is_falling;
    double correlation;
} Input;

static const char *const DIRECTIONS[] = {"up", "down", NULL};
static const Shape PERCENT = {SHAPE_NUMBER, .most = 100}, SHARE = {SHAPE_NUMBER, .most = 1};

#define FIELD(...) MEMBER(Input, __VA_ARGS__, .optional = true)
static const Member FIELDS[] = {
    FIELD(change.surfaces, "surfaces", &TEXTS_SHAPE,
          "where to ask (default: chatgpt_search, perplexity, google_ai_mode and "
          "google_ai_overviews)",
          .label = "Where to ask"),
    FIELD(change.sessions, "sessions", COUNT_FROM(1, PLAN_SESSIONS_MAX),
          "independent repeats of each question (default: 3)"),
    FIELD(change.days, "days", COUNT_FROM(1, PLAN_DAYS_MAX),
          "days to spread them over (default: 6)"),
    FIELD(change.start, "start", &TEXT_SHAPE,
          "the first day, like 2026-09-10 (default: today, in UTC)", .label = "First day"),
    FIELD(seed, "seed", COUNT_FROM(0, INT32_MAX), "fixes the order (default: 1)"),
    FIELD(list, "list", &BOOL_SHAPE, "show every attempt"),
    FIELD(percent, "baseline", &PERCENT,
          "the rate that you expect today, to size the change (default: 10)"),
    FIELD(is_falling, "direction", CHOICE_OF(DIRECTIONS), "of that change (default: up)"),
    FIELD(correlation, "icc", &SHARE,
          "how alike two sessions of one question are, from 0 to 1 (default: 0.55)",
          .label = "Correlation"),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};
/* The correlation is a measured median: see docs/reference/statistics.md. */
static const Input DEFAULTS = {.percent = 10, .correlation = 0.55};

static const Member DESIGN_MEMBERS[] = {
    MEMBER(DesignReach, questions, "questions", &TALLY_SHAPE, "its questions"),
    MEMBER(DesignReach, sessions, "sessions", &TALLY_SHAPE, "its sessions of each"),
    MEMBER(DesignReach, change, "change", &NUMBER_OR_NULL_SHAPE,
           "the smallest change that it can show"),
    MEMBER(DesignReach, spread, "spread", &NUMBER_OR_NULL_SHAPE,
           "the same, where all questions move a little"),
    MEMBER(DesignReach, concentrated, "concentrated", &NUMBER_OR_NULL_SHAPE,
           "the same, where a few move a lot"),
};
static const Shape DESIGN = {OBJECT_OF(DesignReach, DESIGN_MEMBERS)};
static const Member DETECTABLE_MEMBERS[] = {
    MEMBER(Detectable, baseline, "baseline", &SHARE, "the rate that was assumed"),
    MEMBER(Detectable, correlation, "icc", &SHARE, "the correlation that was assumed"),
    MEMBER(Detectable, is_falling, "direction", CHOICE_OF(DIRECTIONS), "the way of the change"),
    MEMBER(Detectable, designs, "designs", LIST_SHAPE_OF(&DESIGN),
           "this plan, then with twice the sessions and twice the questions"),
};
static const Shape DETECTABLE = {OBJECT_OF(Detectable, DETECTABLE_MEMBERS)};
static const Member ATTEMPT_MEMBERS[] = {
    MEMBER(ListedAttempt, day, "day", &TEXT_SHAPE, "when to ask"),
    MEMBER(ListedAttempt, surface, "surface", &TEXT_SHAPE, "where to ask"),
    MEMBER(ListedAttempt, prompt_id, "promptId", &TEXT_SHAPE, "what to ask", .label = "Question"),
    MEMBER(ListedAttempt, session_number, "sessionNumber", &COUNT_SHAPE, "which repeat it is",
           .label = "Session"),
};
static const Shape ATTEMPT = {OBJECT_OF(ListedAttempt, ATTEMPT_MEMBERS)};
static const Member MEMBERS[] = {
    MEMBER(PlanResult, plan, "plan", &PLAN_OR_NULL_SHAPE, "the plan's settings"),
    MEMBER(PlanResult, listed, "attempts", LIST_SHAPE_OF(&ATTEMPT), "every attempt, in order",
           .optional = true),
    MEMBER(PlanResult, planned, "planned", &TALLY_SHAPE, "the attempts at questions"),
    MEMBER(PlanResult, planned_controls, "plannedControls", &TALLY_SHAPE,
           "the attempts at identity controls"),
    MEMBER(PlanResult, detectable, "detectable", &DETECTABLE, "what size of change it can show"),
};
static const Shape RESULT = {OBJECT_OF(PlanResult, MEMBERS)};

static bool save_if_changed(OpCall *call, const Input *input) {
    PlanChange change = input->change;
    change.seed = op_given(call, "seed") ? &input->seed : NULL;
    bool changes =
        change.surfaces.count || change.sessions || change.days || change.start || change.seed;
    return (!changes && call->open_run->settings->plan) || planning_save(call->open_run, &change);
}

static void add_design(Detectable *detectable, const char *name, size_t questions, int64_t sessions,
                       Arena *arena) {
    Design design = {(uint32_t)questions, (uint32_t)sessions, detectable->baseline,
                     detectable->correlation, detectable->is_falling};
    double spread = design_can_show(design, CHANGE_SPREAD);
    double concentrated = design_can_show(design, CHANGE_CONCENTRATED);
    double larger = isnan(spread) || isnan(concentrated) ? NAN : fmax(spread, concentrated);
    *LIST_ADD(arena, detectable->designs) =
        (DesignReach){name, (int64_t)questions, sessions, larger, spread, concentrated};
}

static void list_attempts(OpCall *call, PlanResult *result) {
    result->attempts = plan_lay_out(result->plan, call->panel, call->arena);
    FOR_EACH (planned, result->attempts)
        *LIST_ADD(call->arena, result->listed) =
            (ListedAttempt){arena_strdup(call->arena, DAY_TEXT(planned->day)), planned->surface,
                            planned->prompt->id, planned->session_number};
}

static bool run(OpCall *call, const void *given, void *filled) {
    const Input *input = given;
    PlanResult *result = filled;
    if (!save_if_changed(call, input) ||
        !plan_check_size(call->open_run->settings->plan, call->panel, RULE_LIMIT, call->problems))
        return false;
    const Plan *plan = result->plan = call->open_run->settings->plan;
    FOR_EACH (prompt, call->panel->prompts)
        result->controls += prompt_is_control(prompt);
    size_t questions = result->questions = call->panel->prompts.count - result->controls;
    int64_t each = (int64_t)plan->surfaces.count * plan->sessions;
    result->planned = (int64_t)questions * each;
    result->planned_controls = (int64_t)result->controls * each;

    result->detectable = (Detectable){input->percent / 100, input->correlation, input->is_falling};
    add_design(&result->detectable, "This plan", questions, plan->sessions, call->arena);
    add_design(&result->detectable, "Twice the sessions", questions, plan->sessions * 2,
               call->arena);
    add_design(&result->detectable, "Twice the questions", questions * 2, plan->sessions,
               call->arena);
    if (input->list)
        list_attempts(call, result);
    return true;
}

const Operation OPERATION_PLAN = {
    "plan",
    "Lay out what to ask, where and when",
    "Questions × surfaces × independent sessions, spread over days in a seeded order. Run again, "
    "it shows the plan, or changes what you name and keeps every capture. It also says what size "
    "of change the plan can show.",
    .input = &INPUT,
    .defaults = &DEFAULTS,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .run = run,
};
