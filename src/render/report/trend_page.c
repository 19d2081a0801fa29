#include "render/report/trend_page.h"

#include "base/span.h"
#include "render/report/basis_notice.h"
#include "render/report/section_headline.h"
#include "render/report/section_overall.h"

enum {
    CYCLE_COLUMNS_MAX = 4, /* more would push the latest out of sight */
    RECENT_CYCLES = 12,    /* the tables of any before them are folded away */
};

static const char *const JOIN_WORDS[] = {
    [JOIN_PANEL] = TR_LATER("new list of questions"),
    [JOIN_MODEL] = TR_LATER("new model"),
    [JOIN_CONDITIONS] = TR_LATER("new conditions"),
    [JOIN_SURFACES] = TR_LATER("other engines"),
    [JOIN_QUESTIONS] = TR_LATER("other questions answered"),
};

static bool is_break(Join join) {
    return join >= JOIN_PANEL;
}

static const char *break_text(Join join) {
    return is_break(join) ? TR(JOIN_WORDS[join]) : NULL;
}

/* How mentions moved on what a point shares with the one before, or NULL. */
static const char *like_for_like_text(const View *view, Join join, Change shared) {
    if (join < JOIN_SURFACES || !shared.questions)
        return NULL;
    return arena_printf(view->arena,
                        TR_PLURAL(shared.questions, "mentions on the %s shared question: %s",
                                  "mentions on the %s shared questions: %s"),
                        NUMBER(shared.questions), change_cell(shared, view->arena).text);
}

static const char *both_texts(const View *view, const char *first, const char *second) {
    return first && second ? arena_printf(view->arena, TR("%s; %s"), first, second)
           : first         ? first
                           : second;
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
    return rate_value(point->counted->tally.rates[METRIC_MENTION]);
}

static const char *overall_title(const OverallLine *line) {
    return line->subject->conditions.method == METHOD_API ? TR("Overall, through APIs")
                                                          : TR("Overall");
}

static void add_overall_plot(const View *view, Chart *chart, const OverallLine *line) {
    Plot *plot = LIST_ADD(view->arena, chart->plots);
    *plot = (Plot){overall_title(line), overall_surfaces_text(view, line->surfaces)};
    FOR_EACH (point, line->points) {
        MeanRate rate = point->rates[MAIN_MENTION];
        bool is_joined = point->join == JOIN_CONTINUED;
        *LIST_ADD(view->arena, plot->dots) =
            (Dot){.text = percent_text(rate.rate, view->arena),
                  rate.rate,
                  rate.range,
                  .has_earlier = is_joined,
                  is_joined ? point[-1].rates[MAIN_MENTION].rate : 0,
                  is_break(point->join),
                  point->cycle};
    }
}

static Cell overall_cell(View *view, const OverallLine *line, const OverallPoint *point,
                         MainMetric metric) {
    Cell cell = mean_rate_cell(point->rates[metric], view->arena);
    cell_link(&cell, cell.text,
              figure_cycle_link(view, &view->results->trend->cycles.items[point->cycle],
                                line->subject, point->surfaces, MAIN_METRICS[metric]),
              view->arena);
    return cell;
}

static void put_overall_table(View *view, const OverallLine *line, Span cycles) {
    Table *table = table_new(view->page);
    table_add_column(table, overall_title(line), COLUMN_TEXT);
    figure_add_main_columns(view, table);
    table_add_column(table, TR("Engines"), COLUMN_TEXT);
    const char *above = NULL;
    FOR_EACH (point, line->points) {
        if (point->cycle < cycles.start || point->cycle >= cycles.end)
            continue;
        table_add_cell(
            table, (Cell){cycle_title(view, &view->results->trend->cycles.items[point->cycle]),
                          both_texts(view, break_text(point->join),
                                     like_for_like_text(view, point->join, point->like_for_like))});
        for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
            table_add_cell(table, overall_cell(view, line, point, metric));
        const char *surfaces = overall_surfaces_text(view, point->surfaces);
        table_add_cell(table,
                       text_equal(surfaces, above) ? quiet_cell(TR("the same")) : (Cell){surfaces});
        above = surfaces;
    }
    page_table(view->page, table);
}

/* On a printed report, the chart stands for them. */
static void put_overall_tables(View *view, Span cycles) {
    FOR_EACH (line, view->results->overall_lines) {
        if (!view_leads_with(view, line->subject))
            continue;
        page_open_only(view->page, view->results->report ? ON_SCREEN : ON_BOTH);
        put_overall_table(view, line, cycles);
        page_close_only(view->page);
    }
}

static void put_chart(View *view, const Trend *trend) {
    Arena *arena = view->arena;
    Chart chart = {CHART_TREND, TR("Mentioned, cycle by cycle"),
                   TR("A band is the approximate 95% range. A dashed line marks a change of model, "
                      "question list, conditions, engines or questions answered, and a cycle with "
                      "no answer is left blank.")};
    FOR_EACH (cycle, trend->cycles)
        *LIST_ADD(arena, chart.steps) = cycle_title(view, cycle);
    FOR_EACH (line, view->results->overall_lines)
        if (view_leads_with(view, line->subject))
            add_overall_plot(view, &chart, line);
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
                      point->counted->spreads[METRIC_MENTION].range,
                      false,
                      point->previous != NULL,
                      point->previous ? mention_rate(point->previous) : 0,
                      is_break(point->join),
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
        row_labels_surface(view->labels, point->counted->group.key.subject_conditions).note;
    const char *caution = point_at(line, point->cycle, 1) ? conditions : break_text(point->join);
    cell.detail =
        both_texts(view, like_for_like_text(view, point->join, point->like_for_like), cell.detail);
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
    table_add_column(table, TR("Brand"), COLUMN_GROUP);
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

/* A report prints only the last table. */
static void put_mentions(View *view, Span cycles) {
    size_t last = cycles.end - MIN(cycles.end - cycles.start, CYCLE_COLUMNS_MAX);
    if (view->results->report && last > cycles.start) {
        page_open_only(view->page, ON_SCREEN);
        put_tables(view, MAIN_MENTION, true, (Span){cycles.start, last});
        page_close_only(view->page);
        cycles.start = last;
    }
    put_tables(view, MAIN_MENTION, true, cycles);
}

static void put_rates(View *view, Span cycles) {
    put_mentions(view, cycles);
    page_open_section(view->page, TR("The same for Recommended and Cited"));
    put_tables(view, MAIN_RECOMMENDATION, true, cycles);
    put_tables(view, MAIN_CITATION, true, cycles);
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
    put_overall_tables(view, recent_cycles(view));
    if (!view->results->report && view->results->overall_lines.count)
        page_aside(view->page, "%s", overall_weighting_text());
    basis_notice_put_cycles(view);
    page_paragraph(
        view->page,
        TR("Each column is one cycle, named by its first day, with that cycle's own rate. Figures "
           "on either side of a new model, question list or conditions are different measurements, "
           "and so are figures that rest on other engines or questions."));
    Span recent = recent_cycles(view);
    put_rates(view, recent);
    if (!recent.start)
        return;
    /* The workbench's links are long, and its page is no file that must fit in an e-mail. */
    if (view->presentation.is_part)
        page_add_room(view->page, recent.start * (PAGE_BYTES_MAX / RECENT_CYCLES));
    page_open_section(view->page, TR_COUNT(recent.start, "%s earlier cycle", "%s earlier cycles"));
    put_overall_tables(view, (Span){0, recent.start});
    put_rates(view, (Span){0, recent.start});
    page_close_section(view->page);
}

static bool put_opening(View *view) {
    const Trend *trend = view->results->trend;
    view_open(view, TR("AI visibility trend"),
              TR_COUNT(trend->cycles.count, "%s cycle", "%s cycles"));
    if (!trend->lines.count)
        page_notice(view->page, TR("Not measured."),
                    TR("No cycle holds a valid answer, so no rate can be given."));
    return trend->lines.count > 0;
}

static Cell cycle_count(const View *view, const TrendCycle *cycle, size_t count, const char *filter,
                        const char *value) {
    Cell cell = count_cell(count, view->arena);
    if (count && cycle->address)
        cell_link(&cell, cell.text,
                  link_to_filter(cycle->address, filter, value, cycle->summary->basis, view->arena),
                  view->arena);
    return cell;
}

static void put_cycles(View *view) {
    Table *table = table_new(view->page);
    table_add_columns(table, TITLES(TR("Cycle"), TR("Period"), TR("Panel")), COLUMN_TEXT);
    table_add_columns(table, TITLES(TR("Valid observations"), TR("Answers that await review")),
                      COLUMN_NUMBER);
    bool has_unknown = false;
    FOR_EACH (cycle, view->results->trend->cycles)
        has_unknown |= cycle->summary->whole.sources_unknown > 0;
    if (has_unknown)
        table_add_column(table, TR("Answers with unknown sources"), COLUMN_NUMBER);
    FOR_EACH (cycle, view->results->trend->cycles) {
        const CycleTotals *whole = &cycle->summary->whole;
        const Panel *panel = cycle->summary->panel;
        table_add_text(table, cycle->name);
        table_add_cell(table, whole->totals.valid
                                  ? (Cell){view_days_text(view, whole->first, whole->last)}
                                  : unmeasured_cell());
        table_add_cell(table,
                       (Cell){panel->version, panel->sample ? TR("Invented sample data.") : NULL});
        table_add_cell(table, cycle_count(view, cycle, whole->totals.valid, "status",
                                          STATUS_NAMES[STATUS_VALID]));
        table_add_cell(table, cycle_count(view, cycle, whole->pending, "review", "pending"));
        if (has_unknown)
            table_add_cell(table,
                           cycle_count(view, cycle, whole->sources_unknown, "sources", "unknown"));
    }
    page_heading(view->page, TR("Cycles"));
    page_table(view->page, table);
}

void trend_put_page(View *view) {
    if (put_opening(view))
        trend_put(view);
    headline_put_notes(view);
    view_put_sources_unknown(view);
    page_open_only(view->page, ON_SCREEN);
    put_cycles(view);
    page_close_only(view->page);
    view_put_conditions(view);
    method_put(view->page, view->shown, view->run_context.basis, (TextList){0});
    view_close(view);
}

void trend_put_headline(View *view) {
    if (!put_opening(view))
        return;
    Span recent = recent_cycles(view);
    put_overall_tables(view, recent_cycles(view));
    put_tables(view, MAIN_MENTION, true, recent);
    view_put_sources_unknown(view);
    if (recent.start)
        page_aside(
            view->page,
            TR_PLURAL(recent.start, "%s earlier cycle is in %s.", "%s earlier cycles are in %s."),
            NUMBER(recent.start), view->rest);
}
