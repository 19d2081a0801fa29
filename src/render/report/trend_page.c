#include "render/report/trend_page.h"

#include "base/span.h"
#include "render/report/section_headline.h"

enum { CYCLE_COLUMNS_MAX = 6 };

static const char *const JOIN_WORDS[] = {
    [JOIN_PANEL] = TR_LATER("new panel"),
    [JOIN_MODEL] = TR_LATER("new model"),
    [JOIN_CONDITIONS] = TR_LATER("new conditions"),
};

static bool is_break(const TrendPoint *point) {
    return point->join >= JOIN_PANEL;
}

static const char *cycle_title(const View *view, const TrendCycle *cycle) {
    const ObservationEntry *first = cycle->report->period.first;
    return first ? arena_strdup(view->arena, DAY_TEXT(time_day(first->observed_at))) : cycle->name;
}

static bool is_shown(const View *view, const TrendLine *line, bool own) {
    return !line->subject_conditions->control &&
           (view->client ? view_leads_with(view, line->subject_conditions) : true) == own;
}

static void put_chart(View *view, const Trend *trend) {
    Arena *arena = view->arena;
    Chart chart = {CHART_TREND, TR("Mentioned, cycle by cycle"),
                   TR("A band is the approximate 95% range. A dashed line marks a change of model, "
                      "panel or conditions, and a cycle with no answer is left blank.")};
    FOR_EACH (cycle, trend->cycles)
        *LIST_ADD(arena, chart.steps) = cycle_title(view, cycle);
    FOR_EACH (line, trend->lines) {
        if (!is_shown(view, line, true) || chart.plots.count == CHART_PLOTS_MAX)
            continue;
        Plot *plot = LIST_ADD(arena, chart.plots);
        *plot = (Plot){
            row_labels_surface_name(view->labels, line->subject_conditions->conditions.surface),
            view->client ? NULL : line->subject_conditions->subject_name};
        for (size_t i = line->points.count - MIN(line->points.count, DRILLDOWN_ANSWERS_MAX);
             i < line->points.count; i++) {
            const TrendPoint *point = &line->points.items[i];
            double value = rate_value(point->row->tally.rates[METRIC_MENTION]);
            *LIST_ADD(arena, plot->dots) = (Dot){
                NULL,
                percent_text(value, arena),
                value,
                point->row->spreads[METRIC_MENTION].range,
                false,
                point->previous != NULL,
                point->previous ? rate_value(point->previous->row->tally.rates[METRIC_MENTION]) : 0,
                is_break(point),
                point->cycle};
        }
    }
    page_chart(view->page, &chart);
}

/* Of several in one cycle, the `nth`. NULL past the last. */
static const TrendPoint *point_at(const TrendLine *line, size_t cycle, size_t nth) {
    FOR_EACH (point, line->points)
        if (point->cycle == cycle && nth-- == 0)
            return point;
    return NULL;
}

static Cell point_cell(View *view, const TrendLine *line, const TrendPoint *point, Metric metric) {
    Cell cell = figure_rate(view, point->row, metric);
    const char *conditions =
        row_labels_surface(view->labels, point->row->group.key.subject_conditions).note;
    const char *caution = point_at(line, point->cycle, 1) ? conditions
                          : is_break(point)               ? TR(JOIN_WORDS[point->join])
                                                          : NULL;
    cell.bar_count = 0;
    if (caution && cell.note)
        cell.note = arena_printf(view->arena, "%s, %s", cell.note, caution);
    return cell;
}

/* The line's `nth` row, for those cycles. False when it has none. */
static bool add_line(View *view, Table *table, const TrendLine *line, Metric metric, Span cycles,
                     size_t nth) {
    bool any = nth == 0;
    for (size_t cycle = cycles.start; cycle < cycles.end; cycle++)
        any |= point_at(line, cycle, nth) != NULL;
    if (!any)
        return false;
    table_add_cell(table, row_labels_subject(view->labels, line->subject_conditions));
    table_add_text(
        table, row_labels_surface_name(view->labels, line->subject_conditions->conditions.surface));
    for (size_t cycle = cycles.start; cycle < cycles.end; cycle++) {
        const TrendPoint *point = point_at(line, cycle, nth);
        table_add_cell(table, point ? point_cell(view, line, point, metric)
                              : nth ? (Cell){0}
                                    : unmeasured_cell());
    }
    return true;
}

static void put_table(View *view, Metric metric, bool own, Span cycles) {
    const Trend *trend = view->results->trend;
    Table *table = table_new(view->page);
    table_add_column(table, TR("Subject"), COLUMN_GROUP);
    table_add_column(table, metric_title(metric), COLUMN_TEXT);
    for (size_t cycle = cycles.start; cycle < cycles.end; cycle++)
        table_add_column(table, cycle_title(view, &trend->cycles.items[cycle]), COLUMN_NUMBER);
    size_t count = 0, left_out = 0;
    FOR_EACH (line, trend->lines) {
        left_out += is_shown(view, line, own) && count >= view->rows_max;
        for (size_t nth = 0; is_shown(view, line, own) && count < view->rows_max &&
                             add_line(view, table, line, metric, cycles, nth);
             nth++)
            count++;
    }
    page_table(view->page, table);
    view_put_rest(view, left_out, 0);
}

static void put_tables(View *view, Metric metric, bool own, size_t columns) {
    size_t count = view->results->trend->cycles.count;
    for (size_t end = (count - 1) % columns + 1, start = 0; start < count;
         start = end, end += columns)
        put_table(view, metric, own, (Span){start, end});
}

void trend_put(View *view) {
    put_chart(view, view->results->trend);
    page_paragraph(
        view->page,
        TR("Each column is one cycle, named by its first day, with that cycle's own rate. Figures "
           "on either side of a new model, panel or conditions are different measurements."));
    put_tables(view, METRIC_MENTION, true, CYCLE_COLUMNS_MAX);
    page_open_section(view->page, TR("The same for Recommended and Cited"));
    put_tables(view, METRIC_RECOMMENDATION, true, CYCLE_COLUMNS_MAX);
    put_tables(view, METRIC_CITATION, true, CYCLE_COLUMNS_MAX);
    page_close_section(view->page);
    bool has_rivals = false;
    FOR_EACH (line, view->results->trend->lines)
        has_rivals |= is_shown(view, line, false);
    if (!has_rivals)
        return;
    page_open_section(view->page, TR("The same for each rival"));
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
        put_tables(view, MAIN_METRICS[i], false, CYCLE_COLUMNS_MAX);
    page_close_section(view->page);
}

static bool put_opening(View *view) {
    const Trend *trend = view->results->trend;
    view_open(view, TR("AI visibility trend"), TR_COUNT(trend->cycles.count, "cycle", "cycles"));
    if (!trend->lines.count)
        page_notice(view->page, TR("Not measured."),
                    TR("No cycle holds a valid observation, so no rate can be given."));
    return trend->lines.count > 0;
}

static void put_cycles(View *view) {
    Table *table = table_new(view->page);
    table_add_columns(table, TITLES(TR("Cycle"), TR("Period"), TR("Panel")), COLUMN_TEXT);
    table_add_columns(table, TITLES(TR("Valid observations"), TR("Answers that await review")),
                      COLUMN_NUMBER);
    FOR_EACH (cycle, view->results->trend->cycles) {
        const Report *report = cycle->report;
        table_add_text(table, cycle->name);
        table_add_cell(table, report->period.first ? (Cell){view_period_text(view, report->period)}
                                                   : unmeasured_cell());
        table_add_cell(table, (Cell){report->panel->version,
                                     report->panel->sample ? TR("Invented sample data.") : NULL});
        table_add_cell(table, count_cell(report->totals.valid, view->arena));
        table_add_cell(
            table, count_cell(observation_set_run_context(report->attempts)->pending, view->arena));
    }
    page_heading(view->page, TR("Cycles"));
    page_table(view->page, table);
}

void trend_put_page(View *view) {
    if (put_opening(view))
        trend_put(view);
    headline_put_notes(view);
    put_cycles(view);
    view_put_conditions(view);
    method_put(view->page, view->shown, view->run_context.basis, (TextList){0});
    view_close(view);
}

void trend_put_headline(View *view) {
    if (put_opening(view))
        put_tables(view, METRIC_MENTION, true, CYCLE_COLUMNS_MAX - 2);
}
