/* One pooled count in each of some cycles, from their summaries. A point continues the one before
 * only where both rest on the same conditions and about as many answers, so that an engine that
 * fell silent is a break in the line and not a movement. Histories live in their arena. */
#pragma once

#include "measure/scope.h"
#include "measure/trend.h"

typedef struct {
    size_t cycle;
    Rate rate;
    bool continues;
} HistoryPoint;

/* By cycle. A cycle in which it was not measured has no point. */
typedef LIST_OF(HistoryPoint) RateHistory;

/* The answers to one question that mention a subject, in the cycles that ask it alike. */
RateHistory mention_history_of(TrendCycles cycles, Scope scope, const Prompt *prompt,
                               const char *subject_id, Arena *arena);
/* The answers that cite a source, out of those whose sources are known. */
RateHistory source_history_of(TrendCycles cycles, Scope scope, SourceKind kind, const char *name,
                              Arena *arena);
