#include "render/report/view.h"

#include "render/report/basis_notice.h"
#include "render/report/figures.h"
#include "render/report/limitations.h"

bool view_leads_with(const View *view, const SubjectConditions *subject_conditions) {
    return text_equal(view->results->client_id, subject_conditions->subject_id);
}

static Rows client_first(const View *view, Rows rows) {
    Rows ordered = {ARENA_NEW(view->arena, Row, rows.count)};
    FOR_EACH (row, rows)
        if (view_leads_with(view, row->key->subject_conditions))
            ordered.items[ordered.count++] = *row;
    FOR_EACH (row, rows)
        if (!view_leads_with(view, row->key->subject_conditions))
            ordered.items[ordered.count++] = *row;
    return ordered;
}

static Rows measured_rows(const View *view, ReportRows source) {
    Rows rows = {0};
    FOR_EACH (row, source)
        *LIST_ADD(view->arena, rows) = (Row){&row->group.key, .measured = row};
    return client_first(view, rows);
}

static Rows compared_rows(const View *view, ComparisonRows source) {
    Rows rows = {0};
    FOR_EACH (row, source)
        *LIST_ADD(view->arena, rows) = (Row){&row->key, .compared = row};
    return client_first(view, rows);
}

static void add_row_key(View *view, const SubjectConditions *subject_conditions, bool is_own) {
    row_labels_add(view->labels, subject_conditions, is_own);
    if (!view->client && view_leads_with(view, subject_conditions))
        view->client = row_labels_subject(view->labels, subject_conditions).text;
    if (!is_own)
        return;
    view->subject_count = row_labels_subject_count(view->labels);
    view->surface_count = row_labels_surface_count(view->labels);
}

static void add_earlier_cycles(View *view, TrendCycles cycles, bool is_own) {
    for (size_t i = cycles.count - 1; i-- > 0;) {
        const CycleSummary *summary = cycles.items[i].summary;
        FOR_EACH (counted, summary->rows)
            add_row_key(view, counted->group.key.subject_conditions, is_own);
        view->run_context.pending += is_own ? summary->whole.pending : 0;
        view->run_context.undrawn += is_own ? summary->whole.undrawn : 0;
        view->run_context.provisional += is_own ? summary->whole.provisional : 0;
    }
}

static void add_period(View *view, const ObservationSet *attempts, bool is_own) {
    const RunContext *run_context = observation_set_run_context(attempts);
    for (uint32_t i = 0; i < observation_set_subject_conditions_count(attempts); i++)
        add_row_key(view, observation_set_subject_conditions(attempts, i), is_own);
    if (!is_own)
        return;
    if (!view->panel)
        view->run_context = (RunContext){run_context->roster, run_context->basis};
    view->panel = view->panel ? view->panel : observation_set_panel(attempts);
    view->run_context.pending += run_context->pending;
    view->run_context.undrawn += run_context->undrawn;
    view->run_context.provisional += run_context->provisional;
}

static void add_results(View *view) {
    const Results *results = view->results;
    if (results->report)
        add_period(view, results->report->attempts, true);
    FOR_EACH (records, results->records)
        if (!results->trend || records == results->records.items)
            add_period(view, records->attempts, !results->report);
    if (results->trend)
        add_earlier_cycles(view, results->trend->cycles, !results->report);
    for (size_t i = 0; results->corrected && i < results->corrected->summary.count; i++)
        row_labels_add(view->labels, results->corrected->summary.items[i].key.subject_conditions,
                       true);
    if (results->comparison)
        view->moved = compared_rows(view, results->comparison->summary);
    view->summary = results->report ? measured_rows(view, results->report->summary) : view->moved;
    if (results->report)
        view->groups = measured_rows(view, results->report->groups);
    else if (results->comparison)
        view->groups = compared_rows(view, results->comparison->groups);
}

View *view_new(const Results *results, Presentation presentation, Medium medium, GString *out) {
    Language outer = language_in_use();
    /* A part is in the language of the page that shows it. */
    if (!presentation.is_part)
        language_use(presentation.language);

    Page *page = page_new(medium, out);
    bool is_headline = medium != MEDIUM_HTML && medium != MEDIUM_MARKDOWN;
    View *view = g_new(View, 1);
    *view = (View){results,
                   presentation,
                   page,
                   page_arena(page),
                   out,
                   .outer_language = outer,
                   .labels = row_labels_new(page_arena(page)),
                   .drilldowns = medium == MEDIUM_HTML && !presentation.is_public
                                     ? drilldowns_new(results)
                                     : NULL,
                   .rows_max = is_headline ? HEADLINE_ROWS_MAX : PAGE_ROWS_MAX,
                   .rest_place = results->report       ? IN_REPORT
                                 : results->comparison ? IN_COMPARISON
                                                       : IN_TREND,
                   .rest = is_headline ? TR("the files") : NULL};
    add_results(view);
    return view;
}

void view_free(View *view) {
    if (!view)
        return;
    drilldowns_free(view->drilldowns);
    row_labels_free(view->labels);
    page_free(view->page);
    language_use(view->outer_language);
    g_free(view);
}

const char *view_period_text(const View *view, Period period) {
    return view_days_text(view, period.first->observed_at, period.last->observed_at);
}

const char *view_days_text(const View *view, Micros from, Micros to) {
    int32_t first = time_day(from), last = time_day(to);
    return first == last
               ? arena_strdup(view->arena, DAY_TEXT(first))
               : arena_printf(view->arena, TR("%s to %s"), DAY_TEXT(first), DAY_TEXT(last));
}

const char *view_surface_text(const View *view, const SubjectConditions *subject_conditions) {
    return row_label_text(row_labels_surface(view->labels, subject_conditions), view->arena);
}

const char *view_url(const View *view, const char *url) {
    return view->presentation.is_public ? arena_strndup(view->arena, url, strcspn(url, "?#")) : url;
}

/* In the page's own periods together. */
static size_t count_sources_unknown(const Results *results) {
    if (results->report)
        return answers_count_sources_unknown(results->report->attempts);
    size_t count = 0;
    for (Side side = BEFORE; results->comparison && side < PERIODS; side++)
        count += answers_count_sources_unknown(results->comparison->attempts[side]);
    for (size_t i = 0; results->trend && i < results->trend->cycles.count; i++)
        count += results->trend->cycles.items[i].summary->whole.sources_unknown;
    return count;
}

static void link_sources_unknown(View *view, Cell *cell, const ObservationSet *period,
                                 const char *words) {
    cell_link(cell, words, figure_filter_link(view, period, "sources", "unknown"), view->arena);
}

static void add_sources_unknown_by_period(View *view, Cell *notice) {
    for (Side side = BEFORE; side < PERIODS; side++) {
        const ObservationSet *period = view->results->comparison->attempts[side];
        size_t count = answers_count_sources_unknown(period);
        if (!count)
            continue;
        const char *words = arena_printf(
            view->arena, TR("%s: %s"), side == BEFORE ? TR("Before") : TR("After"), NUMBER(count));
        notice->note = arena_printf(view->arena, "%s %s.", notice->note, words);
        link_sources_unknown(view, notice, period, words);
    }
}

void view_put_sources_unknown(View *view) {
    size_t count = count_sources_unknown(view->results);
    if (!count)
        return;
    Cell notice = {
        arena_strdup(view->arena, TR_COUNT(count, "%s answer is left out of citation rates.",
                                           "%s answers are left out of citation rates.")),
        TR("An answer whose sources were not obtained counts neither as citing a site nor as "
           "failing to. It counts in every other rate.")};
    const Results *results = view->results;
    if (results->report)
        link_sources_unknown(view, &notice, results->report->attempts, NUMBER(count));
    else if (results->comparison && view->presentation.is_part)
        add_sources_unknown_by_period(view, &notice);
    page_linked_notice(view->page, &notice);
}

void view_open_frame(View *view, const char *title, const char *dates) {
    const Panel *panel = view->panel;
    if (view->presentation.title)
        title = view->presentation.title;
    else if (view->client)
        title = arena_printf(view->arena, TR("%s: %s"), title, view->client);
    if (basis_notice_is_provisional(view))
        title = arena_printf(view->arena, TR("%s (provisional)"), title);
    if (panel->sample)
        title = arena_printf(view->arena, TR("%s (sample data)"), title);
    const char *subtitle = dates;
    if (view->presentation.agency)
        subtitle = arena_printf(view->arena, TR("%s · Prepared by %s"), subtitle,
                                view->presentation.agency);
    if (view->presentation.is_part)
        page_aside(view->page, "%s", subtitle);
    else
        page_open_document(view->page,
                           (DocumentHeader){title, subtitle, view->presentation.logo,
                                            view->presentation.colour, view->presentation.script});
}

void view_put_sample_notice(View *view) {
    if (view->panel->sample)
        page_notice(view->page, TR("Invented sample data."),
                    TR("This is not a measurement of any real company or AI engine."));
}

void view_put_late_answers(View *view) {
    const char *late = limitation_of_late_answers(view->results->comparison, view->arena);
    if (late)
        page_aside(view->page, "%s", late);
}

void view_open(View *view, const char *title, const char *dates) {
    view_open_frame(view, title, dates);
    view_put_sample_notice(view);
    basis_notice_put(view);
    view_put_late_answers(view);
}

static void put_drilldowns(View *view) {
    if (drilldowns_are_cut(view->drilldowns))
        page_aside(
            view->page,
            TR("An underlined figure opens the answers behind it. To stay under 5 MB, this page "
               "holds at most %s answers, and %s in a list; later figures have no link."),
            NUMBER(DRILLDOWN_CARDS_MAX), NUMBER(DRILLDOWN_ANSWERS_MAX));
    else if (!view->presentation.is_part)
        page_aside(view->page, TR("An underlined figure opens the answers behind it."));
    drilldowns_write(view->drilldowns, view->out->len, view->out);
}

/* What the figures must never be mistaken for. */
static TextList marks_of(const View *view) {
    TextList marks = {0};
    if (view->panel->sample)
        *LIST_ADD(view->arena, marks) = TR("Invented sample data, not a measurement.");
    if (basis_notice_is_provisional(view))
        *LIST_ADD(view->arena, marks) = TR("Provisional: includes unreviewed, suggested labels.");
    return marks;
}

static void put_panels(View *view) {
    const Comparison *comparison = view->results->comparison;
    const Panel *panel = view->panel,
                *earlier = comparison ? observation_set_panel(comparison->attempts[BEFORE]) : panel;
    if (!view->presentation.is_part)
        page_aside(view->page, TR("The questions are those of the panel %s, SHA-256 %s."),
                   panel->version, panel->sha256);
    if (!text_equal(earlier->version, panel->version))
        page_aside(view->page, TR("The earlier period is on the panel %s."), earlier->version);
}

void view_close(View *view) {
    TextList sentences = marks_of(view);
    if (sentences.count)
        page_mark_every_sheet(view->page, arena_take(view->arena, text_list_join(sentences, " ")));
    page_open_only(view->page, ON_SCREEN);
    if (view->drilldowns)
        put_drilldowns(view);
    put_panels(view);
    page_close_only(view->page);
    if (view->presentation.is_part)
        return;
    if (view->presentation.is_public)
        *LIST_ADD(view->arena, sentences) =
            TR("Public edition: without answer text, reviewers, evidence or query strings.");
    *LIST_ADD(view->arena, sentences) =
        arena_printf(view->arena, TR("Made with geoloop %s."), GEOLOOP_VERSION);
    page_close_document(view->page, arena_take(view->arena, text_list_join(sentences, " ")));
}

void view_put_rest_in(View *view, RestPlace place, size_t count, size_t shown) {
    static const char *const PLACES[] = {
        [IN_REPORT] = TR_LATER("the report's JSON file"),
        [IN_COMPARISON] = TR_LATER("the comparison's JSON file"),
        [IN_TREND] = TR_LATER("the trend's JSON file"),
        [IN_EXPORT] = TR_LATER("the CSV export"),
        [IN_ACTION_LIST] = TR_LATER("the list of actions"),
    };
    if (count > shown)
        page_aside(view->page,
                   TR_PLURAL(count - shown, "%s more row is in %s.", "%s more rows are in %s."),
                   NUMBER(count - shown), view->rest ? view->rest : TR(PLACES[place]));
}

void view_put_rest(View *view, size_t count, size_t shown) {
    view_put_rest_in(view, view->rest_place, count, shown);
}

void view_put_list(View *view, Table *table, size_t count, size_t shown, size_t printed) {
    table_limit_on_paper(table, printed);
    page_table(view->page, table);
    if (count <= shown)
        return;
    page_open_only(view->page, ON_SCREEN);
    view_put_rest(view, count, shown);
    page_close_only(view->page);
}

void view_put_conditions(View *view) {
    Terms terms = row_labels_conditions(view->labels);
    Terms shown = {terms.items, MIN(terms.count, view->rows_max)};
    if (terms.count > 1)
        page_paragraph(view->page, TR("The conditions on each engine:"));
    page_terms(view->page, shown);
    view_put_rest(view, terms.count, shown.count);
}

Rows view_select(const View *view, Rows rows, bool (*wanted)(const Row *row)) {
    Rows selected = {0};
    FOR_EACH (row, rows)
        if (wanted(row))
            *LIST_ADD(view->arena, selected) = *row;
    return selected;
}

Rows view_own(const View *view, Rows rows) {
    size_t count = 0;
    while (count < rows.count && view_leads_with(view, rows.items[count].key->subject_conditions))
        count++;
    return count ? (Rows){rows.items, count} : rows;
}

Rows view_others(const View *view, Rows rows) {
    size_t own = view_own(view, rows).count;
    return own ? (Rows){rows.items + own, rows.count - own} : rows;
}

bool row_is_control(const Row *row) {
    return row->key->subject_conditions->control;
}

bool row_is_unbranded(const Row *row) {
    return !row_is_control(row);
}

Rate row_rate(const Row *row, Metric metric) {
    if (row->measured)
        return row->measured->tally.rates[metric];
    Rate both = row->compared->paired[BEFORE].rates[metric];
    rate_add(&both, row->compared->paired[AFTER].rates[metric]);
    return both;
}
