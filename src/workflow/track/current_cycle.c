#include "workflow/track/current_cycle.h"

#include "base/text.h"
#include "measure/progress.h"
#include "model/plan_size.h"
#include "workflow/collect/runner.h"
#include "workflow/setup/planning.h"
#include "workflow/track/alerts.h"
#include "workflow/track/judge_cycle.h"

enum { FAILING_PAUSE_HOURS_MAX = 6 };

/* What a plan still lacks, without what is given up. */
typedef struct {
    int64_t due;       /* for an engine, now */
    int32_t later_day; /* the next on which an engine has work, or INT32_MAX */
    int64_t by_hand;
    int64_t later;        /* for an engine */
    Micros failing_since; /* of the engine with work due that failed last, or 0 */
} Remainder;

static void add_due(Pass *pass, Remainder *left, PlannedList samples, const Captures *captures) {
    FOR_EACH (sample, samples) {
        if (!engines_owner(pass->open_run->settings->engines, sample->surface)) {
            left->by_hand++;
        } else if (!session_is_given_up(captures_session_attempts(
                       captures, sample->prompt->id, sample->surface, sample->session_number))) {
            TrackedEngine *engine = track_state_engine(pass->state, sample->surface, pass->arena);
            left->failing_since = MAX(left->failing_since, engine->failing_since.at);
            left->due++;
        }
    }
}

static Remainder remainder_of(Pass *pass, const Plan *plan, const Captures *captures) {
    g_autoptr(Arena) arena = arena_new();
    Progress progress = progress_of(plan, pass->open_run->panel, captures, pass_today(pass), arena);
    Remainder left = {.later_day = INT32_MAX};
    add_due(pass, &left, progress.due, captures);
    add_due(pass, &left, progress.retries, captures);
    FOR_EACH (sample, progress.later) {
        if (engines_owner(pass->open_run->settings->engines, sample->surface)) {
            left.later_day = MIN(left.later_day, sample->day);
            left.later++;
        } else {
            left.by_hand++;
        }
    }
    return left;
}

bool current_cycle_meets_cap(Pass *pass, int64_t unanswered) {
    const MonthlyUse *use = pass->outcome->monthly_use;
    if (monthly_use_left(use))
        return false;
    /* A schedule would else mail the same warning every hour. */
    bool is_known = pass->options.only_due && pass->state->waits_for == WAITS_FOR_CAP;
    if (!is_known && !problems_has_rule(pass->job.problems, RULE_CAP_REACHED))
        monthly_use_warn_of_cap(use, pass->job.problems);
    alerts_note_cap(pass, unanswered);
    pass_wait(pass, WAITS_FOR_CAP,
              calendar_span_of(CADENCE_MONTHLY, pass_today(pass)).end * MICROS_A_DAY);
    return true;
}

/* The longer an engine has failed, the longer it is left alone. */
static Micros next_probe(const Pass *pass, Micros failing_since) {
    int64_t hours = (pass->job.now - failing_since) / MICROS_AN_HOUR / 2;
    return pass_hours_later(pass, CLAMP(hours, 1, FAILING_PAUSE_HOURS_MAX));
}

/* False when nothing is left. A cycle with no plan is never complete before its time. */
static bool wait_for_remainder(Pass *pass, Remainder left) {
    if (left.due && current_cycle_meets_cap(pass, left.due))
        return true;
    if (left.failing_since)
        pass_wait(pass, WAITS_FOR_ENGINE, next_probe(pass, left.failing_since));
    else if (left.due)
        pass_wait(pass, WAITS_FOR_NEXT_PASS,
                  pass->options.dry_run ? pass->job.now : pass_hours_later(pass, 1));
    else if (left.later_day != INT32_MAX)
        pass_wait(pass, WAITS_FOR_LATER_DAY, left.later_day * MICROS_A_DAY);
    else if (left.by_hand || !pass->open_run->settings->plan)
        pass_wait(pass, WAITS_FOR_HAND, INT64_MAX);
    else
        return false;
    return true;
}

/* The plan that fits, or NULL: where the run has none, and after a problem. */
static const Plan *fit_plan(Pass *pass) {
    const Settings *settings = pass->open_run->settings;
    if (!settings->plan)
        return NULL;
    Plan *plan = ARENA_NEW(pass->arena, Plan, 1);
    *plan = *settings->plan;
    if (!calendar_fit_plan(pass->span, plan, pass->arena))
        return settings->plan;
    if (!pass->outcome->started)
        PASS_SAY(pass, "%s the plan to %s from %s, so that it ends in time.",
                 pass->options.dry_run ? "Would set" : "Set", COUNTED((size_t)plan->days, "day"),
                 plan->start);
    if (pass->options.dry_run)
        return plan;
    PlanChange change = {.days = plan->days, .start = plan->start};
    return planning_save(pass->open_run, &change) ? pass->open_run->settings->plan : NULL;
}

/* After a collection was refused: the engines that cannot be asked, as for want of a key. */
static void note_unready_engines(Pass *pass, Keys *keys) {
    FOR_EACH (engine, pass->open_run->settings->engines) {
        g_autoptr(Problems) found = problems_new();
        Service service;
        if (!service_prepare(&service, engine, pass->open_run->panel, keys, found))
            alerts_note_failing(pass, engine,
                                message_word(problems_get(found, 0)->what, NULL, pass->arena));
    }
}

static void take_account(Pass *pass, const Workload *workload) {
    const EngineTally *tally = &workload->tally;
    if (!tally->requests)
        return;
    pass->outcome->requests += (int64_t)tally->requests;
    pass->outcome->answered += (int64_t)tally->answered;
    PASS_SAY(pass, "%s", workload_account(workload, pass->arena).items[0]);
    if (tally->stopped && tally->outages)
        alerts_note_failing(pass, workload->service.engine, tally->reason);
    else if (tally->answered)
        alerts_note_working(pass, workload->service.engine);
}

/* NULL after a problem, and when another collector is at work, which is no problem here. */
static Collection *begin_collection(Pass *pass, Keys *keys) {
    bool busy = false;
    Collection *collection = collection_try_begin(pass->open_run, (Selection){0}, keys, &busy);
    if (busy)
        pass_wait(pass, WAITS_FOR_OTHER_PROCESS, pass_hours_later(pass, 1));
    else if (!collection)
        note_unready_engines(pass, keys);
    return collection;
}

/* False when the engines could not be asked, or their answers not filed. */
static bool ask_engines(Pass *pass) {
    g_autoptr(Keys) keys = keys_load_private(pass->options.keys_file, pass->job.problems);
    g_autoptr(Collection) collection = keys ? begin_collection(pass, keys) : NULL;
    if (!collection)
        return false;
    bool filed = runner_run(pass->open_run, collection, &ERRAND_COLLECT, &RUNNER_DEFAULTS);
    pass->job.now = time_now();
    FOR_EACH (workload, collection->workloads)
        take_account(pass, workload);
    pass->outcome->monthly_use = request_budget_use(collection->budget, pass->arena);
    if (filed)
        collection_warn_of_given_up(pass->open_run, (Selection){0});
    return filed && pass->outcome->monthly_use && !job_is_stopped(&pass->job);
}

static void foresee_requests(Pass *pass, Remainder left) {
    pass->outcome->requests = MIN(left.due, monthly_use_left(pass->outcome->monthly_use));
    if (pass->outcome->requests)
        PASS_SAY(pass, "Would send %s, and within the cap any retries and follow-ups.",
                 COUNTED((size_t)pass->outcome->requests, "request"));
}

bool current_cycle_collect(Pass *pass) {
    OpenRun *open_run = pass->open_run;
    const Plan *plan = fit_plan(pass);
    if (open_run->settings->plan &&
        !(plan && plan_check_size(plan, open_run->panel, RULE_LIMIT, pass->job.problems)))
        return false;
    Remainder left = remainder_of(pass, plan, open_run->captures);
    if (pass->options.dry_run) {
        foresee_requests(pass, left);
    } else if (left.due && monthly_use_left(pass->outcome->monthly_use)) {
        if (!ask_engines(pass))
            return false;
        left = remainder_of(pass, open_run->settings->plan, open_run->captures);
    }
    judge_cycle(pass, track_state_find_cycle(pass->state, history_latest(pass->history)->id),
                open_run, left.due + left.later);
    if (job_is_stopped(&pass->job))
        return false;
    alerts_note_models(pass);
    return !wait_for_remainder(pass, left);
}

void current_cycle_foresee(Pass *pass) {
    const Plan *old = pass->open_run->settings->plan;
    Plan plan = old ? *old : (Plan){0};
    plan.start = arena_strdup(pass->arena, DAY_TEXT(pass_today(pass)));
    calendar_fit_plan(pass->span, &plan, pass->arena);
    Captures *none = captures_new(pass->open_run->panel);
    Remainder left = remainder_of(pass, old ? &plan : NULL, none);
    captures_free(none);
    foresee_requests(pass, left);
    judge_cycle_foresee(pass, pass->open_run, pass->outcome->requests);
    wait_for_remainder(pass, left);
}
