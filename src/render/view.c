#include "render/view.h"

#include "base/text.h"
#include "render/cells.h"
#include "render/links.h"

static View *view_new(const Panel *panel, Standing standing, Extent extent, Medium medium,
                      GString *out) {
    Page *page = page_new(medium, out);
    View *view = g_new(View, 1);
    const Roster *roster = standing.roster;
    const Subject *lead = roster && roster->subjects.count ? &roster->subjects.items[0].subject
                                                           : panel->identity_subject;
    *view =
        (View){page, page_arena(page), panel, standing, lead, labels_new(page_arena(page)), extent};
    return view;
}

void view_free(View *view) {
    if (view) {
        labels_free(view->labels);
        page_free(view->page);
    }
    g_free(view);
}

const char *view_link(const View *view, const Row *row, Side side) {
    /* A list has only reviewed labels, so it would not add up to a provisional figure. */
    return view->standing.basis == BASIS_REVIEWED
               ? link_to_row(view->answers[side], row->key, view->arena)
               : NULL;
}

bool view_leads_with(const View *view, const Setting *setting) {
    return view->lead && text_equal(view->lead->id, setting->subject_id);
}

static Rows lead_first(const View *view, Rows rows) {
    Rows ordered = {ARENA_NEW(view->arena, Row, rows.count)};
    FOR_EACH (row, rows)
        if (view_leads_with(view, row->key->setting))
            ordered.items[ordered.count++] = *row;
    FOR_EACH (row, rows)
        if (!view_leads_with(view, row->key->setting))
            ordered.items[ordered.count++] = *row;
    return ordered;
}

static Rows measured_rows(const View *view, ReportRows source) {
    Rows rows = {0};
    FOR_EACH (row, source)
        *LIST_ADD(view->arena, rows) = (Row){&row->group.key, .measured = row};
    return lead_first(view, rows);
}

static Rows compared_rows(const View *view, ComparisonRows source) {
    Rows rows = {0};
    FOR_EACH (row, source)
        *LIST_ADD(view->arena, rows) = (Row){&row->key, .compared = row};
    return lead_first(view, rows);
}

View *view_of_report(const Report *report, Extent extent, Medium medium, GString *out) {
    View *view = view_new(report->panel, *attempts_standing(report->attempts), extent, medium, out);
    view->summary = measured_rows(view, report->summary);
    view->groups = measured_rows(view, report->groups);
    FOR_EACH (row, view->summary)
        labels_add(view->labels, row->key->setting);
    return view;
}

View *view_of_comparison(const Comparison *comparison, Extent extent, Medium medium, GString *out) {
    Standing standing = comparison->standings[AFTER];
    standing.pending += comparison->standings[BEFORE].pending;
    View *view = view_new(comparison->panel, standing, extent, medium, out);
    view->summary = compared_rows(view, comparison->summary);
    view->groups = compared_rows(view, comparison->groups);
    FOR_EACH (row, view->summary)
        labels_add(view->labels, row->key->setting);
    FOR_EACH (unmatched, comparison->unmatched)
        labels_add(view->labels, unmatched->key.setting);
    return view;
}

const char *view_period_text(const View *view, Period period) {
    int32_t first = time_day(period.first->observed_at);
    int32_t last = time_day(period.last->observed_at);
    return first == last ? arena_strdup(view->arena, DAY_TEXT(first))
                         : arena_printf(view->arena, "%s to %s", DAY_TEXT(first), DAY_TEXT(last));
}

static void put_standing(View *view) {
    const char *awaiting = arena_strdup(
        view->arena,
        text_count(view->standing.pending, "answer awaits review", "answers await review").text);
    if (view->standing.basis == BASIS_SUGGESTED)
        page_notice(view->page, "Provisional: based on suggested labels.",
                    arena_printf(view->arena,
                                 "%s. Labels that a machine suggested, and no person has checked, "
                                 "stand in for those reviews.",
                                 awaiting));
    else if (view->standing.pending)
        page_notice(view->page, arena_printf(view->arena, "%s.", awaiting),
                    "No figure here includes them. Unless the reviewed ones were drawn at random, "
                    "they may not be typical.");
}

void view_open(View *view, const char *title, const char *dates) {
    const Panel *panel = view->panel;
    const Setting *first = view->summary.count ? view->summary.items[0].key->setting : NULL;
    if (first && view_leads_with(view, first))
        title = arena_printf(view->arena, "%s: %s", title, view->lead->name);
    if (view->standing.basis == BASIS_SUGGESTED)
        title = arena_printf(view->arena, "%s (provisional)", title);
    if (panel->sample)
        title = arena_printf(view->arena, "%s (sample data)", title);
    const char *subtitle = arena_printf(view->arena, "%s · panel %s", dates, panel->version);
    if (view->is_part)
        page_aside(view->page, "%s", subtitle);
    else
        page_open_document(view->page, title, subtitle);
    if (panel->sample)
        page_notice(view->page, "Invented sample data.",
                    "This is not a measurement of any real company or AI engine.");
    put_standing(view);
}

void view_close(View *view) {
    const Panel *panel = view->panel;
    if (view->is_part)
        return;
    page_close_document(
        view->page, arena_printf(view->arena, "%s%sMade with geoloop %s from panel %s, SHA-256 %s.",
                                 panel->sample ? "Invented sample data, not a measurement. " : "",
                                 view->standing.basis == BASIS_SUGGESTED
                                     ? "Provisional: includes unreviewed, suggested labels. "
                                     : "",
                                 GEOLOOP_VERSION, panel->version, panel->sha256));
}

void view_put_rest(View *view, size_t count, size_t shown) {
    if (count > shown)
        page_aside(view->page, "%s in %s.",
                   text_count(count - shown, "more row is", "more rows are").text,
                   view->extent.rest);
}

void view_put_unreviewed(View *view, Rows listed, Rows eligible) {
    if (listed.count < eligible.count)
        page_aside(view->page, "What is not listed had no such review, and is not measured.");
}

void view_put_conditions(View *view) {
    Terms terms = labels_conditions(view->labels);
    Terms shown = {terms.items, MIN(terms.count, view->extent.rows_max)};
    if (terms.count > 1)
        page_paragraph(view->page, "The conditions on each surface:");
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

bool row_is_control(const Row *row) {
    return row->key->setting->control;
}

bool row_is_unbranded(const Row *row) {
    return !row_is_control(row);
}

Rate row_rate(const Row *row, Metric metric) {
    if (row->measured)
        return row->measured->tally.rates[metric];
    Rate before = row->compared->paired[BEFORE].rates[metric];
    Rate after = row->compared->paired[AFTER].rates[metric];
    return (Rate){before.count + after.count, before.of + after.of};
}

static Cell measured_cell(const View *view, const Row *row, Metric metric) {
    Rate rate = row_rate(row, metric);
    const char *link = view_link(view, row, AFTER);
    Cell cell = (metric == METRIC_COVERAGE ? fraction_cell : rate_cell)(rate, view->arena);
    if (rate.of && cell.note)
        cell_link(&cell, cell.text, link,
                  arena_printf(view->arena, "metric=%s&part=count", metric_name(metric)),
                  view->arena);
    cell_link_fraction(&cell, rate, metric, link, view->arena);
    return cell;
}

static Cell metric_cell(const View *view, const Row *row, Metric metric) {
    if (row->measured)
        return measured_cell(view, row, metric);
    for (size_t i = 0; i < COMPARED_METRIC_COUNT; i++) {
        if (metric != COMPARED_METRICS[i])
            continue;
        Cell cell = change_cell(row->compared->changes[metric], view->arena);
        cell_link_change(
            &cell, row->compared->changes[metric], metric,
            (const char *const[]){view_link(view, row, BEFORE), view_link(view, row, AFTER)},
            view->arena);
        return cell;
    }
    const Tally *paired = row->compared->paired;
    return rate_pair_cell(paired[BEFORE].rates[metric], paired[AFTER].rates[metric], view->arena);
}

static Table *keyed_table(View *view, Grain grain, const Columns *columns) {
    Table *table = table_new(view->page);
    table_add_column(table, grain == BY_SETTING ? "Subject" : "Surface", COLUMN_GROUP);
    table_add_column(table, grain == BY_SETTING ? "Surface" : "Segment", COLUMN_TEXT);
    FOR_EACH (metric, columns->metrics) {
        table_add_column(table, metric_title(*metric), COLUMN_NUMBER);
        view->shown[*metric] = true;
    }
    FOR_EACH (title, columns->titles)
        table_add_column(table, *title, columns->kind);
    return table;
}

static void add_key(View *view, Table *table, const RowKey *key, bool marks_controls) {
    Cell surface = labels_surface(view->labels, key->setting);
    if (marks_controls && key->setting->control)
        surface.text = arena_printf(view->arena, "%s, identity controls", surface.text);
    if (key->grain == BY_SETTING)
        table_add_cell(table, labels_subject(view->labels, key->setting));
    table_add_cell(table, surface);
    if (key->grain != BY_SETTING)
        table_add_cell(table, labels_segment(view->labels, key->prompt));
}

/* Half a subject would look like all of it, so the cut falls between subjects where it can. */
static Rows rows_that_fit(Rows rows, size_t most) {
    if (rows.count <= most)
        return rows;
    const Setting *first_left = rows.items[most].key->setting;
    size_t count = most;
    while (count && settings_share_subject(rows.items[count - 1].key->setting, first_left))
        count--;
    return (Rows){rows.items, count ? count : most};
}

void view_put_table(View *view, Rows rows, Columns columns) {
    if (!rows.count)
        return;
    Rows shown = rows_that_fit(rows, view->extent.rows_max);
    Table *table = keyed_table(view, rows.items[0].key->grain, &columns);
    FOR_EACH (row, shown) {
        add_key(view, table, row->key, columns.marks_controls);
        FOR_EACH (metric, columns.metrics)
            table_add_cell(table, metric_cell(view, row, *metric));
        if (columns.fill)
            columns.fill(view, table, row);
    }
    page_table(view->page, table);
    view_put_rest(view, rows.count, shown.count);
}
