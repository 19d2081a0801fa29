/* What is kept of a cycle's citations once its journals are closed: eight bytes for each answer
 * whose sources are known, and eight for each site and page that it cites. A source is known only
 * by a hash, so the counts can be asked for a source but cannot list any. */
#pragma once

#include "measure/citations.h"
#include "measure/report.h"

typedef struct {
    uint32_t row; /* a position among the summary's rows, for the answer's conditions */
    uint32_t prompt;
} SourcedAnswer;

typedef struct {
    LIST_OF(SourcedAnswer) answers;
    LIST_OF(uint64_t) citings; /* a source's hash, and below it a position in `answers` */
} SourceCounts;

/* `rows` are those of the cycle's summary, while they have attempts. The result lives in `arena`.
 */
SourceCounts source_counts_of(const Citations *citations, ReportRows rows, Arena *arena);
/* A flag for each of `counts->answers`: whether it cites the source. */
const bool *source_counts_find(const SourceCounts *counts, SourceKind kind, const char *name,
                               Arena *arena);
