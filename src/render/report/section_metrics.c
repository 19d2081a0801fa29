#include "render/report/section_metrics.h"

enum { SEGMENT_ROWS_MAX = 1500 };

/* `metrics` ends with coverage, which a comparison does not have. */
static Columns with_coverage(Rows rows, Metrics metrics) {
    if (rows.count && rows.items[0].compared)
        metrics.count--;
    return (Columns){metrics};
}

static void put_with_coverage(View *view, Rows rows, Metrics metrics) {
    figure_put_table(view, rows, with_coverage(rows, metrics));
}

void section_put_visibility(View *view, Rows rows) {
    put_with_coverage(
        view, view_select(view, rows, row_is_unbranded),
        METRIC_LIST(METRIC_MENTION, METRIC_RECOMMENDATION, METRIC_CITATION, METRIC_COVERAGE));
}

void section_put_folded(View *view, Rows rows, Columns columns) {
    figure_put_table(view, view_own(view, rows), columns);
    if (!view_others(view, rows).count)
        return;
    page_open_section(view->page, TR("The same for each rival"));
    figure_put_table(view, view_others(view, rows), columns);
    page_close_section(view->page);
}

void section_put_summary(View *view, Rows rows) {
    section_put_folded(view, view_select(view, rows, row_is_unbranded),
                       with_coverage(rows, METRIC_LIST(METRIC_MENTION, METRIC_RECOMMENDATION,
                                                       METRIC_CITATION, METRIC_COVERAGE)));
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
    page_paragraph(view->page, TR("These questions name the brand, to test whether an engine knows "
                                  "it. They stay out of the summary."));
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
    section_put_folded(view, rows, (Columns){metrics, .marks_controls = true});
}

static bool has_ranking_review(const Row *row) {
    return row_rate(row, METRIC_RANKING_REVIEWED).count > 0;
}

void section_put_unreviewed(View *view, Rows listed, Rows eligible) {
    if (listed.count < eligible.count)
        page_aside(view->page, TR("What is not listed had no such review, and is not measured."));
}

void section_put_unmeasured(View *view, const char *heading) {
    page_open_only(view->page, ON_SCREEN);
    page_subheading(view->page, heading);
    page_paragraph(view->page, TR("Not measured: no eligible answer has had this review."));
    page_close_only(view->page);
}

static void count_judged(Rate *judged, ObservationEntries attempts) {
    FOR_EACH (attempt, attempts)
        if (attempt_rate(*attempt, METRIC_RANKING_REVIEWED).count)
            rate_add(judged, (Rate){!((*attempt)->marks & MARK_UNREVIEWED), 1});
}

/* The labels of order that a person gave, out of all that the rows count. */
static Rate judged_by_a_person(Rows rows) {
    Rate judged = {0};
    FOR_EACH (row, rows) {
        if (row->measured) {
            count_judged(&judged, row->measured->group.attempts);
            continue;
        }
        FOR_EACH (pair, row->compared->question_pairs)
            for (Side side = BEFORE; side < PERIODS; side++)
                count_judged(&judged, pair->attempts[side]);
    }
    return judged;
}

/* A program reads every answer for its order, and that is no share of answers that were judged. */
static void put_suggested_rankings(View *view, Rows rows, Rate judged) {
    section_put_folded(
        view, rows,
        (Columns){METRIC_LIST(METRIC_RANKING_ORDERED, METRIC_TOP_THREE), .marks_controls = true});
    page_aside(view->page, "%s",
               judged.count
                   ? TR("A person judged the order in some of these answers, and a program read it "
                        "in the rest.")
                   : TR("A program read the order in these answers, and nobody has checked it."));
}

static void put_rankings(View *view, Rows rows) {
    page_subheading(view->page, TR("Rankings"));
    page_paragraph(
        view->page, "%s %s",
        TR("A brand has a rank only where an answer to a commercial question explicitly orders a "
           "list."),
        rows.items[0].compared
            ? TR("The top three is compared on questions with such a list in both periods.")
            : TR("So each column's count is the next one's denominator."));
    Rate judged = judged_by_a_person(rows);
    if (judged.count < judged.of) {
        put_suggested_rankings(view, rows, judged);
        return;
    }
    section_put_folded(
        view, rows,
        (Columns){METRIC_LIST(METRIC_RANKING_REVIEWED, METRIC_RANKING_ORDERED, METRIC_TOP_THREE),
                  .marks_controls = true});
    section_put_unreviewed(view, rows, view_select(view, view->summary, row_is_unbranded));
}

static bool has_ordered_lists(const Row *row) {
    return row_rate(row, METRIC_RANKING_ORDERED).count > 0;
}

static void point_to_order(View *view) {
    if (!view->results->mention_order.read ||
        view_select(view, view->summary, has_ordered_lists).count)
        return;
    page_open_only(view->page, ON_SCREEN);
    page_aside(view->page, TR("No answer is known to rank its providers, so the top three is "
                              "empty. “Order of mention”, below, shows who is named first."));
    page_close_only(view->page);
}

void section_put_rankings(View *view) {
    Rows rows = view_select(view, view->summary, has_ranking_review);
    if (!rows.count) {
        section_put_unmeasured(view, TR("Rankings"));
    } else {
        page_open_only(view->page,
                       view_select(view, rows, has_ordered_lists).count ? ON_BOTH : ON_SCREEN);
        put_rankings(view, rows);
        page_close_only(view->page);
    }
    point_to_order(view);
}

static bool has_detail(const Row *row) {
    return row_is_control(row) || has_searches(row) || has_ordered_lists(row) ||
           row_rate(row, METRIC_FACTS_REVIEWED).count ||
           row_rate(row, METRIC_OWN_SITE_CITATION).of ||
           (row->measured && row->measured->tally.valid < row->measured->tally.attempts);
}

void section_put_detail_heading(View *view) {
    bool is_empty = !view_select(view, view->summary, has_detail).count;
    page_open_only(view->page, is_empty ? ON_SCREEN : ON_BOTH);
    page_heading(view->page, TR("Detail"));
    page_close_only(view->page);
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
    page_open_section(view->page, TR("Detail by kind of question"));
    page_paragraph(view->page,
                   TR("A row is the questions of one topic, intent, language and intended market. "
                      "Recommendation is measured only on commercial questions."));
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
        page_heading(view->page, TR("Identity controls, which name the brand and are kept apart"));
        put_control_table(view, controls);
    }
    view_put_conditions(view);
    view_put_sources_unknown(view);
    page_aside(view->page, "%s", pooling);
}
