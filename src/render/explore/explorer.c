#include "render/explore/explorer.h"

#include "measure/standing.h"
#include "render/report/basis_notice.h"
#include "render/report/day_words.h"

Explorer *explorer_new(const Results *results, Scope scope, const char *query, GString *out) {
    View *view =
        view_new(results, (Presentation){.is_part = true, .scope = scope}, MEDIUM_HTML, out);
    Explorer *explorer = g_new(Explorer, 1);
    *explorer = (Explorer){results,    results->report->attempts,
                           scope,      cycles_of_span(results->cycles, scope.since),
                           query,      .view = view,
                           view->page, view->arena};
    explorer->client = explorer_brand_name(explorer, results->client_id);
    return explorer;
}

void explorer_free(Explorer *explorer) {
    if (explorer)
        view_free(explorer->view);
    g_free(explorer);
}

void explorer_lead(Explorer *explorer, Cells sentences) {
    Period period = explorer->results->report->period;
    page_findings(explorer->page, sentences);
    if (period.first)
        page_aside(
            explorer->page, TR("Answers of %s. An underlined figure opens those behind it."),
            day_words_span(period.first->observed_at, period.last->observed_at, explorer->arena));
    basis_notice_put(explorer->view);
}

Cell *explorer_say(Explorer *explorer, Cells *sentences, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Cell *sentence = LIST_ADD(explorer->arena, *sentences);
    sentence->text = arena_take(explorer->arena, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return sentence;
}

void explorer_say_mentions(Explorer *explorer, Cells *sentences, const char *subject_id,
                           ObservationEntries attempts) {
    Cell *sentence =
        explorer_say(explorer, sentences, TR("%s is mentioned in %s."),
                     explorer_brand_name(explorer, subject_id),
                     answers_text(attempts_rate(attempts, METRIC_MENTION), explorer->arena));
    explorer_link_brand(explorer, sentence, subject_id);
    explorer_link_rate(explorer, sentence, attempts, METRIC_MENTION);
}

static const char *base_of(const Explorer *explorer) {
    return explorer->results->records.items->address;
}

void explorer_lead_with_nothing(Explorer *explorer) {
    Cells sentences = {0};
    const char *base = base_of(explorer);
    if (!explorer->client)
        cell_link(explorer_say(explorer, &sentences,
                               TR("This run does not say which brand is the client. %s."),
                               TR("Track the client")),
                  TR("Track the client"), arena_printf(explorer->arena, "%s/settings/brand", base),
                  explorer->arena);
    else if (explorer->results->report->totals.valid)
        explorer_say(
            explorer, &sentences,
            TR("No answer is counted here. Widen the filter above, or choose another cycle."));
    else
        cell_link(
            explorer_say(explorer, &sentences, TR("No answer of this cycle is counted yet. %s."),
                         TR("See what is due")),
            TR("See what is due"), arena_printf(explorer->arena, "%s/", base), explorer->arena);
    explorer_lead(explorer, sentences);
}

const char *explorer_path(const Explorer *explorer, const char *start, const char *name) {
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    return arena_printf(explorer->arena, "%s%s", start, escaped);
}

static const char *address_in(const Explorer *explorer, const char *base, const char *path) {
    const char *query = explorer->query;
    const char *joint = !*query ? "" : strchr(path, '?') ? "&" : "?";
    return arena_printf(explorer->arena, "%s/%s%s%s", base, path, joint, query + (*query != 0));
}

const char *explorer_address(const Explorer *explorer, const char *path) {
    return address_in(explorer, base_of(explorer), path);
}

/* Of a path with one more filter, unless the query has one of that name. */
static const char *with_filter(const Explorer *explorer, const char *path, const char *name,
                               const char *value) {
    const char *query = explorer->query;
    if (strstr(query, arena_printf(explorer->arena, "?%s=", name)) ||
        strstr(query, arena_printf(explorer->arena, "&%s=", name)))
        return path;
    return explorer_path(
        explorer,
        arena_printf(explorer->arena, "%s%c%s=", path, strchr(path, '?') ? '&' : '?', name), value);
}

const char *explorer_cycle_address(const Explorer *explorer, size_t cycle, const char *path) {
    const char *basis = BASIS_NAMES[explorer->view->run_context.basis];
    return address_in(explorer, explorer->cycles.items[cycle].address,
                      with_filter(explorer, path, "basis", basis));
}

const char *explorer_brand_name(const Explorer *explorer, const char *subject_id) {
    const Roster *roster = observation_set_run_context(explorer->attempts)->roster;
    const Tracked *tracked = roster && subject_id ? roster_find(roster, subject_id) : NULL;
    if (tracked)
        return tracked->subject.name;
    FOR_EACH (row, explorer->results->report->summary)
        if (text_equal(row->group.key.subject_conditions->subject_id, subject_id))
            return row->group.key.subject_conditions->subject_name;
    return NULL;
}

const char *explorer_engine_name(const Explorer *explorer, const char *surface) {
    return row_labels_surface_name(explorer->view->labels, surface);
}

const char *explorer_engine_names(const Explorer *explorer, TextList surfaces) {
    TextList names = {0};
    FOR_EACH (surface, surfaces)
        *LIST_ADD(explorer->arena, names) = explorer_engine_name(explorer, *surface);
    return names_text(names, explorer->arena);
}

static Cell linked_cell(const Explorer *explorer, const char *text, const char *path) {
    Cell cell = {text};
    cell_link(&cell, text, explorer_address(explorer, path), explorer->arena);
    return cell;
}

void explorer_link_brand(const Explorer *explorer, Cell *cell, const char *subject_id) {
    cell_link(cell, explorer_brand_name(explorer, subject_id),
              explorer_address(explorer, explorer_path(explorer, "rival/", subject_id)),
              explorer->arena);
}

Cell explorer_brand_cell(const Explorer *explorer, const char *subject_id) {
    Cell cell = {explorer_brand_name(explorer, subject_id)};
    explorer_link_brand(explorer, &cell, subject_id);
    cell.is_strong = text_equal(subject_id, explorer->results->client_id);
    return cell;
}

Cell explorer_question_cell(const Explorer *explorer, const Prompt *prompt) {
    return linked_cell(explorer, prompt->text, explorer_path(explorer, "question/", prompt->id));
}

Cell explorer_engine_cell(const Explorer *explorer, const char *surface, const char *path) {
    const char *name = explorer_engine_name(explorer, surface);
    return explorer->scope.surface
               ? (Cell){name}
               : linked_cell(explorer, name, with_filter(explorer, path, "engine", surface));
}

Cell explorer_topic_cell(const Explorer *explorer, const char *topic, const char *path) {
    return explorer->scope.topic
               ? (Cell){topic}
               : linked_cell(explorer, topic, with_filter(explorer, path, "topic", topic));
}

void explorer_link(Explorer *explorer, Cell *cell, const char *words, ObservationEntries attempts,
                   Subset subset) {
    if (attempts.count)
        cell_link(cell, words,
                  figure_drilldown(explorer->view,
                                   (Drilldown){metric_title(subset.value), NULL, attempts, subset}),
                  explorer->arena);
}

void explorer_link_rate(Explorer *explorer, Cell *cell, ObservationEntries attempts,
                        Metric metric) {
    Rate rate = attempts_rate(attempts, metric);
    if (rate.count)
        explorer_link(explorer, cell, NUMBER(rate.count), attempts, (Subset){SUBSET_COUNT, metric});
    explorer_link(explorer, cell, NUMBER(rate.of), attempts, (Subset){SUBSET_DENOMINATOR, metric});
}

void explorer_link_answers(Explorer *explorer, Cell *cell, const char *words, const char *what,
                           ObservationEntries answers) {
    if (answers.count)
        cell_link(cell, words, figure_drilldown(explorer->view, (Drilldown){what, NULL, answers}),
                  explorer->arena);
}

void explorer_link_citing(Explorer *explorer, Cell *cell, const char *name,
                          ObservationEntries citing, ObservationEntries known) {
    explorer_link_answers(explorer, cell, NUMBER(citing.count),
                          arena_printf(explorer->arena, TR("Cites %s"), name), citing);
    explorer_link_answers(explorer, cell, NUMBER(known.count), TR("Sources are known"), known);
}

static Cell barred_cell(const Explorer *explorer, Rate rate) {
    Cell cell = fraction_cell(rate, explorer->arena);
    cell.bar_count = rate.of > 0;
    cell.bars[0] = rate_value(rate);
    return cell;
}

Cell explorer_rate_cell(Explorer *explorer, ObservationEntries attempts, Metric metric) {
    Cell cell = barred_cell(explorer, attempts_rate(attempts, metric));
    explorer_link_rate(explorer, &cell, attempts, metric);
    return cell;
}

Cell explorer_citing_cell(Explorer *explorer, const char *name, ObservationEntries citing,
                          ObservationEntries known) {
    Cell cell = barred_cell(explorer, (Rate){(uint32_t)citing.count, (uint32_t)known.count});
    explorer_link_citing(explorer, &cell, name, citing, known);
    return cell;
}

Metrics explorer_metrics(const Explorer *explorer, ObservationEntries attempts) {
    Metric *measured = ARENA_NEW(explorer->arena, Metric, MAIN_METRIC_COUNT);
    size_t count = 0;
    for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
        if (attempts_rate(attempts, MAIN_METRICS[metric]).of)
            measured[count++] = MAIN_METRICS[metric];
    return (Metrics){measured, count};
}

void explorer_add_metric_columns(Table *table, Metrics metrics) {
    FOR_EACH (metric, metrics)
        table_add_column(table, metric_title(*metric), COLUMN_NUMBER);
}

static void put_rows(Explorer *explorer, Listing listing, size_t first, size_t end) {
    Table *table = table_new(explorer->page);
    listing.add_columns(explorer, table, listing.items);
    for (size_t row = first; row < end; row++)
        listing.add_row(explorer, table, listing.items, row);
    page_table(explorer->page, table);
}

void explorer_put_rest(Explorer *explorer, size_t count) {
    if (count > EXPLORE_ROWS_MAX)
        page_aside(explorer->page,
                   TR("Only the first %s of %s are shown. Narrow the filter for others."),
                   NUMBER(EXPLORE_ROWS_MAX), NUMBER(count));
}

void explorer_put_listing(Explorer *explorer, Listing listing) {
    /* A fold is not worth it for a row or two. */
    size_t open = listing.count <= EXPLORE_ROWS_OPEN + 2 ? listing.count : EXPLORE_ROWS_OPEN;
    size_t end = MIN(listing.count, EXPLORE_ROWS_MAX);
    put_rows(explorer, listing, 0, open);
    if (open == end)
        return;
    page_open_section(explorer->page,
                      arena_printf(explorer->arena, TR("%s more"), NUMBER(end - open)));
    put_rows(explorer, listing, open, end);
    explorer_put_rest(explorer, listing.count);
    page_close_section(explorer->page);
}

ChartLine explorer_line(const Explorer *explorer, const char *name, RateHistory history) {
    ChartLine line = {name};
    FOR_EACH (point, history)
        *LIST_ADD(explorer->arena, line.points) =
            (LinePoint){point->cycle, rate_value(point->rate),
                        fraction_text(point->rate, explorer->arena), NO_RANGE, point->continues};
    return line;
}

void explorer_put_history(Explorer *explorer, LineChart chart) {
    TrendCycles cycles = explorer->cycles;
    bool has_past = false, breaks = false;
    FOR_EACH (line, chart.lines) {
        FOR_EACH (point, line->points) {
            has_past |= point->step + 1 < cycles.count;
            breaks |= point > line->points.items && !point->continues;
        }
    }
    if (!has_past)
        return;
    Micros latest = cycles.items[cycles.count - 1].summary->whole.last;
    FOR_EACH (cycle, cycles) {
        const CycleTotals *whole = &cycle->summary->whole;
        *LIST_ADD(explorer->arena, chart.steps) =
            whole->totals.valid ? day_words_before(whole->last, latest, explorer->arena)
                                : cycle->name;
    }
    chart.legend = arena_printf(explorer->arena,
                                breaks ? TR("%s. A line breaks where the engines, their models or "
                                            "the questions answered changed.")
                                       : "%s.",
                                chart.title);
    page_heading(explorer->page, TR("History"));
    page_line_chart(explorer->page, &chart);
}
