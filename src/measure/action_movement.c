#include "measure/action_movement.h"

#include "base/text.h"

static QuestionPair split_at(const QuestionPair *question_pair, Micros at, Arena *arena) {
    QuestionPair split = {question_pair->key};
    for (Side side = BEFORE; side < PERIODS; side++)
        FOR_EACH (attempt, question_pair->attempts[side])
            if ((*attempt)->status == STATUS_VALID &&
                (side == BEFORE ? (*attempt)->observed_at < at : (*attempt)->observed_at > at))
                *LIST_ADD(arena, split.attempts[side]) = *attempt;
    return split;
}

static void add_question_pair(Movement *movement, QuestionPair question_pair, Arena *arena) {
    Tally before = tally_of(question_pair.attempts[BEFORE]),
          after = tally_of(question_pair.attempts[AFTER]);
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
        change_add(&movement->changes[i], before.rates[MAIN_METRICS[i]],
                   after.rates[MAIN_METRICS[i]]);
    *LIST_ADD(arena, movement->question_pairs) = question_pair;
}

static void finish(Movement *movement, Period periods[PERIODS]) {
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
        change_finish(&movement->changes[i]);
    FOR_EACH (question_pair, movement->question_pairs)
        for (Side side = BEFORE; side < PERIODS; side++)
            FOR_EACH (attempt, question_pair->attempts[side])
                period_add(&periods[side], *attempt);
}

static void keep_row(ActionMovement *action_movement, ActionRow *row, Arena *arena) {
    if (!row->own.question_pairs.count)
        return;
    finish(&row->own, action_movement->periods);
    finish(&row->untouched, action_movement->periods);
    *LIST_ADD(arena, action_movement->rows) = *row;
}

static bool is_touched(const QuestionPair *question_pair, ActionList all) {
    Period later = {0};
    FOR_EACH (attempt, question_pair->attempts[AFTER])
        period_add(&later, *attempt);
    FOR_EACH (action, all)
        if ((*action)->implemented_at.text && later.last &&
            (*action)->implemented_at.at < later.last->observed_at &&
            text_list_has((*action)->prompt_ids, question_pair->key.prompt->id))
            return true;
    return false;
}

/* The subject's pairs, cut at the action. */
typedef struct {
    QuestionPairs all, own, untouched;
} SortedPairs;

static QuestionMeans means_of(Grids grids, const Grid *key, TextList surfaces, Arena *scratch) {
    const Grid *grid = grids_find(grids, key->subject);
    Grid counted = grid ? grid_on_surfaces(grid, surfaces, scratch) : (Grid){0};
    return grid_paired_rates(&counted, scratch);
}

/* An engine with none of the action's questions would enter only the yardstick. */
static TextList surfaces_of_action(const Grid *own, const Grid *all, Arena *arena) {
    TextList unpaired = text_list_without(all->attempted, own->attempted, arena);
    return text_list_without(grid_split_surfaces(all, arena).counted, unpaired, arena);
}

static void add_expectations(ActionMovement *action_movement, SortedPairs pairs, const Panel *panel,
                             Arena *arena) {
    g_autoptr(Arena) scratch = arena_new();
    Grids all = grids_of_pairs(pairs.all, panel, scratch),
          own = grids_of_pairs(pairs.own, panel, scratch),
          untouched = grids_of_pairs(pairs.untouched, panel, scratch);
    FOR_EACH (grid, own) {
        TextList surfaces = surfaces_of_action(grid, grids_find(all, grid->subject), arena);
        QuestionMeans acted = means_of(own, grid, surfaces, scratch),
                      rest = means_of(untouched, grid, surfaces, scratch);
        ActionExpectation *expectation = LIST_ADD(arena, action_movement->expectations);
        *expectation = (ActionExpectation){grid->subject, surfaces};
        for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
            expectation->metrics[metric] = expectation_of(acted, rest, metric);
    }
}

ActionMovement action_movement_of(const Action *action, QuestionPairs question_pairs,
                                  const Panel *panel, ActionList all, Arena *arena) {
    g_autoptr(Arena) scratch = arena_new();
    ActionMovement action_movement = {action};
    ActionRow row = {0};
    SortedPairs pairs = {0};
    FOR_EACH (question_pair, question_pairs) {
        if (!text_equal(question_pair->key.subject_conditions->subject_id, action->subject_id))
            continue;
        if (!row.subject_conditions ||
            subject_conditions_compare(row.subject_conditions,
                                       question_pair->key.subject_conditions) != 0) {
            keep_row(&action_movement, &row, arena);
            row = (ActionRow){question_pair->key.subject_conditions};
        }
        QuestionPair split = split_at(question_pair, action->implemented_at.at, arena);
        if (!split.attempts[BEFORE].count || !split.attempts[AFTER].count)
            continue;
        *LIST_ADD(scratch, pairs.all) = split;
        if (text_list_has(action->prompt_ids, question_pair->key.prompt->id)) {
            add_question_pair(&row.own, split, arena);
            *LIST_ADD(scratch, pairs.own) = split;
        } else if (!is_touched(&split, all)) {
            add_question_pair(&row.untouched, split, arena);
            *LIST_ADD(scratch, pairs.untouched) = split;
        }
    }
    keep_row(&action_movement, &row, arena);
    add_expectations(&action_movement, pairs, panel, arena);
    return action_movement;
}
