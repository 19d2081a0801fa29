#include "render/report/section_changes.h"

#include "render/report/limitations.h"
#include "render/report/section_metrics.h"
#include "render/report/section_unmatched.h"

enum { ACTIONS_MAX = 20 };

static Plot *add_plot(const View *view, Chart *chart, const SubjectConditions *subject_conditions) {
    Cell surface = row_labels_surface(view->labels, subject_conditions);
    bool names_subject = !view_leads_with(view, subject_conditions);
    Plot *plot = LIST_ADD(view->arena, chart->plots);
    *plot = (Plot){names_subject
                       ? arena_printf(view->arena, "%s, %s",
                                      row_labels_subject(view->labels, subject_conditions).text,
                                      surface.text)
                       : surface.text,
                   surface.note};
    return plot;
}

static Dot change_dot(const View *view, const char *label, Change change) {
    return (Dot){
        label, change.questions ? signed_text(change.change, view->arena) : unmeasured_cell().text,
        change.change, change.range};
}

void changes_put_chart(View *view) {
    Arena *arena = view->arena;
    Chart levels = {
        CHART_RATES, TR("Before and after"),
        TR("A ring is before, and a dot after. Both are means over the paired questions.")};
    Rows rows = view_own(view, view_select(view, view->moved, row_is_unbranded));
    for (size_t r = 0; r < MIN(rows.count, CHART_PLOTS_MAX); r++) {
        Plot *plot = add_plot(view, &levels, rows.items[r].key->subject_conditions);
        for (size_t i = 0; i < MAIN_METRIC_COUNT; i++) {
            Change change = rows.items[r].compared->changes[MAIN_METRICS[i]];
            *LIST_ADD(arena, plot->dots) = (Dot){metric_title(MAIN_METRICS[i]),
                                                 change_cell(change, arena).text,
                                                 change.after,
                                                 NO_RANGE,
                                                 .has_earlier = change.questions > 0,
                                                 change.before};
        }
    }
    page_chart(view->page, &levels);
}

static void put_range_chart(View *view) {
    Chart chart = {CHART_CHANGES, TR("The change, in points"),
                   TR("A dot is the observed change, and its band the approximate 95% range.")};
    Rows rows = view_own(view, view_select(view, view->moved, row_is_unbranded));
    for (size_t r = 0; r < MIN(rows.count, CHART_PLOTS_MAX); r++) {
        Plot *plot = add_plot(view, &chart, rows.items[r].key->subject_conditions);
        for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
            *LIST_ADD(view->arena, plot->dots) =
                change_dot(view, metric_title(MAIN_METRICS[i]),
                           rows.items[r].compared->changes[MAIN_METRICS[i]]);
    }
    page_chart(view->page, &chart);
}

static void put_cautions(View *view, const Comparison *comparison) {
    const char *panels = limitation_of_panels(comparison, view->arena);
    const RunContext *before = &comparison->run_contexts[BEFORE];
    if (panels)
        page_notice(view->page, TR("Two versions of the panel."), panels);
    if (before->pending && before->basis != BASIS_SUGGESTED)
        page_aside(view->page, "%s",
                   TR_COUNT(before->pending, "In the cycle before, %s answer awaits review.",
                            "In the cycle before, %s answers await review."));
}

void changes_put_summary(View *view) {
    if (view->results->report)
        put_cautions(view, view->results->comparison);
    put_range_chart(view);
    if (view->moved.count)
        page_paragraph(
            view->page,
            TR("Each figure reads before → after, with the change in percentage points and the "
               "number of paired questions behind it. It describes what moved, not why. Paired "
               "questions all weigh the same, so a figure can differ from the one in that period's "
               "own report."));
    if (view->moved.count && !view_select(view, view->moved, row_is_unbranded).count)
        page_paragraph(view->page, TR("Visibility is not measured: only identity controls pair."));
    section_put_summary(view, view->moved);
    if (view->moved.count)
        page_aside(
            view->page,
            TR("A pair is one question with a valid answer in both periods, for the same subject, "
               "surface and conditions. Each question's sessions are averaged first. A row pools "
               "all cohorts, intents, languages and intended markets, and Recommended counts "
               "commercial questions only. Changes are worked out before rounding."));
    unmatched_put_surfaces(view);
    unmatched_put_unpaired(view);
}

void changes_put_why_none(View *view) {
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): one text is longer than a line
    static const char *const REASONS[] = {
        [UNCOMPARED_FIRST] =
            TR_LATER("There is no comparison with the cycle before: there is none."),
        [UNCOMPARED_UNREAD] =
            TR_LATER("There is no comparison with the cycle before: it could not be read."),
        [UNCOMPARED_EMPTY] = TR_LATER(
            "There is no comparison with the cycle before: one of the two has no valid answer."),
        [UNCOMPARED_PANEL] =
            TR_LATER("There is no comparison with the cycle before: it is on another panel."),
        [UNCOMPARED_OVERLAP] = TR_LATER("There is no comparison with the cycle before: the two "
                                        "overlap in time, or share records or sessions."),
    };
    // NOLINTEND(bugprone-suspicious-missing-comma)
    page_paragraph(view->page, "%s", TR(REASONS[view->results->uncompared]));
}

const char *changes_status_text(const Action *action, Arena *arena) {
    static const char *const STATUSES[] = {TR_LATER("planned"), TR_LATER("implemented"),
                                           TR_LATER("retested"), TR_LATER("closed")};
    static const char *const OUTCOMES[] = {TR_LATER("keep"), TR_LATER("revert"),
                                           TR_LATER("iterate"), TR_LATER("inconclusive"),
                                           TR_LATER("abandoned")};
    const char *status = TR(STATUSES[action->status]);
    return action->decision
               ? arena_printf(arena, TR("%s: %s"), status, TR(OUTCOMES[action->decision->outcome]))
               : status;
}

static void describe_action(View *view, const ActionMovement *action_movement) {
    const Action *action = action_movement->action;
    Arena *arena = view->arena;
    Terms terms = {0};
    if (!text_equal(action->subject_id, view->results->client_id))
        *LIST_ADD(arena, terms) = (Term){
            TR("Subject"), action_movement->rows.count
                               ? action_movement->rows.items[0].subject_conditions->subject_name
                               : action->subject_id};
    *LIST_ADD(arena, terms) = (Term){TR("Change"), action->proposed_change};
    *LIST_ADD(arena, terms) = (Term){TR("Page"), view_url(view, action->url)};
    *LIST_ADD(arena, terms) = (Term){TR("Questions"), names_text(action->prompt_ids, arena)};
    if (action->implemented_at.text)
        *LIST_ADD(arena, terms) =
            (Term){TR("Implemented on"),
                   arena_strdup(arena, DAY_TEXT(time_day(action->implemented_at.at)))};
    if (action_movement->rows.count)
        *LIST_ADD(arena, terms) = (Term){
            TR("Periods"),
            arena_printf(arena, "%s → %s", view_period_text(view, action_movement->periods[BEFORE]),
                         view_period_text(view, action_movement->periods[AFTER]))};
    if (action->decision)
        *LIST_ADD(arena, terms) = (Term){TR("Decision"), action->decision->note};
    page_subheading(view->page, arena_printf(arena, TR("Action %s (%s)"), action_movement->ref,
                                             changes_status_text(action, arena)));
    page_terms(view->page, terms);
}

static void add_movement(View *view, Table *table, const ActionRow *row, bool own) {
    const Movement *movement = own ? &row->own : &row->untouched;
    table_add_cell(table, row_labels_surface(view->labels, row->subject_conditions));
    table_add_text(table, own ? TR("The action's") : TR("Untouched"));
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
        table_add_cell(table, figure_change(view, movement->changes[i], MAIN_METRICS[i],
                                            movement->question_pairs));
}

static void put_action_movement(View *view, const ActionMovement *action_movement) {
    Chart chart = {CHART_CHANGES,
                   TR("Mentioned: the change in points on the action's questions, and on those "
                      "that no action touched"),
                   TR("A dot is the observed change, and its band the approximate 95% range.")};
    Table *table = table_new(view->page);
    table_add_column(table, TR("Surface"), COLUMN_GROUP);
    table_add_column(table, TR("Questions"), COLUMN_TEXT);
    figure_add_main_columns(view, table);
    for (size_t i = 0; i < MIN(action_movement->rows.count, view->rows_max / 2); i++) {
        const ActionRow *row = &action_movement->rows.items[i];
        Plot *plot = add_plot(view, &chart, row->subject_conditions);
        *LIST_ADD(view->arena, plot->dots) =
            change_dot(view, TR("The action's"), row->own.changes[0]);
        *LIST_ADD(view->arena, plot->dots) =
            change_dot(view, TR("Untouched"), row->untouched.changes[0]);
        plot->dots.items[1].muted = true;
        add_movement(view, table, row, true);
        add_movement(view, table, row, false);
    }
    page_paragraph(view->page,
                   TR("Untouched questions show how far each engine drifted over the same periods. "
                      "The two are set side by side; neither shows why the answers changed."));
    page_chart(view->page, &chart);
    page_table(view->page, table);
    view_put_rest(view, action_movement->rows.count * 2, view->rows_max);
}

void changes_put_actions(View *view) {
    size_t shown = 0;
    for (; shown < MIN(view->results->action_movements.count, ACTIONS_MAX) &&
           !page_is_full(view->page);
         shown++) {
        const ActionMovement *action_movement = &view->results->action_movements.items[shown];
        describe_action(view, action_movement);
        if (action_movement->rows.count)
            put_action_movement(view, action_movement);
        else if (action_movement->action->implemented_at.text && action_movement->lacks_baseline)
            page_paragraph(view->page, TR("Its change is not shown: its baseline is not in the "
                                          "cycles that this page was made from."));
        else if (action_movement->retested_later)
            page_paragraph(view->page,
                           TR("Its retest is in a later cycle, whose report shows the change."));
        else if (action_movement->action->implemented_at.text)
            page_paragraph(view->page,
                           TR("Not measured: none of its questions has an answer from before the "
                              "change and one from after it, under the same conditions."));
    }
    view_put_rest(view, view->results->action_movements.count, shown);
}
