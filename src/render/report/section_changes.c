#include "render/report/section_changes.h"

#include "model/baseline_limits.h"
#include "render/report/limitations.h"
#include "render/report/section_metrics.h"
#include "render/report/section_overall.h"
#include "render/report/section_unmatched.h"

enum { ACTIONS_MAX = 20, ACTIONS_PRINTED = 2 };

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
    if (panels)
        page_notice(view->page, TR("The list of questions changed."), panels);
}

void changes_put_summary(View *view) {
    if (view->results->report)
        put_cautions(view, view->results->comparison);
    page_open_only(view->page, ON_SCREEN);
    put_range_chart(view);
    page_close_only(view->page);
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
    page_open_only(view->page, ON_SCREEN);
    if (view->moved.count)
        page_aside(
            view->page,
            TR("A pair is one question with a valid answer in both periods, for the same brand, "
               "engine and conditions. Each question's sessions are averaged first. A row pools "
               "all topics, intents, languages and intended markets, and Recommended counts "
               "commercial questions only. Changes are worked out before rounding."));
    page_close_only(view->page);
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
        [UNCOMPARED_PANEL] = TR_LATER(
            "There is no comparison with the cycle before: it asks another list of questions."),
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

/* It goes by the earlier answers that the figures rest on. NULL when they are enough, and recent.
 */
static const char *baseline_caution(const ActionMovement *action_movement, Arena *arena) {
    size_t answers = 0;
    Micros latest = INT64_MIN;
    FOR_EACH (row, action_movement->rows)
        FOR_EACH (pair, row->own.question_pairs)
            FOR_EACH (attempt, pair->attempts[BEFORE]) {
                answers++;
                latest = MAX(latest, (*attempt)->observed_at);
            }
    int32_t age = answers ? time_day(action_movement->action->created_at.at) - time_day(latest) : 0;
    TextList cautions = {0};
    if (answers && answers < BASELINE_ANSWERS_MIN)
        *LIST_ADD(arena, cautions) = arena_printf(
            arena, TR("It is small: %s. With fewer than %d, chance hides most changes."),
            TR_COUNT(answers, "%s answer", "%s answers"), BASELINE_ANSWERS_MIN);
    if (age > BASELINE_DAYS_MAX)
        *LIST_ADD(arena, cautions) =
            arena_printf(arena,
                         TR("It is old: its latest answer is from %s days before the plan. Past %d "
                            "days, an engine's own drift can pass for the change."),
                         NUMBER((size_t)age), BASELINE_DAYS_MAX);
    return cautions.count ? arena_take(arena, text_list_join(cautions, " ")) : NULL;
}

static void describe_action(View *view, const ActionMovement *action_movement) {
    const Action *action = action_movement->action;
    Arena *arena = view->arena;
    Terms terms = {0};
    if (!text_equal(action->subject_id, view->results->client_id))
        *LIST_ADD(arena, terms) = (Term){
            TR("Brand"), action_movement->rows.count
                             ? action_movement->rows.items[0].subject_conditions->subject_name
                             : action->subject_id};
    *LIST_ADD(arena, terms) = (Term){TR("Change"), action->proposed_change};
    *LIST_ADD(arena, terms) = (Term){TR("Page"), view_url(view, action->url)};
    if (action->implemented_at.text)
        *LIST_ADD(arena, terms) =
            (Term){TR("Implemented on"),
                   arena_strdup(arena, DAY_TEXT(time_day(action->implemented_at.at)))};
    if (action_movement->rows.count)
        *LIST_ADD(arena, terms) = (Term){
            TR("Periods"),
            arena_printf(arena, "%s → %s", view_period_text(view, action_movement->periods[BEFORE]),
                         view_period_text(view, action_movement->periods[AFTER]))};
    const char *caution = baseline_caution(action_movement, arena);
    if (caution)
        *LIST_ADD(arena, terms) = (Term){TR("Baseline"), caution};
    if (action->decision && !view->presentation.is_public && !view->presentation.hides_notes)
        *LIST_ADD(arena, terms) = (Term){TR("Decision"), action->decision->note};
    const char *status = changes_status_text(action, arena);
    page_open_only(view->page, ON_SCREEN);
    page_subheading(view->page,
                    arena_printf(arena, TR("Action %s (%s)"), action_movement->ref, status));
    page_terms(view->page,
               (Terms){&(Term){TR("Questions"), names_text(action->prompt_ids, arena)}, 1});
    page_close_only(view->page);
    page_open_only(view->page, ON_PAPER);
    page_subheading(view->page, arena_printf(arena, TR("Action (%s)"), status));
    page_close_only(view->page);
    page_terms(view->page, terms);
}

/* The action's own questions that an expectation rests on. */
static QuestionPairs expected_pairs(const View *view, const ActionMovement *action_movement,
                                    const ActionExpectation *expectation) {
    QuestionPairs pairs = {0};
    FOR_EACH (row, action_movement->rows)
        if (grid_compare_keys(row->subject_conditions, expectation->subject) == 0 &&
            text_list_search(expectation->surfaces, row->subject_conditions->conditions.surface))
            FOR_EACH (pair, row->own.question_pairs)
                *LIST_ADD(view->arena, pairs) = *pair;
    return pairs;
}

static void put_expectation(View *view, const ActionExpectation *expectation, QuestionPairs pairs) {
    Arena *arena = view->arena;
    Chart chart = {CHART_RATES, TR("The action's questions, beside what usually happens"),
                   TR("A ring is before, and a dot after. The band is where untouched questions "
                      "that started at the same level usually end up.")};
    Plot plot = {overall_surfaces_text(view, expectation->surfaces)};
    Terms terms = {0};
    for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++) {
        Expectation own = expectation->metrics[metric];
        if (!own.questions)
            continue;
        const char *title = metric_title(MAIN_METRICS[metric]);
        Cell *linked = ARENA_NEW(arena, Cell, 1);
        figure_link_change(view, linked, own.before, own.after, MAIN_METRICS[metric], pairs);
        const char *text = arena_printf(arena, "%s %s", expectation_moved_text(own, arena),
                                        expectation_usual_text(own, arena));
        *LIST_ADD(arena, terms) = (Term){title, text, linked};
        *LIST_ADD(arena, plot.dots) = (Dot){
            title,     percent_text(own.after, arena), own.after, own.range, .has_earlier = true,
            own.before};
    }
    if (!terms.count) {
        page_paragraph(
            view->page, "%s",
            TR("There are too few untouched questions to say what would usually happen."));
        return;
    }
    *LIST_ADD(arena, chart.plots) = plot;
    page_paragraph(view->page,
                   TR("Averaged over %s. Weak questions tend to rise by themselves, so each figure "
                      "stands beside questions that no action touched. This shows what moved, and "
                      "not why."),
                   plot.title);
    page_terms(view->page, terms);
    page_open_only(view->page, ON_SCREEN);
    page_chart(view->page, &chart);
    page_close_only(view->page);
}

static void put_action_rows(View *view, const ActionMovement *action_movement) {
    Table *table = table_new(view->page);
    table_add_column(table, TR("The action's questions"), COLUMN_TEXT);
    figure_add_main_columns(view, table);
    for (size_t i = 0; i < MIN(action_movement->rows.count, view->rows_max); i++) {
        const ActionRow *row = &action_movement->rows.items[i];
        table_add_cell(table, row_labels_surface(view->labels, row->subject_conditions));
        for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
            table_add_cell(table, figure_change(view, row->own.changes[metric],
                                                MAIN_METRICS[metric], row->own.question_pairs));
    }
    page_table(view->page, table);
    view_put_rest_in(view, IN_COMPARISON, action_movement->rows.count, view->rows_max);
}

/* Paper has each engine's figures only where no average stands for them. */
static void put_action_movement(View *view, const ActionMovement *action_movement) {
    bool has_average = false;
    FOR_EACH (expectation, action_movement->expectations) {
        Output output = overall_output(view, expectation->subject);
        page_open_only(view->page, output);
        put_expectation(view, expectation, expected_pairs(view, action_movement, expectation));
        page_close_only(view->page);
        has_average |= output == ON_BOTH && expectation->metrics[MAIN_MENTION].questions;
    }
    page_open_only(view->page, has_average ? ON_SCREEN : ON_BOTH);
    put_action_rows(view, action_movement);
    page_close_only(view->page);
}

void changes_put_action_figures(View *view, const ActionMovement *action_movement) {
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

/* Those with a result come before those without, and of each kind the later come first. */
static bool is_printed(const View *view, size_t index, size_t count) {
    const ActionMovement *all = view->results->action_movements.items;
    size_t ahead = 0;
    for (size_t i = 0; i < count; i++)
        ahead += !all[i].rows.count == !all[index].rows.count ? i > index : all[i].rows.count > 0;
    return ahead < ACTIONS_PRINTED;
}

void changes_put_actions(View *view, bool prints_all) {
    size_t count = MIN(view->results->action_movements.count, ACTIONS_MAX), shown = 0;
    for (; shown < count && !page_is_full(view->page); shown++) {
        bool is_off_paper = !prints_all && !is_printed(view, shown, count);
        page_open_only(view->page, is_off_paper ? ON_SCREEN : ON_BOTH);
        const ActionMovement *movement = &view->results->action_movements.items[shown];
        describe_action(view, movement);
        changes_put_action_figures(view, movement);
        page_close_only(view->page);
    }
    view_put_rest_in(view, IN_ACTION_LIST, view->results->action_movements.count, shown);
    if (prints_all || count <= ACTIONS_PRINTED)
        return;
    page_open_only(view->page, ON_PAPER);
    page_aside(view->page, "%s",
               TR_COUNT(count - ACTIONS_PRINTED, "%s more action is in the report's HTML file.",
                        "%s more actions are in the report's HTML file."));
    page_close_only(view->page);
}
