#include "workflow/import/cycle_plan.h"

#include "base/json/tree.h"
#include "base/text.h"
#include "workflow/import/import_panel.h"
#include "workflow/import/rereading.h"
#include "workflow/import/row_capture.h"
#include "workflow/run/open_run.h"

enum { CYCLES_MAX = 1500 };

/* What matters of a cycle that the client has. */
typedef struct {
    Micros began;
    const char *period; /* that it was imported for, or NULL */
} HeldCycle;

typedef struct {
    PastAnswers *answers;
    const History *history;
    HeldCycle *held;
    GHashTable *rows; /* by id */
    ImportResult *result;
    Arena *arena;
    const Job *job;
} Planner;

static void note_filed(const Planner *planner, const char *id) {
    PastRow *row = id ? g_hash_table_lookup(planner->rows, id) : NULL;
    if (!row || row->is_filed)
        return;
    row->is_filed = true;
    planner->result->already_filed++;
}

/* A capture that was voided stays so. */
static bool note_voided(const Planner *planner, const Run *run) {
    g_autoptr(Arena) arena = arena_new();
    Amendments amendments = {0};
    if (!amendments_load(run->dir, &amendments, arena, planner->job))
        return false;
    FOR_EACH (amendment, amendments) {
        g_autoptr(json_t) old = json_loads(amendment->old_record, JSON_ALLOW_NUL, NULL);
        note_filed(planner, json_text_at(old, "source.requestId"));
    }
    return true;
}

static bool note_period(const OpenRun *open_run, HeldCycle *held, Arena *arena) {
    if (!captures_count(open_run->captures))
        return true;
    const Capture *first =
        open_run_read_capture(open_run, captures_get(open_run->captures, 0), arena);
    if (first && first->provider && text_equal(first->source.adapter, IMPORT_ADAPTER)) {
        g_autoptr(json_t) provider = json_loads(first->provider, 0, NULL);
        held->period = arena_strdup(arena, json_text_at(provider, "cycle"));
    }
    return first != NULL;
}

static bool survey_cycle(const Planner *planner, Cycle *cycle, HeldCycle *held) {
    const Run *run = history_open(planner->history, cycle, planner->job->problems);
    g_autoptr(OpenRun) open_run = run ? open_run_new(run, planner->job) : NULL;
    if (!open_run)
        return false;
    held->began = open_run_began(open_run);
    Micros last = held->began;
    for (size_t i = 0; i < captures_count(open_run->captures); i++)
        last = MAX(last, captures_get(open_run->captures, i)->observed_at);
    FOR_EACH (row, past_rows(planner->answers))
        if (row->at > held->began - MICROS_A_SECOND && row->at < last + MICROS_A_SECOND &&
            captures_find_request(open_run->captures, (Supplier){IMPORT_ADAPTER, row->id}))
            note_filed(planner, row->id);
    return note_voided(planner, run) && note_period(open_run, held, planner->arena);
}

static CycleLength choose_length(const Planner *planner) {
    CycleLength length = CYCLE_MONTH;
    for (size_t i = 0; i < planner->history->cycles.count; i++) {
        const char *period = planner->held[i].period;
        if (period)
            length = strchr(period, 'W')                  ? CYCLE_WEEK
                     : strlen(period) > strlen("2026-03") ? CYCLE_DAY
                                                          : CYCLE_MONTH;
    }
    return planner->answers->request->cycle ? *planner->answers->request->cycle : length;
}

static const char *period_of(int32_t day, CycleLength length, Arena *arena) {
    static const char *const FORMATS[] = {"%Y-%m", "%G-W%V", "%Y-%m-%d"};
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc((gint64)day * 86400);
    return arena_take(arena, g_date_time_format(date, FORMATS[length]));
}

/* Keeps only the rows that are yet to be filed, and groups them. */
static bool group_rows(const Planner *planner, CyclePlan *plan) {
    PastRows rows = past_rows(planner->answers);
    CycleLength length = choose_length(planner);
    PlannedCycle *cycle = NULL;
    const char *period = NULL;
    size_t kept = 0;
    FOR_EACH (row, rows) {
        if (row->is_filed)
            continue;
        if (!kept || time_day(row->at) != time_day(rows.items[kept - 1].at))
            period = period_of(time_day(row->at), length, planner->arena);
        if (!cycle || !text_equal(cycle->period, period)) {
            cycle = LIST_ADD(planner->arena, plan->cycles);
            *cycle = (PlannedCycle){period, {rows.items + kept}};
        }
        cycle->rows.count++;
        row->question->is_needed = true;
        planner->result->failed += row->is_failure;
        rows.items[kept++] = *row;
    }
    planner->result->filed = (int64_t)kept;
    return plan->cycles.count <= CYCLES_MAX ||
           problems_add(planner->job->problems, RULE_LIMIT, AT_FIELD("cycle"),
                        "The rows fall in %s, and an import fills at most 1,500.\n"
                        "Check their dates, or choose a longer " NAME_FIELD("cycle") ".",
                        COUNTED(plan->cycles.count, "cycle"));
}

static bool asks_all(const Panel *panel, PastRows rows) {
    FOR_EACH (row, rows)
        if (!panel_find_alike(panel, row->question->prompt))
            return false;
    return true;
}

/* A run's panel is frozen, so a period whose rows ask something new gets a second cycle. One that
 * goes before another takes that one's panel where it can, so that the two compare. */
static void place_cycle(const Planner *planner, PlannedCycle *cycle, const Panel *panel) {
    Cycles cycles = planner->history->cycles;
    for (size_t i = 0; i < cycles.count; i++) {
        if (planner->held[i].began <= cycle->rows.items[0].at)
            cycle->position = i + 1;
        if (text_equal(planner->held[i].period, cycle->period) &&
            asks_all(cycles.items[i].run->panel, cycle->rows))
            cycle->run = cycles.items[i].run;
    }
    const Run *next = cycle->position < cycles.count ? cycles.items[cycle->position].run : NULL;
    cycle->panel = cycle->run                                   ? cycle->run->panel
                   : next && asks_all(next->panel, cycle->rows) ? next->panel
                                                                : panel;
    g_autofree char *wanted =
        g_build_filename(planner->answers->request->client_dir, cycle->period, NULL);
    cycle->dir = arena_take(planner->arena,
                            cycle->run ? g_strdup(cycle->run->dir) : fs_free_path(wanted, ""));
    *LIST_ADD(planner->arena, planner->result->cycles) =
        (FilledCycle){cycle->dir, !cycle->run, (int64_t)cycle->rows.count};
}

CyclePlan *cycle_plan_make(PastAnswers *answers, const History *history, ImportResult *result,
                           Arena *arena, const Job *job) {
    g_autoptr(GHashTable) rows = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (row, past_rows(answers))
        g_hash_table_insert(rows, row->id, row);
    HeldCycle *held = ARENA_NEW(arena, HeldCycle, history->cycles.count);
    Planner planner = {answers, history, held, rows, result, arena, job};
    for (size_t i = 0; i < history->cycles.count; i++)
        if (!survey_cycle(&planner, &history->cycles.items[i], &held[i]))
            return NULL;
    if (!rereading_check(answers, rows, history, job))
        return NULL;
    g_autoptr(CyclePlan) plan = g_new0(CyclePlan, 1);
    plan->roster = import_roster(answers->request, history, job->problems);
    if (!plan->roster || !group_rows(&planner, plan))
        return NULL;
    if (!plan->cycles.count)
        return g_steal_pointer(&plan);
    const Panel *panel =
        import_panel(answers, history, plan->roster, &plan->new_panel, result, arena, job);
    if (!panel)
        return NULL;
    if (!plan->roster->subjects.count) {
        roster_free(plan->roster);
        plan->roster = roster_of_panel(panel);
    }
    import_note_everyday(plan->roster, history, panel, job->problems);
    result->panel_version = arena_strdup(arena, panel->version);
    FOR_EACH (cycle, plan->cycles)
        place_cycle(&planner, cycle, panel);
    return g_steal_pointer(&plan);
}

void cycle_plan_free(CyclePlan *plan) {
    roster_free(plan->roster);
    panel_free(plan->new_panel);
    g_free(plan);
}
