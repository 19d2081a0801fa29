#include "workflow/report/follow_sources.h"

bool follow_sources(const Periods *periods, Results *results) {
    for (size_t i = 0; i < results->cycles.count; i++) {
        const PeriodEntry *entry = &periods->list.items[i];
        bool is_latest = i + 1 == results->cycles.count;
        /* Of the earlier cycles, only the one just before is ever without its cache. */
        if (!entry->cached && !is_latest && !results->earlier_citations) {
            results->earlier_citations = loaded_period_citations(entry->loaded, results->client_id);
            if (!results->earlier_citations)
                return false;
        }
        CycleSummary *summary = ARENA_NEW(periods->arena, CycleSummary, 1);
        *summary = *results->cycles.items[i].summary;
        summary->sources = entry->cached ? entry->cached->summary.sources
                                         : source_counts_of(is_latest ? results->citations
                                                                      : results->earlier_citations,
                                                            summary->rows, periods->arena);
        results->cycles.items[i].summary = summary;
    }
    return true;
}
