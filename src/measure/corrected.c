#include "measure/corrected.h"

#include "measure/sample_check.h"

/* Mentions among the answers that could recommend, which are those to commercial questions. */
static Estimate estimate_commercial_mentions(const ReportRow *frozen,
                                             const ObservationSet *attempts,
                                             const ObservationEntry *const *reviews) {
    Rate suggested = {0};
    Agreement agreement = {0};
    FOR_EACH (attempt, frozen->group.attempts) {
        if (!attempt_rate(*attempt, METRIC_RECOMMENDATION).of)
            continue;
        const ObservationEntry *review = reviews[observation_set_position(attempts, *attempt)];
        rate_add(&suggested, attempt_rate(*attempt, METRIC_MENTION));
        if (review)
            agreement_add(&agreement, attempt_rate(*attempt, METRIC_MENTION),
                          attempt_rate(review, METRIC_MENTION));
    }
    return estimate_corrected(suggested, agreement);
}

/* Each label is corrected by itself, so chance can put recommended above mentioned, which no
 * reviewer could. */
static Estimate at_most(Estimate estimate, Estimate bound) {
    if (!(estimate.value > bound.value))
        return estimate;
    return (Estimate){
        bound.value,
        {MIN(estimate.range.low, bound.range.low), MIN(estimate.range.high, bound.range.high)}};
}

static CorrectedRow correct_row(const ReportRow *frozen, const ObservationSet *attempts,
                                const ObservationEntry *const *reviews, Arena *arena) {
    CorrectedRow row = {frozen->group.key};
    FOR_EACH (attempt, frozen->group.attempts) {
        const ObservationEntry *review = reviews[observation_set_position(attempts, *attempt)];
        if (!review)
            continue;
        *LIST_ADD(arena, row.reviewed) = review;
        for (size_t i = 0; i < MAIN_METRIC_COUNT; i++) {
            Rate machine = attempt_rate(*attempt, MAIN_METRICS[i]),
                 reviewer = attempt_rate(review, MAIN_METRICS[i]);
            agreement_add(&row.rates[i].agreement, machine, reviewer);
            if (machine.of || reviewer.count)
                *LIST_ADD(arena, row.rates[i].agreed[machine.count][reviewer.count]) = review;
        }
    }
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++) {
        CorrectedRate *rate = &row.rates[i];
        rate->suggested = frozen->tally.rates[MAIN_METRICS[i]];
        rate->estimate = estimate_corrected(rate->suggested, rate->agreement);
        if (MAIN_METRICS[i] == METRIC_RECOMMENDATION)
            rate->estimate =
                at_most(rate->estimate, estimate_commercial_mentions(frozen, attempts, reviews));
        /* Uses the balanced size, because the labeller's mistakes inflate the effective size. */
        rate->widened =
            estimate_widen(rate->estimate, frozen->spreads[MAIN_METRICS[i]].balanced_size);
    }
    return row;
}

CorrectedRows corrected_rows(ReportRows frozen, const ObservationSet *attempts,
                             const ObservationEntry *const *reviews, Arena *arena) {
    CorrectedRows rows = {ARENA_NEW(arena, CorrectedRow, frozen.count)};
    FOR_EACH (row, frozen)
        rows.items[rows.count++] = correct_row(row, attempts, reviews, arena);
    return rows;
}
