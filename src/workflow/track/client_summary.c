#include "workflow/track/client_summary.h"

#include "base/text.h"
#include "render/brief/parts.h"
#include "workflow/review/audit.h"
#include "workflow/review/review.h"
#include "workflow/run/given_up.h"
#include "workflow/setup/next_step.h"

#include <math.h>

/* An engine with this many attempts and no answer is failing. */
enum { FAILING_ATTEMPTS = 3 };

static const char *const METRIC_NAMES[] = {[MAIN_MENTION] = "mention",
                                           [MAIN_RECOMMENDATION] = "recommendation",
                                           [MAIN_CITATION] = "citation",
                                           NULL};
static const Member POINT_MEMBERS[] = {
    MEMBER(SummaryPoint, cycle, "cycle", &TALLY_SHAPE, "a position"),
    MEMBER(SummaryPoint, rate, "rate", &NUMBER_OR_NULL_SHAPE, "a share"),
    MEMBER(SummaryPoint, is_joined, "joined", &BOOL_SHAPE, "true or false"),
};
static const Shape POINT = {OBJECT_OF(SummaryPoint, POINT_MEMBERS)};
static const Member FIGURES_MEMBERS[] = {
    MEMBER(SummaryFigures, metric, "metric", CHOICE_OF(METRIC_NAMES), "a metric"),
    MEMBER(SummaryFigures, rate, "rate", &NUMBER_OR_NULL_SHAPE, "a share"),
    MEMBER(SummaryFigures, count, "count", &TALLY_SHAPE, "a count"),
    MEMBER(SummaryFigures, answers, "answers", &TALLY_SHAPE, "a count"),
    MEMBER(SummaryFigures, place, "place", &TALLY_SHAPE, "a place"),
    MEMBER(SummaryFigures, brands, "brands", &TALLY_SHAPE, "a count"),
    MEMBER(SummaryFigures, is_tied, "tied", &BOOL_SHAPE, "true or false"),
    MEMBER(SummaryFigures, change, "change", &NUMBER_OR_NULL_SHAPE, "a difference of shares"),
    MEMBER(SummaryFigures, is_notable, "notable", &BOOL_SHAPE, "true or false"),
    MEMBER(SummaryFigures, is_provisional, "provisional", &BOOL_SHAPE, "true or false"),
    MEMBER(SummaryFigures, last_answer, "lastAnswer", &TIME_SHAPE, "a time"),
    MEMBER(SummaryFigures, points, "points", LIST_SHAPE_OF(&POINT), "a list"),
    MEMBER(SummaryFigures, only, "only", &TEXTS_SHAPE, "a list"),
};
static const Shape FIGURES = {OBJECT_OF(SummaryFigures, FIGURES_MEMBERS), .nullable = true};
static const Member DAY_MEMBERS[] = {
    MEMBER(SummaryDay, day, "day", &TALLY_SHAPE, "a day's number"),
    MEMBER(SummaryDay, by_hand, "byHand", &TALLY_SHAPE, "a count"),
    MEMBER(SummaryDay, by_engine, "byEngine", &TALLY_SHAPE, "a count"),
};
static const Shape DAY = {OBJECT_OF(SummaryDay, DAY_MEMBERS)};
static const Member RETRY_MEMBERS[] = {
    MEMBER(SummaryRetry, surface, "surface", &TEXT_SHAPE, "a surface"),
    MEMBER(SummaryRetry, questions, "questions", &TALLY_SHAPE, "a count"),
    MEMBER(SummaryRetry, prompt_id, "promptId", &TEXT_SHAPE, "an id"),
    MEMBER(SummaryRetry, question, "question", &TEXT_SHAPE, "its words"),
    MEMBER(SummaryRetry, session, "session", &TALLY_SHAPE, "a number"),
    MEMBER(SummaryRetry, is_by_engine, "byEngine", &BOOL_SHAPE, "true or false"),
};
static const Shape RETRY = {OBJECT_OF(SummaryRetry, RETRY_MEMBERS)};
static const Member MEMBERS[] = {
    MEMBER(ClientSummary, stamp, "stamp", &TEXT_SHAPE, "a stamp"),
    MEMBER(ClientSummary, fault, "fault", &TEXT_OR_NULL_SHAPE, "a sentence"),
    MEMBER(ClientSummary, latest, "latest", &TALLY_SHAPE, "a position"),
    MEMBER(ClientSummary, lacks_brand, "lacksBrand", &BOOL_SHAPE, "true or false"),
    MEMBER(ClientSummary, lacks_plan, "lacksPlan", &BOOL_SHAPE, "true or false"),
    MEMBER(ClientSummary, untried, "untried", LIST_SHAPE_OF(&DAY), "a list"),
    MEMBER(ClientSummary, failing, "failing", &TEXTS_SHAPE, "a list"),
    MEMBER(ClientSummary, retries, "retries", LIST_SHAPE_OF(&RETRY), "a list"),
    MEMBER(ClientSummary, answered, "answered", &TALLY_SHAPE, "a position"),
    MEMBER(ClientSummary, pending, "pending", &TALLY_SHAPE, "a count"),
    MEMBER(ClientSummary, drawn_pending, "drawnPending", &TALLY_SHAPE, "a count"),
    MEMBER(ClientSummary, retests, "retests", &TALLY_SHAPE, "a count"),
    MEMBER(ClientSummary, figures, "figures", &FIGURES, "the figures"),
};
const Shape CLIENT_SUMMARY_SHAPE = {OBJECT_OF(ClientSummary, MEMBERS)};

static void add_untried(ClientSummary *summary, PlannedList attempts, Engines engines,
                        Arena *arena) {
    FOR_EACH (planned, attempts) {
        size_t days = summary->untried.count;
        SummaryDay *day = days && summary->untried.items[days - 1].day == planned->day
                              ? &summary->untried.items[days - 1]
                              : LIST_ADD(arena, summary->untried);
        day->day = planned->day;
        *(engines_owner(engines, planned->surface) ? &day->by_engine : &day->by_hand) += 1;
    }
}

static bool is_failing(const OpenRun *open_run, const char *surface) {
    size_t attempts = 0, answers = 0;
    const CaptureEntry *last = NULL;
    for (size_t i = 0; i < captures_count(open_run->captures); i++) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (!text_equal(entry->surface, surface))
            continue;
        last = entry;
        attempts++;
        answers += outcome_status(entry->outcome) == STATUS_VALID;
    }
    return (attempts >= FAILING_ATTEMPTS && !answers) ||
           (last && last->is_outage && engines_owner(open_run->settings->engines, surface));
}

static void add_failing(ClientSummary *summary, const OpenRun *open_run, Arena *arena) {
    TextList surfaces = {0};
    for (uint32_t i = 0; i < captures_conditions_count(open_run->captures); i++)
        *LIST_ADD(arena, surfaces) = captures_conditions(open_run->captures, i)->surface;
    surfaces = text_list_distinct(surfaces, arena);
    FOR_EACH (surface, surfaces)
        if (is_failing(open_run, *surface))
            *LIST_ADD(arena, summary->failing) = arena_strdup(arena, *surface);
}

static void add_work(ClientSummary *summary, const OpenRun *open_run, Arena *arena) {
    g_autoptr(Arena) scratch = arena_new();
    Progress progress = next_step_progress(open_run, scratch);
    NextKind next = next_step_of(open_run, &progress).kind;
    summary->lacks_brand = next == NEXT_SUBJECT;
    summary->lacks_plan = next == NEXT_PLAN;
    add_untried(summary, progress.due, open_run->settings->engines, arena);
    add_untried(summary, progress.later, open_run->settings->engines, arena);
    add_failing(summary, open_run, arena);
}

static bool has_answer(const OpenRun *open_run) {
    return review_count_pending(open_run) || period_of(open_run->attempts).last;
}

/* Goes back from the latest cycle to one with an answer. It passes over one that cannot be read. */
static bool find_answered(ClientSummary *summary, const History *history, Arena *arena,
                          const Job *job) {
    for (int64_t i = summary->latest; i >= 0 && job_may_go_on(job); i--) {
        const Cycle *cycle = &history->cycles.items[i];
        g_autoptr(Run) run =
            cycle->missing || cycle->archived ? NULL : run_open(cycle->dir, job->problems);
        g_autoptr(OpenRun) open_run = run ? open_run_new(run, job) : NULL;
        if (open_run && i == summary->latest)
            add_work(summary, open_run, arena);
        if (open_run && has_answer(open_run)) {
            summary->answered = i;
            return true;
        }
    }
    return false;
}

static int64_t count_retests(const Results *results) {
    const ObservationEntry *last = results->report->period.last;
    int64_t count = 0;
    FOR_EACH (movement, results->action_movements)
        count += movement->action->status == ACTION_IMPLEMENTED && last &&
                 movement->action->implemented_at.at < last->observed_at;
    return count;
}

static void add_points(SummaryFigures *figures, const Standing *standing, Arena *arena) {
    const OverallLine *line = overall_lines_find(standing->lines, standing->subject);
    LIST_SET_EMPTY(arena, figures->points);
    bool follows_shown = false;
    for (size_t i = 0; line && i < line->points.count; i++) {
        const OverallPoint *point = &line->points.items[i];
        MeanRate rate = point->rates[figures->metric];
        bool is_shown = rate.questions >= THIN_QUESTIONS;
        if (is_shown)
            *LIST_ADD(arena, figures->points) = (SummaryPoint){
                (int64_t)point->cycle, rate.rate, follows_shown && point->join == JOIN_CONTINUED};
        follows_shown = is_shown;
    }
}

static void add_change_and_place(SummaryFigures *figures, const Standing *standing) {
    const Leaderboard *board = &standing->overall.whole.leaderboards[figures->metric];
    figures->place = board->client ? board->client->place : 0;
    figures->brands = (int64_t)board->brands.count;
    figures->is_tied = board->tied > 0;
    const Change *change =
        standing->shift ? &standing->shift->figures.changes[figures->metric] : NULL;
    if (change && change->questions >= THIN_QUESTIONS) {
        figures->change = change->change;
        figures->is_notable = change_is_notable(*change);
    }
}

static SummaryFigures *figures_of(const Results *results, const Standing *standing, Arena *arena) {
    MainMetric metric = headline_metric(standing);
    MeanRate rate = standing->overall.whole.rates[metric];
    const RunContext *counted = observation_set_run_context(results->report->attempts);
    SummaryFigures *figures = ARENA_NEW(arena, SummaryFigures, 1);
    *figures = (SummaryFigures){
        metric,
        NAN,
        rate.counts.count,
        rate.counts.of,
        .change = NAN,
        .is_provisional = counted->basis == BASIS_SUGGESTED || counted->provisional,
        .last_answer = moment_from(results->report->period.last->observed_at, arena)};
    if (standing->is_enough && rate.questions >= THIN_QUESTIONS) {
        figures->rate = rate.rate;
        add_change_and_place(figures, standing);
    }
    add_points(figures, standing, arena);
    LIST_SET_EMPTY(arena, figures->only);
    if (standing_leaves_out(standing))
        FOR_EACH (surface, standing->overall.surfaces.counted)
            *LIST_ADD(arena, figures->only) = arena_strdup(arena, *surface);
    return figures;
}

/* One failed attempt for each question that the engine has not answered. */
static PlannedList find_unanswered(const EngineStanding *engine, const Panel *panel,
                                   const OpenRun *open_run, PlannedList failed, Arena *arena) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (prompt, engine->figures.prompts)
        g_hash_table_add(seen, (char *)panel->prompts.items[*prompt].id);
    bool is_by_engine = engines_owner(open_run->settings->engines, engine->surface) != NULL;
    PlannedList found = {0};
    FOR_EACH (attempt, failed)
        if (text_equal(attempt->surface, engine->surface) && !prompt_is_control(attempt->prompt) &&
            !(is_by_engine && session_is_given_up(planned_attempts(open_run, attempt))) &&
            g_hash_table_add(seen, (char *)attempt->prompt->id))
            *LIST_ADD(arena, found) = *attempt;
    return found;
}

static void add_retries(ClientSummary *summary, const Standing *standing, const LentResults *lent,
                        Arena *arena) {
    g_autoptr(Arena) scratch = arena_new();
    const OpenRun *open_run = lent->open_run;
    PlannedList failed =
        progress_of(open_run->settings->plan, open_run->panel, open_run->captures, 0, scratch)
            .retries;
    size_t best = 0;
    FOR_EACH (engine, standing->engines)
        if (grid_compare_keys(engine->subject, standing->subject) == 0)
            best = MAX(best, engine->figures.prompts.count);
    size_t enough = grid_questions_needed(best);
    FOR_EACH (engine, standing->engines) {
        if (!engine->is_thin || grid_compare_keys(engine->subject, standing->subject) != 0)
            continue;
        size_t lacking = enough - engine->figures.prompts.count;
        PlannedList found =
            find_unanswered(engine, lent->owner->results.report->panel, open_run, failed, scratch);
        if (found.count && found.count >= lacking)
            *LIST_ADD(arena, summary->retries) =
                (SummaryRetry){arena_strdup(arena, engine->surface),
                               (int64_t)lacking,
                               arena_strdup(arena, found.items->prompt->id),
                               arena_strdup(arena, found.items->prompt->text),
                               found.items->session_number,
                               engines_owner(open_run->settings->engines, engine->surface) != NULL};
    }
}

static void add_results(ClientSummary *summary, const LentResults *lent, Arena *arena) {
    const Results *results = &lent->owner->results;
    summary->pending = (int64_t)observation_set_run_context(results->report->attempts)->provisional;
    summary->drawn_pending = (int64_t)audit_count_pending(lent->open_run);
    summary->retests = count_retests(results);
    g_autoptr(Arena) scratch = arena_new();
    Standing standing = standing_of(results, (Scope){0}, scratch);
    if (!standing.subject || standing.stands_in)
        return;
    summary->figures = figures_of(results, &standing, arena);
    if (summary->answered == summary->latest)
        add_retries(summary, &standing, lent, arena);
}

static const char *first_error(const Problems *problems, Arena *arena) {
    for (size_t i = 0; i < problems_count(problems); i++) {
        const Problem *problem = problems_get(problems, i);
        if (rule_gravity(problem->rule) != GRAVITY_WARNING)
            return message_word(problem->what, NULL, arena);
    }
    return NULL;
}

ptrdiff_t client_summary_latest(const History *history) {
    ptrdiff_t latest = (ptrdiff_t)history->cycles.count - 1;
    while (latest >= 0 &&
           (history->cycles.items[latest].missing || history->cycles.items[latest].archived))
        latest--;
    return latest;
}

ClientSummary *client_summary_build(const History *history, ResultsCache *results, Arena *arena,
                                    const Job *job) {
    g_autoptr(Problems) problems = problems_new();
    Job own = job_with_problems(job, problems);
    ClientSummary *summary = ARENA_NEW(arena, ClientSummary, 1);
    summary->latest = summary->answered = client_summary_latest(history);
    LIST_SET_EMPTY(arena, summary->untried);
    LIST_SET_EMPTY(arena, summary->failing);
    LIST_SET_EMPTY(arena, summary->retries);
    if (find_answered(summary, history, arena, &own)) {
        g_autofree char *dir = fs_real_path(history->cycles.items[summary->answered].dir);
        g_autoptr(LentResults) lent = results_cache_borrow(results, dir, NULL, &own);
        if (lent)
            add_results(summary, lent, arena);
    }
    summary->fault = first_error(problems, arena);
    return job_may_go_on(job) ? summary : NULL;
}
