#include "render/results_json.h"

/* One line for each row, which suits both grep and diff. */
enum { ROW_DEPTH = 2 };

static void put_key(JsonWriter *json, const RowKey *key) {
    const Setting *setting = key->setting;
    json_open_object(json, "key");
    json_put_text(json, "subjectId", setting->subject_id);
    json_put_text(json, "subjectDomain", setting->subject_domain);
    json_put_text(json, "subjectKind", setting->subject_kind);
    json_put_bool(json, "control", setting->control);
    json_put_text(json, "surface", setting->conditions.surface);
    json_put_text(json, "model", setting->conditions.model);
    json_put_text(json, "collectionMethod", METHOD_NAMES[setting->conditions.method]);
    json_put_text(json, "sessionContext", CONTEXT_NAMES[setting->conditions.context]);
    json_put_text(json, "observedCountry", setting->conditions.country);
    json_put_text(json, "locationMethod", LOCATION_NAMES[setting->conditions.location]);
    if (key->prompt) {
        json_put_text(json, "cohort", key->prompt->cohort);
        json_put_text(json, "intent", INTENT_NAMES[key->prompt->intent]);
        json_put_text(json, "language", key->prompt->language);
        json_put_text(json, "market", key->prompt->market);
    }
    if (key->grain == BY_DAY)
        json_put_text(json, "day", DAY_TEXT(key->day));
    json_close_object(json);
}

static void put_rate(JsonWriter *json, const char *name, Rate rate) {
    json_open_object(json, name);
    json_put_int(json, "count", rate.count);
    json_put_int(json, "of", rate.of);
    json_put_number(json, "rate", rate_value(rate));
    json_close_object(json);
}

static void put_totals(JsonWriter *json, Totals totals) {
    json_put_int(json, "attempts", totals.attempts);
    json_put_int(json, "valid", totals.valid);
    json_put_int(json, "errors", totals.errors);
    json_put_int(json, "unavailable", totals.unavailable);
}

static Totals totals_of(const Tally *tally) {
    return (Totals){tally->attempts, tally->valid, tally->errors, tally->unavailable};
}

static void put_facts(JsonWriter *json, const FactCounts *facts) {
    json_open_object(json, "facts");
    for (int category = 0; category < FACT_CATEGORIES; category++) {
        json_open_object(json, FACT_CATEGORY_NAMES[category]);
        for (int verdict = 0; verdict < VERDICTS; verdict++)
            json_put_int(json, VERDICT_NAMES[verdict], facts->count[category][verdict]);
        json_close_object(json);
    }
    json_close_object(json);
}

static void put_report_row(JsonWriter *json, const ReportRow *row) {
    const Tally *tally = &row->tally;
    json_open_object(json, NULL);
    put_key(json, &row->group.key);
    put_totals(json, totals_of(tally));
    json_put_int(json, "nonMentions", tally->valid - tally->rates[METRIC_MENTION].count);
    for (Metric metric = 0; metric < METRICS; metric++)
        put_rate(json, metric_name(metric), tally->rates[metric]);
    put_facts(json, &tally->facts);
    if (row->group.key.grain != BY_SETTING) {
        json_open_list(json, "observationIds");
        FOR_EACH (attempt, row->group.attempts)
            json_put_text(json, NULL, (*attempt)->id);
        json_close_list(json);
    }
    json_close_object(json);
}

static void put_report_rows(JsonWriter *json, const char *name, ReportRows rows) {
    json_open_list(json, name);
    FOR_EACH (row, rows)
        put_report_row(json, row);
    json_close_list(json);
}

static void put_heading(JsonWriter *json, const char *format, const Panel *panel, Basis basis) {
    json_put_text(json, "format", format);
    json_open_object(json, "panel");
    json_put_text(json, "version", panel->version);
    json_put_text(json, "sha256", panel->sha256);
    json_close_object(json);
    json_put_bool(json, "sample", panel->sample);
    json_put_text(json, "basis", BASIS_NAMES[basis]);
}

static void put_pending(JsonWriter *json, const Standing *standing) {
    if (standing->roster)
        json_put_int(json, "pending", (int64_t)standing->pending);
}

void render_report_json(const Report *report, GString *out) {
    const Standing *standing = attempts_standing(report->attempts);
    JsonWriter json = json_writer(out, ROW_DEPTH);
    json_open_object(&json, NULL);
    put_heading(&json, "geoloop-report/1", report->panel, standing->basis);
    json_put_bool(&json, "measured", report->totals.valid > 0);
    json_open_object(&json, "totals");
    put_totals(&json, report->totals);
    put_pending(&json, standing);
    json_close_object(&json);
    put_report_rows(&json, "summary", report->summary);
    put_report_rows(&json, "groups", report->groups);
    put_report_rows(&json, "daily", report->daily);
    json_close_object(&json);
}

static void put_change(JsonWriter *json, const char *name, Change change) {
    json_open_object(json, name);
    json_put_int(json, "questions", change.questions);
    json_put_number(json, "before", change.before);
    json_put_number(json, "after", change.after);
    json_put_number(json, "change", change.change);
    json_close_object(json);
}

static void put_both_rates(JsonWriter *json, const ComparisonRow *row, Metric metric) {
    json_open_object(json, metric_name(metric));
    for (Side side = BEFORE; side < PERIODS; side++)
        put_rate(json, SIDE_NAMES[side], row->paired[side].rates[metric]);
    json_close_object(json);
}

static void put_comparison_rows(JsonWriter *json, const char *name, ComparisonRows rows) {
    json_open_list(json, name);
    FOR_EACH (row, rows) {
        json_open_object(json, NULL);
        put_key(json, &row->key);
        json_put_int(json, "pairedQuestions", row->paired_questions);
        for (size_t i = 0; i < COMPARED_METRIC_COUNT; i++)
            put_change(json, metric_name(COMPARED_METRICS[i]), row->changes[COMPARED_METRICS[i]]);
        put_both_rates(json, row, METRIC_RANKING_REVIEWED);
        put_both_rates(json, row, METRIC_RANKING_ORDERED);
        json_close_object(json);
    }
    json_close_list(json);
}

static void put_unmatched(JsonWriter *json, const Comparison *comparison) {
    json_open_list(json, "unmatched");
    FOR_EACH (unmatched, comparison->unmatched) {
        json_open_object(json, NULL);
        json_put_text(json, "period", SIDE_NAMES[unmatched->period]);
        put_key(json, &unmatched->key);
        json_put_text(json, "promptId", unmatched->key.prompt->id);
        json_close_object(json);
    }
    json_close_list(json);
}

void render_comparison_json(const Comparison *comparison, GString *out) {
    JsonWriter json = json_writer(out, ROW_DEPTH);
    json_open_object(&json, NULL);
    put_heading(&json, "geoloop-comparison/1", comparison->panel,
                comparison->standings[AFTER].basis);
    json_open_object(&json, "totals");
    for (Side side = BEFORE; side < PERIODS; side++) {
        json_open_object(&json, SIDE_NAMES[side]);
        put_totals(&json, totals_of(&comparison->totals[side]));
        put_pending(&json, &comparison->standings[side]);
        json_close_object(&json);
    }
    json_close_object(&json);
    put_comparison_rows(&json, "summary", comparison->summary);
    put_comparison_rows(&json, "groups", comparison->groups);
    put_unmatched(&json, comparison);
    json_put_texts(&json, "limitations", comparison->limitations);
    json_close_object(&json);
}
