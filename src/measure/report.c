#include "measure/report.h"

#include "base/side_thread.h"

#include <stdlib.h>
#include <string.h>

/* A row's attempts lie far apart in memory, so each is prefetched this many steps ahead. */
enum { AHEAD = 8 };

/* What is needed to count a row question by question. */
typedef struct {
    const Panel *panel;
    uint32_t *segment_sizes;
    const Prompt **segment_examples;
    Tally *tallies;     /* for each question of the panel; all zero between rows */
    uint32_t *sessions; /* the same, for QuestionCounts.sessions */
    uint32_t *asked;    /* the questions of the row in hand */
    Rate *rates;        /* scratch, as long as `asked` */
} Questions;

static Questions questions_new(const Panel *panel, Arena *arena) {
    size_t count = panel->prompts.count;
    Questions questions = {panel,
                           ARENA_NEW(arena, uint32_t, panel->segment_count),
                           ARENA_NEW(arena, const Prompt *, panel->segment_count),
                           ARENA_NEW(arena, Tally, count),
                           ARENA_NEW(arena, uint32_t, count),
                           ARENA_NEW(arena, uint32_t, count),
                           ARENA_NEW(arena, Rate, count)};
    FOR_EACH (prompt, panel->prompts) {
        questions.segment_sizes[prompt->segment]++;
        questions.segment_examples[prompt->segment] = prompt;
    }
    return questions;
}

static uint32_t questions_that_fit(const Questions *questions, const RowKey *key) {
    if (key->prompt)
        return questions->segment_sizes[key->prompt->segment];
    uint32_t count = 0;
    for (uint32_t segment = 0; segment < questions->panel->segment_count; segment++) {
        const Prompt *example = questions->segment_examples[segment];
        if (prompt_is_control(example) == key->subject_conditions->control &&
            strcmp(example->subject_kind, key->subject_conditions->subject_kind) == 0)
            count += questions->segment_sizes[segment];
    }
    return count;
}

static int compare_positions(const void *a, const void *b) {
    return (int)(*(const uint32_t *)a - *(const uint32_t *)b);
}

/* Sums are taken in the panel's order, so that the order of the journal cannot change the
 * rounding. */
static const Spread *measure_spreads(const Questions *questions, size_t count, Arena *arena) {
    qsort(questions->asked, count, sizeof *questions->asked, compare_positions);
    Spread *spreads = ARENA_NEW(arena, Spread, METRICS);
    for (Metric metric = 0; metric < METRICS; metric++) {
        for (size_t i = 0; i < count; i++)
            questions->rates[i] = questions->tallies[questions->asked[i]].rates[metric];
        spreads[metric] = spread_of(questions->rates, count);
    }
    return spreads;
}

/* Summed over answers, these tell one set of sessions from another, whatever their order. */
static uint32_t scatter(uint32_t session) {
    uint32_t mixed = (session + 1) * 0x9E3779B1U;
    return (mixed ^ mixed >> 15) * 0x85EBCA77U;
}

static void keep_questions(ReportRow *row, const Questions *questions, size_t count, Arena *arena) {
    row->questions.items = ARENA_NEW(arena, QuestionCounts, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t prompt = questions->asked[i];
        if (!questions->tallies[prompt].valid)
            continue;
        QuestionCounts *kept = &row->questions.items[row->questions.count++];
        *kept = (QuestionCounts){prompt, questions->sessions[prompt]};
        for (size_t metric = 0; metric < MAIN_METRIC_COUNT; metric++)
            kept->rates[metric] = questions->tallies[prompt].rates[MAIN_METRICS[metric]];
    }
}

static ReportRow make_row(const Group *group, const Questions *questions, Arena *arena) {
    ReportRow row = {*group};
    size_t count = 0;
    FOR_EACH (attempt, group->attempts) {
        if (attempt + AHEAD < group->attempts.items + group->attempts.count)
            __builtin_prefetch(attempt[AHEAD]);
        Tally *tally = &questions->tallies[(*attempt)->prompt];
        if (!tally->attempts)
            questions->asked[count++] = (*attempt)->prompt;
        tally_add(tally, *attempt);
        if ((*attempt)->status == STATUS_VALID)
            questions->sessions[(*attempt)->prompt] += scatter((*attempt)->session);
    }
    if (group->key.grain != BY_DAY)
        row.spreads = measure_spreads(questions, count, arena);
    if (group->key.grain == BY_SUBJECT_CONDITIONS)
        keep_questions(&row, questions, count, arena);
    Rate *covered = &row.tally.rates[METRIC_COVERAGE];
    covered->of = questions_that_fit(questions, &group->key);
    for (size_t i = 0; i < count; i++) {
        Tally *tally = &questions->tallies[questions->asked[i]];
        covered->count += tally->valid > 0;
        tally_merge(&row.tally, tally);
        *tally = (Tally){0};
        questions->sessions[questions->asked[i]] = 0;
    }
    return row;
}

static ReportRows make_rows(const Report *report, Grain grain, Arena *arena) {
    Questions questions = questions_new(report->panel, arena);
    Groups groups = group_attempts(report->attempts, grain, arena);
    ReportRows rows = {ARENA_NEW(arena, ReportRow, groups.count), groups.count};
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] = make_row(&groups.items[i], &questions, arena);
    return rows;
}

static void *make_daily_rows(void *context) {
    Report *report = context;
    report->daily = make_rows(report, BY_DAY, report->daily_arena);
    return NULL;
}

Report *report_new(const ObservationSet *attempts) {
    Report *report = g_new(Report, 1);
    *report = (Report){observation_set_panel(attempts), attempts, period_of(attempts),
                       .arena = arena_new(), arena_new()};
    SideThread daily =
        side_thread_start(make_daily_rows, report, observation_set_count(attempts) >= REPORT_LARGE);
    report->summary = make_rows(report, BY_SUBJECT_CONDITIONS, report->arena);
    report->groups = make_rows(report, BY_SEGMENT, report->arena);
    side_thread_finish(daily);
    FOR_EACH (row, report->summary) {
        report->totals.attempts += row->tally.attempts;
        report->totals.valid += row->tally.valid;
        report->totals.errors += row->tally.errors;
        report->totals.unavailable += row->tally.unavailable;
    }
    return report;
}

void report_free(Report *report) {
    if (!report)
        return;
    arena_free(report->arena);
    arena_free(report->daily_arena);
    g_free(report);
}
