#include "measure/cycle_summary.h"

#include "measure/answers.h"

#include <stdlib.h>

static int compare_questions(const void *left, const void *right) {
    return ORDER((*(const ObservationEntry *const *)left)->prompt,
                 (*(const ObservationEntry *const *)right)->prompt);
}

static SummaryRow count_questions(const ReportRow *row, Arena *arena) {
    SummaryRow counted = {*row};
    g_autoptr(GPtrArray) valid = g_ptr_array_new();
    FOR_EACH (attempt, row->group.attempts)
        if ((*attempt)->status == STATUS_VALID)
            g_ptr_array_add(valid, (void *)*attempt);
    g_ptr_array_sort(valid, compare_questions);
    QuestionCounts *question = NULL;
    for (guint i = 0; i < valid->len; i++) {
        const ObservationEntry *attempt = valid->pdata[i];
        if (!question || question->prompt != attempt->prompt) {
            question = LIST_ADD(arena, counted.questions);
            question->prompt = attempt->prompt;
        }
        for (size_t metric = 0; metric < MAIN_METRIC_COUNT; metric++)
            rate_add(&question->rates[metric], attempt_rate(attempt, MAIN_METRICS[metric]));
    }
    return counted;
}

static int compare_first_attempts(const void *left, const void *right) {
    return ORDER(((const SummaryRow *)left)->row.group.attempts.items[0]->subject_conditions,
                 ((const SummaryRow *)right)->row.group.attempts.items[0]->subject_conditions);
}

CycleSummary *cycle_summary_of(const Report *report, Arena *arena) {
    const RunContext *run_context = observation_set_run_context(report->attempts);
    CycleSummary *summary = ARENA_NEW(arena, CycleSummary, 1);
    *summary =
        (CycleSummary){report->panel, run_context->basis, {report->totals, run_context->pending}};
    summary->whole.sources_unknown = answers_count_sources_unknown(report->attempts);
    if (report->period.first) {
        summary->whole.first = report->period.first->observed_at;
        summary->whole.last = report->period.last->observed_at;
    }
    FOR_EACH (row, report->summary)
        *LIST_ADD(arena, summary->rows) = count_questions(row, arena);
    if (summary->rows.count)
        qsort(summary->rows.items, summary->rows.count, sizeof(SummaryRow), compare_first_attempts);
    return summary;
}
