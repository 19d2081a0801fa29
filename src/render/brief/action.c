/* What came of the client's last change to its site. */
#include "render/brief/parts.h"
#include "render/report/figures.h"

#include <math.h>

enum { CHANGE_WORDS_MAX = 16 };

static const Expectation *expectation_in(const Brief *brief, const ActionMovement *movement,
                                         TextList *surfaces) {
    FOR_EACH (expectation, movement->expectations)
        if (grid_compare_keys(expectation->subject, brief->standing->subject) == 0 &&
            expectation->metrics[brief->metric].questions) {
            *surfaces = expectation->surfaces;
            return &expectation->metrics[brief->metric];
        }
    return NULL;
}

/* The latest that has a result, else the latest that is live. */
static const ActionMovement *last_change(const Brief *brief) {
    const ActionMovement *last = NULL;
    bool last_has_result = false;
    FOR_EACH (movement, brief->view->results->action_movements) {
        const Action *action = movement->action;
        if (!action->implemented_at.text ||
            !text_equal(action->subject_id, brief->standing->subject->subject_id))
            continue;
        bool has_result = expectation_in(brief, movement, &(TextList){0}) != NULL;
        if (!last || (has_result != last_has_result
                          ? has_result
                          : action->implemented_at.at > last->action->implemented_at.at)) {
            last = movement;
            last_has_result = has_result;
        }
    }
    return last;
}

static const char *verdict_text(const Expectation *expectation) {
    return expectation->after > expectation->range.high
               ? TR("That is above what would usually happen, though it does not show why.")
           : expectation->after < expectation->range.low
               ? TR("That is below what would usually happen, though it does not show why.")
               : TR("That is within what would usually happen anyway.");
}

static const char *extent_text(const Brief *brief, QuestionPairs pairs) {
    size_t answers[PERIODS] = {0};
    FOR_EACH (pair, pairs)
        for (Side side = BEFORE; side < PERIODS; side++)
            FOR_EACH (attempt, pair->attempts[side])
                answers[side] += attempt_rate(*attempt, MAIN_METRICS[brief->metric]).of;
    return arena_printf(brief->arena,
                        BY_METRIC(brief, TR("That counts mentions, in %s before and %s after."),
                                  TR("That counts citations, in %s before and %s after.")),
                        TR_COUNT(answers[BEFORE], "%s answer", "%s answers"),
                        NUMBER(answers[AFTER]));
}

static void put_strip(const Brief *brief, const ActionMovement *movement,
                      const Expectation *expectation, TextList surfaces) {
    Arena *arena = brief->arena;
    Page *page = brief->view->page;
    QuestionPairs pairs = {0};
    FOR_EACH (row, movement->rows)
        if (text_list_has(surfaces, row->subject_conditions->conditions.surface))
            FOR_EACH (pair, row->own.question_pairs)
                *LIST_ADD(arena, pairs) = *pair;
    Cell sentence = {arena_printf(arena, "%s %s %s", expectation_moved_text(*expectation, arena),
                                  extent_text(brief, pairs),
                                  expectation_usual_text(*expectation, arena))};
    if (!isnan(expectation->expected))
        sentence.text = arena_printf(arena, "%s %s", sentence.text, verdict_text(expectation));
    for (Side side = BEFORE; side < PERIODS; side++)
        cell_link(&sentence,
                  percent_text(side == BEFORE ? expectation->before : expectation->after, arena),
                  figure_link_period(brief->view, pairs, side, MAIN_METRICS[brief->metric]), arena);
    page_findings(page, (Cells){&sentence, 1});
    if (isnan(expectation->expected))
        return;
    Dot dot = {BY_METRIC(brief, TR("Mentioned"), TR("Its site cited")),
               arena_printf(arena, "%s → %s", percent_text(expectation->before, arena),
                            percent_text(expectation->after, arena)),
               expectation->after,
               expectation->range,
               .has_earlier = true,
               expectation->before};
    Plot plot = {brief->name, .dots = {&dot, 1}};
    page_chart(page, &(Chart){CHART_RATES, "",
                              TR("The band is where untouched questions usually end up."),
                              .plots = {&plot, 1}});
}

/* An action has its own questions and engines, so a narrowed brief leaves it out. */
void brief_put_action(const Brief *brief) {
    const ActionMovement *movement = scope_narrows(brief->scope) ? NULL : last_change(brief);
    if (!movement)
        return;
    const Action *action = movement->action;
    Page *page = brief->view->page;
    TextList surfaces = {0};
    const Expectation *expectation = expectation_in(brief, movement, &surfaces);
    page_subheading(page, TR("What came of the last change"));
    page_paragraph(
        page,
        expectation ? TR("Live since %s: “%s”")
                    : TR("Live since %s: “%s” Its questions have too few answers from before and "
                         "after to say what came of it."),
        brief_day(brief, action->implemented_at.at),
        brief_clip(brief, action->proposed_change, CHANGE_WORDS_MAX));
    if (expectation)
        put_strip(brief, movement, expectation, surfaces);
}
