#include "measure/cycle_summary.h"

#include "measure/answers.h"

#include <stdlib.h>

static int compare_first_attempts(const void *left, const void *right) {
    return ORDER(((const ReportRow *)left)->group.attempts.items[0]->subject_conditions,
                 ((const ReportRow *)right)->group.attempts.items[0]->subject_conditions);
}

CycleSummary *cycle_summary_of(const Report *report, Arena *arena) {
    const RunContext *run_context = observation_set_run_context(report->attempts);
    CycleSummary *summary = ARENA_NEW(arena, CycleSummary, 1);
    *summary = (CycleSummary){
        report->panel,
        run_context->basis,
        {report->totals, run_context->pending, .provisional = run_context->provisional}};
    summary->whole.sources_unknown = answers_count_sources_unknown(report->attempts);
    summary->whole.undrawn = run_context->undrawn;
    summary->whole.is_audited = run_context->basis == BASIS_AUDITED;
    if (report->period.first) {
        summary->whole.first = report->period.first->observed_at;
        summary->whole.last = report->period.last->observed_at;
    }
    FOR_EACH (row, report->summary)
        *LIST_ADD(arena, summary->rows) = *row;
    if (summary->rows.count)
        qsort(summary->rows.items, summary->rows.count, sizeof(ReportRow), compare_first_attempts);
    return summary;
}
