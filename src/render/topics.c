#include "render/topics.h"

#include "base/text.h"

enum { SEGMENT_ROWS_MAX = 1500 };

/* `metrics` ends with coverage, which a comparison does not have. */
static void put_with_coverage(View *view, Rows rows, Metrics metrics) {
    if (rows.count && rows.items[0].compared)
        metrics.count--;
    view_put_table(view, rows, (Columns){metrics});
}

void topic_put_visibility(View *view, Rows rows) {
    put_with_coverage(
        view, view_select(view, rows, row_is_unbranded),
        METRIC_LIST(METRIC_MENTION, METRIC_RECOMMENDATION, METRIC_CITATION, METRIC_COVERAGE));
}

static void put_control_table(View *view, Rows controls) {
    put_with_coverage(
        view, controls,
        METRIC_LIST(METRIC_IDENTITY_ACCURACY, METRIC_MENTION, METRIC_CITATION, METRIC_COVERAGE));
}

void topic_put_controls(View *view) {
    Rows controls = view_select(view, view->summary, row_is_control);
    if (!controls.count)
        return;
    page_heading(view->page, "Identity controls");
    page_paragraph(view->page, "These questions name the subject, to test whether an engine knows "
                               "it. They stay out of the summary.");
    put_control_table(view, controls);
}

static bool has_searches(const Row *row) {
    return row_rate(row, METRIC_OVERVIEW_TRIGGER).of > 0;
}

void topic_put_overviews(View *view, Metrics metrics) {
    Rows rows = view_select(view, view->summary, has_searches);
    if (!rows.count)
        return;
    page_heading(view->page, "Google AI Overviews");
    page_paragraph(view->page, "Google does not show an Overview for every search. In the summary, "
                               "a search without one counts as no mention, no recommendation and "
                               "no citation.");
    view_put_table(view, rows, (Columns){metrics, .marks_controls = true});
}

static bool has_ranking_review(const Row *row) {
    return row_rate(row, METRIC_RANKING_REVIEWED).count > 0;
}

void topic_put_rankings(View *view) {
    Rows rows = view_select(view, view->summary, has_ranking_review);
    if (!rows.count)
        return;
    page_heading(view->page, "Rankings");
    page_paragraph(view->page,
                   "A subject has a rank only where an answer to a commercial question explicitly "
                   "orders a list. %s",
                   rows.items[0].compared
                       ? "The top three is compared on questions with such a list in both periods."
                       : "So each column's count is the next one's denominator.");
    Metrics metrics =
        METRIC_LIST(METRIC_RANKING_REVIEWED, METRIC_RANKING_ORDERED, METRIC_TOP_THREE);
    view_put_table(view, rows, (Columns){metrics});
    view_put_unreviewed(view, rows, view_select(view, view->summary, row_is_unbranded));
}

/* The leading rows that have the first one's subject. */
static Rows first_subject(Rows rows) {
    size_t count = 1;
    while (count < rows.count &&
           settings_share_subject(rows.items[0].key->setting, rows.items[count].key->setting))
        count++;
    return (Rows){rows.items, count};
}

static void put_subject_segments(View *view, Rows rows, void (*put_more)(View *, Rows)) {
    Cell subject = labels_subject(view->labels, rows.items[0].key->setting);
    page_open_section(view->page, arena_printf(view->arena, "%s (%s)", subject.text, subject.note));
    topic_put_visibility(view, rows);
    put_control_table(view, view_select(view, rows, row_is_control));
    if (put_more)
        put_more(view, rows);
    page_close_section(view->page);
}

void topic_put_segments(View *view, const char *introduction, void (*put_more)(View *, Rows)) {
    if (!view->groups.count)
        return;
    page_heading(view->page, "Detail by segment");
    page_paragraph(view->page,
                   "A segment is the questions of one cohort, intent, language and intended "
                   "market. Recommendation is measured only on commercial questions. %s",
                   introduction);
    size_t shown = 0;
    while (shown < view->groups.count && shown < SEGMENT_ROWS_MAX) {
        Rows rows = first_subject((Rows){view->groups.items + shown, view->groups.count - shown});
        put_subject_segments(view, rows, put_more);
        shown += rows.count;
    }
    view_put_rest(view, view->groups.count, shown);
}

void topic_put_headline(View *view, const char *pooling) {
    Rows controls = view_select(view, view->summary, row_is_control);
    topic_put_visibility(view, view->summary);
    bool crowded = view->summary.count > MAX(view->extent.rows_max, controls.count);
    if (controls.count && crowded) {
        page_aside(view->page, "The identity controls are kept apart, in %s.", view->extent.rest);
    } else if (controls.count) {
        page_heading(view->page, "Identity controls, which name the subject and are kept apart");
        put_control_table(view, controls);
    }
    view_put_conditions(view);
    page_aside(view->page, "%s", pooling);
}
