#include "measure/corrected.h"

static void add_verdict(Agreement *agreement, Rate machine, Rate reviewer) {
    agreement->yes_yes += machine.count && reviewer.count;
    agreement->yes_no += machine.count && !reviewer.count;
    agreement->no_yes += !machine.count && reviewer.count;
    agreement->no_no += machine.of && !machine.count && !reviewer.count;
}

static CorrectedRow correct_row(const ReportRow *frozen, const ObservationSet *attempts,
                                const ObservationEntry *const *reviews, Arena *arena) {
    CorrectedRow row = {frozen->group.key};
    FOR_EACH (attempt, frozen->group.attempts) {
        const ObservationEntry *review = reviews[observation_set_position(attempts, *attempt)];
        if (!review)
            continue;
        *LIST_ADD(arena, row.reviewed) = review;
        for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
            add_verdict(&row.rates[i].agreement, attempt_rate(*attempt, MAIN_METRICS[i]),
                        attempt_rate(review, MAIN_METRICS[i]));
    }
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++) {
        CorrectedRate *rate = &row.rates[i];
        rate->suggested = frozen->tally.rates[MAIN_METRICS[i]];
        rate->estimate = estimate_corrected(rate->suggested, rate->agreement);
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
