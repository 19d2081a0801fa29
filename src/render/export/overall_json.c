#include "render/export/overall_json.h"

#include <math.h>

void json_put_range(JsonWriter *json, Range range) {
    json_put_number(json, "low", range.low);
    json_put_number(json, "high", range.high);
}

static void put_sides(JsonWriter *json, Change change) {
    json_put_int(json, "questions", change.questions);
    json_put_number(json, "before", change.before);
    json_put_number(json, "after", change.after);
}

void json_put_change(JsonWriter *json, const char *name, Change change) {
    json_open_object(json, name);
    put_sides(json, change);
    json_put_number(json, "change", change.change);
    json_put_range(json, change.range);
    json_close_object(json);
}

void json_put_join(JsonWriter *json, Join join, Change like_for_like) {
    json_put_text(json, "join", JOIN_NAMES[join]);
    if (join == JOIN_FIRST)
        return;
    json_open_object(json, "likeForLike");
    put_sides(json, like_for_like);
    json_close_object(json);
}

static void put_key(JsonWriter *json, const SubjectConditions *subject, TextList surfaces) {
    json_open_object(json, "key");
    json_put_text(json, "subjectId", subject->subject_id);
    json_put_text(json, "collectionMethod", METHOD_NAMES[subject->conditions.method]);
    json_close_object(json);
    json_put_texts(json, "surfaces", surfaces);
}

static const char *name_of(MainMetric metric) {
    return metric_name(MAIN_METRICS[metric]);
}

static void put_leaderboard(JsonWriter *json, const Leaderboard *leaderboard) {
    json_open_object(json, "standing");
    json_put_int(json, "place", leaderboard->client->place);
    json_put_int(json, "tied", leaderboard->tied);
    json_put_int(json, "questions", leaderboard->client->rate.questions);
    json_open_list(json, "brands");
    FOR_EACH (brand, leaderboard->brands) {
        json_open_object(json, NULL);
        json_put_text(json, "subjectId", brand->subject->subject_id);
        json_put_int(json, "place", brand->place);
        json_put_number(json, "rate", brand->rate.rate);
        json_close_object(json);
    }
    json_close_list(json);
    json_close_object(json);
}

/* `leaderboard` may be NULL. */
static void put_rate(JsonWriter *json, MainMetric metric, MeanRate rate,
                     const Leaderboard *leaderboard) {
    if (!rate.questions) {
        json_put_text(json, name_of(metric), NULL);
        return;
    }
    json_open_object(json, name_of(metric));
    json_put_int(json, "questions", rate.questions);
    json_put_int(json, "answers", rate.counts.of);
    json_put_number(json, "rate", rate.rate);
    json_put_range(json, rate.range);
    if (leaderboard && leaderboard->client)
        put_leaderboard(json, leaderboard);
    json_close_object(json);
}

static void put_rates(JsonWriter *json, const Figures *figures) {
    for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
        put_rate(json, metric, figures->rates[metric], &figures->leaderboards[metric]);
}

static void put_changes(JsonWriter *json, const Figures *figures) {
    for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++) {
        if (figures->changes[metric].questions)
            json_put_change(json, name_of(metric), figures->changes[metric]);
        else
            json_put_text(json, name_of(metric), NULL);
    }
}

static void put_overalls(JsonWriter *json, Overalls overalls,
                         void (*put_figures)(JsonWriter *json, const Figures *figures)) {
    json_open_list(json, "overall");
    FOR_EACH (overall, overalls) {
        json_open_object(json, NULL);
        put_key(json, overall->subject, overall->surfaces.counted);
        json_put_texts(json, "thin", overall->surfaces.thin);
        put_figures(json, &overall->whole);
        for (Sorting sorting = 0; sorting < SORTINGS; sorting++) {
            json_open_list(json, sorting == BY_TOPIC ? "topics" : "tags");
            FOR_EACH (figures, overall->parts[sorting]) {
                json_open_object(json, NULL);
                json_put_text(json, "name", figures->name);
                put_figures(json, figures);
                json_close_object(json);
            }
            json_close_list(json);
        }
        json_close_object(json);
    }
    json_close_list(json);
}

void json_put_overall_rates(JsonWriter *json, Overalls overalls) {
    put_overalls(json, overalls, put_rates);
}

void json_put_overall_changes(JsonWriter *json, Overalls overalls) {
    put_overalls(json, overalls, put_changes);
}

void json_put_overall_lines(JsonWriter *json, OverallLines lines) {
    json_open_list(json, "overall");
    FOR_EACH (line, lines) {
        FOR_EACH (point, line->points) {
            json_open_object(json, NULL);
            json_put_int(json, "cycle", (int64_t)point->cycle);
            put_key(json, line->subject, point->surfaces);
            json_put_join(json, point->join, point->like_for_like);
            for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
                put_rate(json, metric, point->rates[metric], NULL);
            json_close_object(json);
        }
    }
    json_close_list(json);
}

static void put_expectation(JsonWriter *json, MainMetric metric, Expectation expectation) {
    if (isnan(expectation.expected)) {
        json_put_text(json, name_of(metric), NULL);
        return;
    }
    json_open_object(json, name_of(metric));
    json_put_int(json, "questions", expectation.questions);
    json_put_int(json, "untouched", expectation.untouched);
    json_put_number(json, "before", expectation.before);
    json_put_number(json, "after", expectation.after);
    json_put_number(json, "expected", expectation.expected);
    json_put_range(json, expectation.range);
    json_close_object(json);
}

void json_put_expectations(JsonWriter *json, const Results *results) {
    json_open_list(json, "expectations");
    FOR_EACH (movement, results->action_movements) {
        FOR_EACH (expectation, movement->expectations) {
            json_open_object(json, NULL);
            json_put_text(json, "actionId", movement->action->id);
            json_put_text(json, "actionRef", movement->ref);
            put_key(json, expectation->subject, expectation->surfaces);
            for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
                put_expectation(json, metric, expectation->metrics[metric]);
            json_close_object(json);
        }
    }
    json_close_list(json);
}
