#include "render/report/section_estimates.h"

#include <math.h>

static Drilldown sample_of(const View *view, const CorrectedRow *row, size_t main) {
    return (Drilldown){
        arena_printf(view->arena, TR("%s: %s"), metric_title(MAIN_METRICS[main]), TR("Sample")),
        figure_place(view, row->key.subject_conditions),
        row->reviewed,
        {SUBSET_DENOMINATOR, MAIN_METRICS[main]}};
}

static Cell estimate_cell(const CorrectedRate *rate, Arena *arena) {
    if (isnan(rate->estimate.value))
        return unmeasured_cell();
    return (Cell){percent_text(rate->estimate.value, arena),
                  arena_printf(arena,
                               TR_PLURAL(rate->suggested.of, "over %s answer", "over %s answers"),
                               NUMBER(rate->suggested.of)),
                  arena_printf(arena, TR("range %s"), range_text(rate->estimate.range, arena)),
                  .bar_count = 1,
                  .bars = {rate->estimate.value},
                  rate->estimate.range};
}

static Cell kappa_cell(double kappa, Arena *arena) {
    long hundredths = isnan(kappa) ? 0 : lround(fabs(kappa) * 100);
    return isnan(kappa)
               ? quiet_cell(TR("undefined"))
               : (Cell){arena_printf(arena,
                                     /* Translators: a sign, then a number with two decimals. */
                                     TR("%s%ld.%02ld"), kappa < 0 && hundredths ? "−" : "",
                                     hundredths / 100, hundredths % 100)};
}

static void add_key(View *view, Table *table, const CorrectedRow *row, Metric metric) {
    table_add_cell(table, (Cell){row_labels_subject(view->labels, row->key.subject_conditions).text,
                                 view_surface_text(view, row->key.subject_conditions)});
    table_add_text(table, metric_title(metric));
}

static void add_estimate(View *view, Table *table, const CorrectedRow *row, size_t main) {
    const CorrectedRate *rate = &row->rates[main];
    const ReportRow *reviewed = NULL;
    FOR_EACH (other, view->results->report->summary)
        reviewed = row_key_compare(&other->group.key, &row->key) == 0 ? other : reviewed;
    add_key(view, table, row, MAIN_METRICS[main]);
    table_add_cell(table,
                   reviewed ? figure_rate(view, reviewed, MAIN_METRICS[main]) : unmeasured_cell());
    Cell estimate = estimate_cell(rate, view->arena);
    cell_link(&estimate, estimate.text, figure_drilldown(view, sample_of(view, row, main)),
              view->arena);
    table_add_cell(table, estimate);
    table_add_cell(table, isnan(rate->estimate.value)
                              ? unmeasured_cell()
                              : (Cell){range_text(rate->widened, view->arena)});
}

static void add_agreement(View *view, Table *table, const CorrectedRow *row, size_t main) {
    Agreement agreement = row->rates[main].agreement;
    const char *const titles[2][2] = {{TR("Both no"), TR("Reviewer only")},
                                      {TR("Machine only"), TR("Both yes")}};
    Drilldown sample = sample_of(view, row, main);
    Cell size = count_cell(agreement_size(agreement), view->arena);
    cell_link(&size, size.text, figure_drilldown(view, sample), view->arena);
    add_key(view, table, row, MAIN_METRICS[main]);
    table_add_cell(table, size);
    for (int machine = 1; machine >= 0; machine--)
        for (int reviewer = 1; reviewer >= 0; reviewer--) {
            const char *title =
                arena_printf(view->arena, TR("%s: %s"), metric_title(MAIN_METRICS[main]),
                             titles[machine][reviewer]);
            table_add_cell(
                table,
                figure_attempts(view, (Drilldown){title, sample.subtitle,
                                                  row->rates[main].agreed[machine][reviewer]}));
        }
    table_add_cell(table, kappa_cell(agreement_kappa(agreement), view->arena));
}

typedef void (*AddLine)(View *view, Table *table, const CorrectedRow *row, size_t main);

static void put_table(View *view, bool own, const char *const *titles, AddLine add_line) {
    Table *table = table_new(view->page);
    table_add_column(table, TR("Brand"), COLUMN_GROUP);
    table_add_column(table, TR("Measure"), COLUMN_TEXT);
    table_add_columns(table, titles, COLUMN_NUMBER);
    size_t count = 0;
    FOR_EACH (row, view->results->corrected->summary)
        for (size_t i = 0;
             !row->key.subject_conditions->control &&
             view_leads_with(view, row->key.subject_conditions) == own && i < MAIN_METRIC_COUNT;
             i++)
            if (count++ < view->rows_max)
                add_line(view, table, row, i);
    page_table(view->page, table);
    view_put_rest(view, count, view->rows_max);
}

static void put_tables(View *view, bool own) {
    put_table(view, own,
              TITLES(view->results->sample_check ? TR("As counted") : TR("Reviewed answers"),
                     TR("Corrected estimate"), TR("For questions like these")),
              add_estimate);
    page_open_only(view->page, ON_SCREEN);
    page_paragraph(view->page, TR("How the machine and the reviewer labelled the sample. Kappa is "
                                  "their agreement beyond chance, where 1 is complete."));
    put_table(view, own,
              TITLES(TR("Sample"), TR("Both yes"), TR("Machine only"), TR("Reviewer only"),
                     TR("Both no"), TR("Kappa")),
              add_agreement);
    page_close_only(view->page);
}

void estimates_put(View *view) {
    const Corrected *corrected = view->results->corrected;
    if (!corrected)
        return;
    page_subheading(view->page, TR("Corrected estimate, from a random sample"));
    page_paragraph(
        view->page, "%s %s",
        arena_printf(
            view->arena,
            TR_PLURAL(corrected->drawn,
                      "On %s, %s was drawn at random from %s, and it was reviewed.",
                      "On %s, %s were drawn at random from %s, and all of them were reviewed."),
            DAY_TEXT(time_day(corrected->drawn_at)), NUMBER(corrected->drawn),
            TR_COUNT(corrected->answers, "%s answer", "%s answers")),
        TR("The estimate corrects a machine's labels on the rest by how it did on those. It is an "
           "estimate, and not the reviewed rate. Its range is for these answers; the last column "
           "widens it to questions like these."));
    if (corrected->draw > 1)
        page_aside(view->page, TR("This is the run's draw number %s."),
                   NUMBER((size_t)corrected->draw));
    if (corrected->later)
        page_aside(view->page, TR("Answers filed since the draw, which it does not cover: %s."),
                   NUMBER(corrected->later));
    put_tables(view, true);
    if (view->run_context.roster->subjects.count < 2)
        return;
    page_open_section(view->page, TR("The same for each rival"));
    put_tables(view, false);
    page_close_section(view->page);
}
