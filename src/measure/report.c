#include "measure/report.h"

#include <string.h>

/* The numerators and denominators of coverage. */
typedef struct {
    const Panel *panel;
    uint32_t *segment_sizes;
    const Prompt **segment_examples;
    const ReportRow **last_seen_in; /* for each question */
} Coverage;

static Coverage coverage_new(const Panel *panel, Arena *arena) {
    Coverage coverage = {panel, ARENA_NEW(arena, uint32_t, panel->segment_count),
                         ARENA_NEW(arena, const Prompt *, panel->segment_count),
                         ARENA_NEW(arena, const ReportRow *, panel->prompts.count)};
    FOR_EACH (prompt, panel->prompts) {
        coverage.segment_sizes[prompt->segment]++;
        coverage.segment_examples[prompt->segment] = prompt;
    }
    return coverage;
}

static uint32_t questions_that_fit(const Coverage *coverage, const RowKey *key) {
    if (key->prompt)
        return coverage->segment_sizes[key->prompt->segment];
    uint32_t count = 0;
    for (uint32_t segment = 0; segment < coverage->panel->segment_count; segment++) {
        const Prompt *example = coverage->segment_examples[segment];
        if (prompt_is_control(example) == key->setting->control &&
            strcmp(example->subject_kind, key->setting->subject_kind) == 0)
            count += coverage->segment_sizes[segment];
    }
    return count;
}

static void tally_row(ReportRow *row, Coverage *coverage) {
    Rate *covered = &row->tally.rates[METRIC_COVERAGE];
    covered->of = questions_that_fit(coverage, &row->group.key);
    FOR_EACH (item, row->group.attempts) {
        const Attempt *attempt = *item;
        tally_add(&row->tally, attempt);
        if (attempt->status == STATUS_VALID && coverage->last_seen_in[attempt->prompt] != row) {
            coverage->last_seen_in[attempt->prompt] = row;
            covered->count++;
        }
    }
}

static ReportRows make_rows(const Report *report, Grain grain, Coverage *coverage) {
    Groups groups = group_attempts(report->attempts, grain, report->arena);
    ReportRows rows = {ARENA_NEW(report->arena, ReportRow, groups.count), groups.count};
    for (size_t i = 0; i < rows.count; i++) {
        rows.items[i].group = groups.items[i];
        tally_row(&rows.items[i], coverage);
    }
    return rows;
}

Report *report_new(const Attempts *attempts) {
    Report *report = g_new(Report, 1);
    *report =
        (Report){attempts_panel(attempts), attempts, period_of(attempts), .arena = arena_new()};
    Coverage coverage = coverage_new(report->panel, report->arena);
    report->summary = make_rows(report, BY_SETTING, &coverage);
    report->groups = make_rows(report, BY_SEGMENT, &coverage);
    report->daily = make_rows(report, BY_DAY, &coverage);
    FOR_EACH (row, report->summary) {
        report->totals.attempts += row->tally.attempts;
        report->totals.valid += row->tally.valid;
        report->totals.errors += row->tally.errors;
        report->totals.unavailable += row->tally.unavailable;
    }
    return report;
}

void report_free(Report *report) {
    if (report)
        arena_free(report->arena);
    g_free(report);
}
