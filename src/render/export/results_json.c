#include "render/export/results_json.h"

#include "base/pipeline.h"
#include "render/export/overall_json.h"
#include "render/export/rivals_json.h"
#include "render/export/row_json.h"
#include "render/export/sample_json.h"
#include "render/export/sources_json.h"
#include "render/export/tone_json.h"
#include "render/report/limitations.h"

/* One line for each row, which suits both grep and diff. */
enum { ROW_DEPTH = 2, PIECE_ROWS = 128 };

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

static void put_ids(JsonWriter *json, ObservationEntries attempts) {
    /* Prefetches the ids, which are scattered in memory: waiting for each would take most of the
     * time. */
    FOR_EACH (attempt, attempts)
        __builtin_prefetch((*attempt)->id);
    json_open_list(json, "observationIds");
    FOR_EACH (attempt, attempts)
        json_put_text(json, NULL, (*attempt)->id);
    json_close_list(json);
}

static void put_row_members(JsonWriter *json, const ReportRow *row) {
    const Tally *tally = &row->tally;
    json_put_row_key(json, &row->group.key);
    put_totals(json, totals_of(tally));
    json_put_int(json, "nonMentions", tally->valid - tally->rates[METRIC_MENTION].count);
    for (Metric metric = 0; metric < METRICS; metric++)
        json_put_rate(json, metric_name(metric), tally->rates[metric],
                      row->spreads && metric != METRIC_COVERAGE ? &row->spreads[metric] : NULL);
    put_facts(json, &tally->facts);
    if (row->group.key.grain != BY_SUBJECT_CONDITIONS)
        put_ids(json, row->group.attempts);
}

typedef struct {
    JsonWriter *json;
    JsonWriter opened; /* as it stood before the first row */
    ReportRows rows;
    GString *slots[PIPELINE_SLOTS_MAX];
} RowWriting;

static void word_rows(size_t piece, size_t slot, size_t thread G_GNUC_UNUSED, void *context) {
    RowWriting *writing = context;
    GString **text = &writing->slots[slot];
    *text = *text ? g_string_truncate(*text, 0) : g_string_new("");
    JsonWriter json = json_writer_for_piece(&writing->opened, piece == 0, *text);
    for (size_t i = piece * PIECE_ROWS; i < MIN((piece + 1) * PIECE_ROWS, writing->rows.count);
         i++) {
        json_open_object(&json, NULL);
        put_row_members(&json, &writing->rows.items[i]);
        json_close_object(&json);
    }
}

static bool put_worded_rows(size_t piece G_GNUC_UNUSED, size_t slot, void *context) {
    RowWriting *writing = context;
    json_put_piece(writing->json, writing->slots[slot]);
    return true;
}

static void put_report_rows(JsonWriter *json, const char *name, ReportRows rows,
                            const Report *report) {
    json_open_list(json, name);
    RowWriting writing = {json, *json, rows};
    pipeline_run(&(Pipeline){(rows.count + PIECE_ROWS - 1) / PIECE_ROWS, word_rows, put_worded_rows,
                             &writing},
                 &(Job){.threads = report->totals.attempts >= REPORT_LARGE ? 0 : 1});
    for (size_t i = 0; i < PIPELINE_SLOTS_MAX && writing.slots[i]; i++)
        g_string_free(writing.slots[i], TRUE);
    json_close_list(json);
}

static void put_panel(JsonWriter *json, const char *name, const Panel *panel) {
    json_open_object(json, name);
    json_put_text(json, "version", panel->version);
    json_put_text(json, "sha256", panel->sha256);
    json_close_object(json);
}

static void put_heading(JsonWriter *json, const char *format, const ObservationSet *attempts) {
    json_put_text(json, "format", format);
    put_panel(json, "panel", observation_set_panel(attempts));
    json_put_bool(json, "sample", observation_set_panel(attempts)->sample);
    json_put_text(json, "basis", BASIS_NAMES[observation_set_run_context(attempts)->basis]);
}

static void put_provisional(JsonWriter *json, size_t answers) {
    if (answers)
        json_put_int(json, "provisional", (int64_t)answers);
}

static void put_pending(JsonWriter *json, const RunContext *run_context) {
    if (run_context->roster)
        json_put_int(json, "pending", (int64_t)run_context->pending);
    put_provisional(json, run_context->provisional);
}

static void put_sources_unknown(JsonWriter *json, size_t answers) {
    if (answers)
        json_put_int(json, "sourcesUnknown", (int64_t)answers);
}

static void put_corrected_rate(JsonWriter *json, const char *name, const CorrectedRate *rate) {
    json_open_object(json, name);
    json_put_int(json, "answers", rate->suggested.of);
    json_put_int(json, "suggested", rate->suggested.count);
    json_put_number(json, "estimate", rate->estimate.value);
    json_put_range(json, rate->estimate.range);
    json_open_object(json, "forLikeQuestions");
    json_put_range(json, rate->widened);
    json_close_object(json);
    agreement_put_json(json, rate->agreement);
    json_close_object(json);
}

static void put_corrected_rows(JsonWriter *json, const char *name, CorrectedRows rows) {
    json_open_list(json, name);
    FOR_EACH (row, rows) {
        json_open_object(json, NULL);
        json_put_row_key(json, &row->key);
        for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
            put_corrected_rate(json, metric_name(MAIN_METRICS[i]), &row->rates[i]);
        json_close_object(json);
    }
    json_close_list(json);
}

static void put_corrected(JsonWriter *json, const Corrected *corrected) {
    json_open_object(json, "audit");
    json_put_int(json, "draw", corrected->draw);
    json_put_text(json, "drawnAt", TIME_TEXT(corrected->drawn_at));
    json_put_int(json, "answers", (int64_t)corrected->answers);
    json_put_int(json, "drawn", (int64_t)corrected->drawn);
    json_put_int(json, "filedLater", (int64_t)corrected->later);
    json_close_object(json);
    put_corrected_rows(json, "correctedSummary", corrected->summary);
    put_corrected_rows(json, "correctedGroups", corrected->groups);
}

/* Their rows lie one level deeper than the others. */
static void put_rivals_and_sources(JsonWriter *json, const Results *results, bool is_public) {
    json->indented_depth++;
    json_put_rivals(json, results);
    json_put_sources(json, results, is_public);
    json->indented_depth--;
    json_put_tone(json, results, is_public);
}

static void put_report(JsonWriter *json, const Results *results, bool is_public) {
    const Report *report = results->report;
    const Corrected *corrected = results->corrected;
    put_heading(json, "geoloop-report/1", report->attempts);
    json_put_bool(json, "measured", report->totals.valid > 0);
    json_open_object(json, "totals");
    put_totals(json, report->totals);
    put_pending(json, observation_set_run_context(report->attempts));
    put_sources_unknown(json, answers_count_sources_unknown(report->attempts));
    json_close_object(json);
    json_put_overall_rates(json, results->overall);
    put_report_rows(json, "summary", report->summary, report);
    put_report_rows(json, "groups", report->groups, report);
    put_report_rows(json, "daily", report->daily, report);
    if (corrected)
        put_corrected(json, corrected);
    if (results->citations)
        put_rivals_and_sources(json, results, is_public);
}

static void put_both_rates(JsonWriter *json, const ComparisonRow *row, Metric metric) {
    json_open_object(json, metric_name(metric));
    for (Side side = BEFORE; side < PERIODS; side++)
        json_put_rate(json, SIDE_NAMES[side], row->paired[side].rates[metric], NULL);
    json_close_object(json);
}

static void put_comparison_rows(JsonWriter *json, const char *name, ComparisonRows rows) {
    json_open_list(json, name);
    FOR_EACH (row, rows) {
        json_open_object(json, NULL);
        json_put_row_key(json, &row->key);
        json_put_int(json, "pairedQuestions", row->paired_questions);
        for (size_t i = 0; i < COMPARED_METRIC_COUNT; i++)
            json_put_change(json, metric_name(COMPARED_METRICS[i]),
                            row->changes[COMPARED_METRICS[i]]);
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
        json_put_row_key(json, &unmatched->key);
        json_put_text(json, "promptId", unmatched->key.prompt->id);
        json_close_object(json);
    }
    json_close_list(json);
}

static void put_unpaired(JsonWriter *json, const Comparison *comparison) {
    json_open_list(json, "unpaired");
    FOR_EACH (unpaired, comparison->unpaired) {
        json_open_object(json, NULL);
        json_put_text(json, "period", SIDE_NAMES[unpaired->period]);
        json_put_row_key(json, &unpaired->group.key);
        for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
            json_put_rate(json, metric_name(MAIN_METRICS[i]),
                          unpaired->tally.rates[MAIN_METRICS[i]], NULL);
        json_close_object(json);
    }
    json_close_list(json);
}

static void put_movement(JsonWriter *json, const char *name, const Movement *movement) {
    json_open_object(json, name);
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
        json_put_change(json, metric_name(MAIN_METRICS[i]), movement->changes[i]);
    json_close_object(json);
}

static void put_actions(JsonWriter *json, const Results *results) {
    json_open_list(json, "actions");
    FOR_EACH (action_movement, results->action_movements) {
        FOR_EACH (row, action_movement->rows) {
            json_open_object(json, NULL);
            json_put_text(json, "actionId", action_movement->action->id);
            json_put_text(json, "actionRef", action_movement->ref);
            json_put_row_key(json, &(RowKey){BY_SUBJECT_CONDITIONS, row->subject_conditions});
            put_movement(json, "action", &row->own);
            put_movement(json, "untouched", &row->untouched);
            json_close_object(json);
        }
    }
    json_close_list(json);
}

static void put_comparison(JsonWriter *json, const Results *results) {
    const Comparison *comparison = results->comparison;
    g_autoptr(Arena) arena = arena_new();
    put_heading(json, "geoloop-comparison/1", comparison->attempts[AFTER]);
    put_panel(json, "panelBefore", observation_set_panel(comparison->attempts[BEFORE]));
    json_open_object(json, "totals");
    for (Side side = BEFORE; side < PERIODS; side++) {
        json_open_object(json, SIDE_NAMES[side]);
        put_totals(json, totals_of(&comparison->totals[side]));
        put_pending(json, &comparison->run_contexts[side]);
        put_sources_unknown(json, answers_count_sources_unknown(comparison->attempts[side]));
        if (side == BEFORE && comparison->late_answers)
            json_put_int(json, "lateLeftOut", (int64_t)comparison->late_answers);
        json_close_object(json);
    }
    json_close_object(json);
    json_put_overall_changes(json, comparison->overall);
    put_comparison_rows(json, "summary", comparison->summary);
    put_comparison_rows(json, "groups", comparison->groups);
    put_unmatched(json, comparison);
    put_unpaired(json, comparison);
    put_actions(json, results);
    json_put_expectations(json, results);
    json_put_texts(json, "limitations", limitations_of(comparison, arena));
}

static void put_cycle(JsonWriter *json, const TrendCycle *cycle) {
    const CycleTotals *whole = &cycle->summary->whole;
    json_open_object(json, NULL);
    json_put_text(json, "name", cycle->name);
    put_panel(json, "panel", cycle->summary->panel);
    json_put_text(json, "first", whole->totals.valid ? TIME_TEXT(whole->first) : NULL);
    json_put_text(json, "last", whole->totals.valid ? TIME_TEXT(whole->last) : NULL);
    put_totals(json, whole->totals);
    json_put_int(json, "pending", (int64_t)whole->pending);
    put_provisional(json, whole->provisional);
    put_sources_unknown(json, whole->sources_unknown);
    json_close_object(json);
}

static void put_trend(JsonWriter *json, const Results *results) {
    const Trend *trend = results->trend;
    put_heading(json, "geoloop-trend/1", results->records.items[0].attempts);
    json_open_list(json, "cycles");
    FOR_EACH (cycle, trend->cycles)
        put_cycle(json, cycle);
    json_close_list(json);
    json_put_overall_lines(json, results->overall_lines);
    json_open_list(json, "points");
    FOR_EACH (line, trend->lines) {
        FOR_EACH (point, line->points) {
            json_open_object(json, NULL);
            json_put_int(json, "cycle", (int64_t)point->cycle);
            json_put_join(json, point->join, point->like_for_like);
            put_row_members(json, point->counted);
            json_close_object(json);
        }
    }
    json_close_list(json);
}

void render_json(const Results *results, bool is_public,
                 void (*drain)(const GString *piece, void *context), void *context) {
    g_autoptr(GString) piece = g_string_new("");
    JsonWriter json = {piece, ROW_DEPTH, .drain = drain, context};
    json_open_object(&json, NULL);
    if (results->report)
        put_report(&json, results, is_public);
    else if (results->comparison)
        put_comparison(&json, results);
    else
        put_trend(&json, results);
    if (results->sample_check)
        sample_check_put_json(&json, results->sample_check);
    json_close_object(&json);
}
