#include "measure/mention_order.h"

#include <math.h>
#include <stdlib.h>

static int compare_places(const void *left, const void *right) {
    return ORDER(*(const int32_t *)left, *(const int32_t *)right);
}

static double median_of(int32_t *places, size_t count) {
    if (!count)
        return NAN;
    qsort(places, count, sizeof *places, compare_places);
    size_t lower = (count - 1) / 2, upper = count / 2;
    return (places[lower] + places[upper]) / 2.0;
}

NamedFirst named_first_of(const MentionOrder *order, ObservationEntries attempts, Arena *arena) {
    NamedFirst result = {.spread.range = NO_RANGE, .usual_place = NAN};
    if (!order->read)
        return result;
    size_t question_count = observation_set_panel(order->attempts)->prompts.count;
    g_autofree Rate *questions = g_new0(Rate, question_count);
    g_autofree int32_t *places = g_new(int32_t, attempts.count);
    FOR_EACH (attempt, attempts) {
        int32_t place = order->places[observation_set_position(order->attempts, *attempt)];
        if (place == MENTION_PLACE_UNKNOWN)
            continue;
        *LIST_ADD(arena, result.answers) = *attempt;
        questions[(*attempt)->prompt].of++;
        if (place == MENTION_PLACE_UNNAMED)
            continue;
        places[result.named.count] = place;
        *LIST_ADD(arena, result.named) = *attempt;
        if (place == 1) {
            *LIST_ADD(arena, result.first) = *attempt;
            questions[(*attempt)->prompt].count++;
        }
    }
    result.rate = (Rate){(uint32_t)result.first.count, (uint32_t)result.answers.count};
    result.spread = spread_of(questions, question_count);
    result.usual_place = median_of(places, result.named.count);
    return result;
}
