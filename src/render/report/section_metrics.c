#include "render/report/section_metrics.h"

enum { SEGMENT_ROWS_MAX = 1500 };

/* `metrics` ends with coverage, which a comparison does not have. */
static void put_with_coverage(View *view, Rows rows, Metrics metrics) {
    if (rows.count && rows.items[0].compared)
        metrics.count--;
    figure_put_table(view, rows, (Columns){metrics});
}

void section_put_visibility(View *view, Rows rows) {
    put_with_coverage(
        view, view_select(view, rows, row_is_unbranded),
        METRIC_LIST(METRIC_MENTION, METRIC_RECOMMENDATION, METRIC_CITATION, METRIC_COVERAGE));
}

static void put_folded(View *view, Rows rows, void (*put)(View *, Rows, Metrics), Metrics metrics) {
    put(view, view_own(view, rows), metrics);
    if (!view_others(view, rows).count)
        return;
    page_open_section(view->page, TR("The same for each rival"));
    put(view, view_others(view, rows), metrics);
    page_close_section(view->page);
}

static void put_metrics(View *view, Rows rows, Metrics metrics) {
    figure_put_table(view, rows, (Columns){metrics, .marks_controls = true});
}

void section_put_summary(View *view, Rows rows) {
    put_folded(
        view, view_select(view, rows, row_is_unbranded), put_with_coverage,
        METRIC_LIST(METRIC_MENTION, METRIC_RECOMMENDATION, METRIC_CITATION, METRIC_COVERAGE));
}

static void put_control_table(View *view, Rows controls) {
    put_with_coverage(
        view, controls,
        METRIC_LIST(METRIC_IDENTITY_ACCURACY, METRIC_MENTION, METRIC_CITATION, METRIC_COVERAGE));
}

void section_put_controls(View *view) {
    Rows controls = view_select(view, view->summary, row_is_control);
    if (!controls.count)
        return;
    page_subheading(view->page, TR("Identity controls"));
    page_paragraph(view->page, TR("These questions name the subject, to test whether an engine "
                                  "knows it. They stay out of the summary."));
    put_control_table(view, controls);
}

static bool has_searches(const Row *row) {
    return row_rate(row, METRIC_OVERVIEW_TRIGGER).of > 0;
}

void section_put_overviews(View *view, Metrics metrics) {
    Rows rows = view_select(view, view->summary, has_searches);
    if (!rows.count)
        return;
    page_subheading(view->page, "Google AI Overviews");
    page_paragraph(view->page,
                   TR("Google does not show an Overview for every search. In the summary, a search "
                      "without one counts as no mention, no recommendation and no citation."));
    put_folded(view, rows, put_metrics, metrics);
}

static bool has_ranking_review(const Row *row) {
    return row_rate(row, METRIC_RANKING_REVIEWED).count > 0;
}

void section_put_unreviewed(View *view, Rows listed, Rows eligible) {
    if (listed.count < eligible.count)
        page_aside(view->page, TR("What is not listed had no such review, and is not measured."));
}

void section_put_rankings(View *view) {
    Rows rows = view_select(view, view->summary, has_ranking_review);
    page_subheading(view->page, TR("Rankings"));
    if (!rows.count) {
        page_paragraph(view->page, TR("Not measured: no eligible answer has had this review."));
        return;
    }
    page_paragraph(
        view->page, "%s %s",
        TR("A subject has a rank only where an answer to a commercial question explicitly orders a "
           "list."),
        rows.items[0].compared
            ? TR("The top three is compared on questions with such a list in both periods.")
            : TR("So each column's count is the next one's denominator."));
    put_folded(view, rows, put_metrics,
               METRIC_LIST(METRIC_RANKING_REVIEWED, METRIC_RANKING_ORDERED, METRIC_TOP_THREE));
    section_put_unreviewed(view, rows, view_select(view, view->summary, row_is_unbranded));
}

/* The leading rows that have the first one's subject. */
static Rows first_subject(Rows rows) {
    size_t count = 1;
    while (count < rows.count &&
           subject_conditions_share_subject(rows.items[0].key->subject_conditions,
                                            rows.items[count].key->subject_conditions))
        count++;
    return (Rows){rows.items, count};
}

void section_put_segments(View *view) {
    if (!view->groups.count)
        return;
    page_open_section(view->page, TR("Detail by segment"));
    page_paragraph(view->page,
                   TR("A segment is the questions of one cohort, intent, language and intended "
                      "market. Recommendation is measured only on commercial questions."));
    size_t shown = 0;
    while (shown < view->groups.count && shown < SEGMENT_ROWS_MAX && !page_is_full(view->page)) {
        Rows rows = first_subject((Rows){view->groups.items + shown, view->groups.count - shown});
        page_open_section(
            view->page,
            row_label_text(row_labels_subject(view->labels, rows.items[0].key->subject_conditions),
                           view->arena));
        section_put_visibility(view, rows);
        put_control_table(view, view_select(view, rows, row_is_control));
        page_close_section(view->page);
        shown += rows.count;
    }
    view_put_rest(view, view->groups.count, shown);
    page_close_section(view->page);
}

void section_put_headline(View *view, const char *pooling) {
    Rows controls = view_select(view, view->summary, row_is_control);
    bool crowded = view->summary.count > MAX(view->rows_max / 2, controls.count);
    Rows shown = crowded ? view_own(view, view->summary) : view->summary;
    section_put_visibility(view, shown);
    view_put_rest(view, view->summary.count, shown.count);
    if (controls.count && crowded) {
        page_aside(view->page, TR("The identity controls are kept apart, in %s."), view->rest);
    } else if (controls.count) {
        page_heading(view->page,
                     TR("Identity controls, which name the subject and are kept apart"));
        put_control_table(view, controls);
    }
    view_put_conditions(view);
    page_aside(view->page, "%s", pooling);
}
