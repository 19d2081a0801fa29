/* Rates over all of an audit's answers: the frozen suggestions, corrected by the reviews of those
 * that were drawn. Reviews outside the draw are not random, and take no part. */
#pragma once

#include "measure/report.h"

typedef struct {
    Rate suggested; /* among all the row's answers */
    Agreement agreement;
    ObservationEntries agreed[2]
                             [2]; /* its reviews, by the machine's label and then the reviewer's */
    Estimate estimate;            /* for these answers */
    Range widened;                /* for questions like these */
} CorrectedRate;

typedef struct {
    RowKey key;
    ObservationEntries reviewed; /* the drawn ones, as the journal has them */
    CorrectedRate rates[MAIN_METRIC_COUNT];
} CorrectedRow;

typedef LIST_OF(CorrectedRow) CorrectedRows;

typedef struct {
    int64_t draw;
    Micros drawn_at;
    size_t answers;
    size_t drawn;
    size_t later; /* answers filed since the draw, which no estimate covers */
    CorrectedRows summary;
    CorrectedRows groups;
} Corrected;

/* `frozen` rows count suggestions. `reviews` has an entry for each of their attempts, by position:
 * its review where it was drawn, else NULL. The result lives in `arena`. */
CorrectedRows corrected_rows(ReportRows frozen, const ObservationSet *attempts,
                             const ObservationEntry *const *reviews, Arena *arena);
