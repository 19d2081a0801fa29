#include "render/report/trend_page.h"

#include "base/span.h"
#include "render/report/section_headline.h"

enum {
    CYCLE_COLUMNS_MAX = 4, /* more would push the latest out of sight */
    RECENT_CYCLES = 12,    /* the tables of any before them are folded away */
};

/* Positions in MAIN_METRICS. */
enum { MENTIONED, RECOMMENDED, CITED };

static const char *const JOIN_WORDS[] = {
    [JOIN_PANEL] = TR_LATER("new panel"),
    [JOIN_MODEL] = TR_LATER("new model"),
    [JOIN_CONDITIONS] = TR_LATER("new conditions"),
};

static bool is_break(const TrendPoint *point) {
    return point->join >= JOIN_PANEL;
}

static const char *cycle_title(const View *view, const TrendCycle *cycle) {
    const CycleTotals *whole = &cycle->summary->whole;
    return whole->totals.valid ? arena_strdup(view->arena, DAY_TEXT(time_day(whole->first)))
                               : cycle->name;
}

static bool is_shown(const View *view, const TrendLine *line, bool own) {
    return !line->subject_conditions->control &&
           (view->client ? view_leads_with(view, line->subject_conditions) : true) == own;
}

static double mention_rate(const TrendPoint *point) {
    return rate_value(point->counted->row.tally.rates[METRIC_MENTION]);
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
        size_t most = trend->cycles.count + DRILLDOWN_ANSWERS_MAX;
        for (size_t i = line->points.count - MIN(line->points.count, most); i < line->points.count;
             i++) {
            const TrendPoint *point = &line->points.items[i];
            double value = mention_rate(point);
            *LIST_ADD(arena, plot->dots) =
                (Dot){NULL,
                      percent_text(value, arena),
                      value,
                      point->counted->row.spreads[METRIC_MENTION].range,
                      false,
                      point->previous != NULL,
                      point->previous ? mention_rate(point->previous) : 0,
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

static Cell point_cell(View *view, const TrendLine *line, const TrendPoint *point, size_t metric) {
    Cell cell = figure_cycle_rate(view, &view->results->trend->cycles.items[point->cycle],
                                  point->counted, metric);
    const char *conditions =
        row_labels_surface(view->labels, point->counted->row.group.key.subject_conditions).note;
    const char *caution = point_at(line, point->cycle, 1) ? conditions
                          : is_break(point)               ? TR(JOIN_WORDS[point->join])
                                                          : NULL;
    cell.bar_count = 0;
    if (caution && cell.note)
        cell.note = arena_printf(view->arena, "%s, %s", cell.note, caution);
    return cell;
}

/* The line's `nth` row, for those cycles. False when it has none. */
static bool add_line(View *view, Table *table, const TrendLine *line, size_t metric, Span cycles,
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

static void put_table(View *view, size_t metric, bool own, Span cycles) {
    const Trend *trend = view->results->trend;
    Table *table = table_new(view->page);
    table_add_column(table, TR("Subject"), COLUMN_GROUP);
    table_add_column(table, metric_title(MAIN_METRICS[metric]), COLUMN_TEXT);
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

static void put_tables(View *view, size_t metric, bool own, Span cycles) {
    size_t end = cycles.start + (cycles.end - cycles.start - 1) % CYCLE_COLUMNS_MAX + 1;
    for (size_t start = cycles.start; start < cycles.end; start = end, end += CYCLE_COLUMNS_MAX)
        put_table(view, metric, own, (Span){start, end});
}

static Span recent_cycles(const View *view) {
    size_t count = view->results->trend->cycles.count;
    return (Span){count - MIN(count, RECENT_CYCLES), count};
}

static void put_rates(View *view, Span cycles) {
    put_tables(view, MENTIONED, true, cycles);
    page_open_section(view->page, TR("The same for Recommended and Cited"));
    put_tables(view, RECOMMENDED, true, cycles);
    put_tables(view, CITED, true, cycles);
    page_close_section(view->page);
    bool has_rivals = false;
    FOR_EACH (line, view->results->trend->lines)
        has_rivals |= is_shown(view, line, false);
    if (!has_rivals)
        return;
    page_open_section(view->page, TR("The same for each rival"));
    for (size_t metric = 0; metric < MAIN_METRIC_COUNT; metric++)
        put_tables(view, metric, false, cycles);
    page_close_section(view->page);
}

void trend_put(View *view) {
    put_chart(view, view->results->trend);
    page_paragraph(
        view->page,
        TR("Each column is one cycle, named by its first day, with that cycle's own rate. Figures "
           "on either side of a new model, panel or conditions are different measurements."));
    Span recent = recent_cycles(view);
    put_rates(view, recent);
    if (!recent.start)
        return;
    /* The workbench's links are long, and its page is no file that must fit in an e-mail. */
    if (view->presentation.is_part)
        page_add_room(view->page, recent.start * (PAGE_BYTES_MAX / RECENT_CYCLES));
    page_open_section(view->page, TR_COUNT(recent.start, "%s earlier cycle", "%s earlier cycles"));
    put_rates(view, (Span){0, recent.start});
    page_close_section(view->page);
}

static bool put_opening(View *view) {
    const Trend *trend = view->results->trend;
    view_open(view, TR("AI visibility trend"),
              TR_COUNT(trend->cycles.count, "%s cycle", "%s cycles"));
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
        const CycleTotals *whole = &cycle->summary->whole;
        const Panel *panel = cycle->summary->panel;
        table_add_text(table, cycle->name);
        table_add_cell(table, whole->totals.valid
                                  ? (Cell){view_days_text(view, whole->first, whole->last)}
                                  : unmeasured_cell());
        table_add_cell(table,
                       (Cell){panel->version, panel->sample ? TR("Invented sample data.") : NULL});
        table_add_cell(table, count_cell(whole->totals.valid, view->arena));
        table_add_cell(table, count_cell(whole->pending, view->arena));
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
    if (!put_opening(view))
        return;
    Span recent = recent_cycles(view);
    put_tables(view, MENTIONED, true, recent);
    if (recent.start)
        page_aside(
            view->page,
            TR_PLURAL(recent.start, "%s earlier cycle is in %s.", "%s earlier cycles are in %s."),
            NUMBER(recent.start), view->rest);
}
