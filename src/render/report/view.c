#include "render/report/view.h"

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
            add_row_key(view, counted->row.group.key.subject_conditions, is_own);
        view->run_context.pending += is_own ? summary->whole.pending : 0;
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
    language_use(presentation.language);
    Page *page = page_new(medium, out);
    bool is_headline = medium != MEDIUM_HTML && medium != MEDIUM_MARKDOWN;
    View *view = g_new(View, 1);
    *view = (View){results,
                   presentation,
                   page,
                   page_arena(page),
                   out,
                   .labels = row_labels_new(page_arena(page)),
                   .drilldowns = medium == MEDIUM_HTML && !presentation.is_public
                                     ? drilldowns_new(results)
                                     : NULL,
                   .rows_max = is_headline ? HEADLINE_ROWS_MAX : PAGE_ROWS_MAX,
                   .rest = is_headline ? TR("the files") : TR("the JSON file and the CSV export")};
    add_results(view);
    return view;
}

void view_free(View *view) {
    if (!view)
        return;
    drilldowns_free(view->drilldowns);
    row_labels_free(view->labels);
    page_free(view->page);
    language_use(LANGUAGE_ENGLISH);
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

static void put_standing(View *view) {
    const char *awaiting =
        arena_strdup(view->arena, TR_COUNT(view->run_context.pending, "%s answer awaits review.",
                                           "%s answers await review."));
    if (view->run_context.basis == BASIS_SUGGESTED)
        page_notice(view->page, TR("Provisional: based on suggested labels."),
                    arena_printf(view->arena, "%s %s", awaiting,
                                 TR("Labels that a machine suggested, and no person has checked, "
                                    "stand in for those reviews.")));
    else if (view->run_context.pending && view->results->corrected)
        page_notice(view->page, awaiting,
                    TR("Only the corrected estimate takes them in. Every other figure counts "
                       "reviewed answers alone."));
    else if (view->run_context.pending)
        page_notice(
            view->page, awaiting,
            TR("An answer enters a subject's figures only once it is reviewed for that subject. "
               "Unless the reviewed ones were drawn at random, they may not be typical."));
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

static void put_sources_unknown(View *view) {
    size_t count = count_sources_unknown(view->results);
    if (count)
        page_notice(
            view->page,
            arena_strdup(view->arena, TR_COUNT(count, "%s answer is left out of citation rates.",
                                               "%s answers are left out of citation rates.")),
            TR("An answer whose sources were not obtained counts neither as citing a site nor as "
               "failing to. It counts in every other rate."));
}

void view_open(View *view, const char *title, const char *dates) {
    const Panel *panel = view->panel;
    if (view->presentation.title)
        title = view->presentation.title;
    else if (view->client)
        title = arena_printf(view->arena, TR("%s: %s"), title, view->client);
    if (view->run_context.basis == BASIS_SUGGESTED)
        title = arena_printf(view->arena, TR("%s (provisional)"), title);
    if (panel->sample)
        title = arena_printf(view->arena, TR("%s (sample data)"), title);
    const char *subtitle = arena_printf(view->arena, TR("%s · panel %s"), dates, panel->version);
    if (view->presentation.is_part)
        page_aside(view->page, "%s", subtitle);
    else
        page_open_document(view->page, (DocumentHeader){title, subtitle, view->presentation.logo});
    if (panel->sample)
        page_notice(view->page, TR("Invented sample data."),
                    TR("This is not a measurement of any real company or AI engine."));
    put_standing(view);
    put_sources_unknown(view);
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

void view_close(View *view) {
    const Panel *panel = view->panel;
    if (view->drilldowns)
        put_drilldowns(view);
    if (view->presentation.is_part)
        return;
    TextList sentences = {0};
    if (panel->sample)
        *LIST_ADD(view->arena, sentences) = TR("Invented sample data, not a measurement.");
    if (view->run_context.basis == BASIS_SUGGESTED)
        *LIST_ADD(view->arena, sentences) =
            TR("Provisional: includes unreviewed, suggested labels.");
    if (view->presentation.is_public)
        *LIST_ADD(view->arena, sentences) =
            TR("Public edition: without answer text, reviewers, evidence or query strings.");
    *LIST_ADD(view->arena, sentences) =
        arena_printf(view->arena, TR("Made with geoloop %s from panel %s, SHA-256 %s."),
                     GEOLOOP_VERSION, panel->version, panel->sha256);
    page_close_document(view->page, arena_take(view->arena, text_list_join(sentences, " ")));
}

void view_put_rest(View *view, size_t count, size_t shown) {
    if (count > shown)
        page_aside(view->page,
                   TR_PLURAL(count - shown, "%s more row is in %s.", "%s more rows are in %s."),
                   NUMBER(count - shown), view->rest);
}

void view_put_conditions(View *view) {
    Terms terms = row_labels_conditions(view->labels);
    Terms shown = {terms.items, MIN(terms.count, view->rows_max)};
    if (terms.count > 1)
        page_paragraph(view->page, TR("The conditions on each surface:"));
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
