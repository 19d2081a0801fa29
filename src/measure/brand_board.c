#include "measure/brand_board.h"

#include "base/text.h"
#include "measure/brand_profile.h"
#include "measure/leaderboard.h"

/* Where every surface is thin, as in a small panel, they are all that there is. */
static TextList counted_surfaces(const Grid *grid, Arena *arena) {
    SurfaceSplit split = grid_split_surfaces(grid, arena);
    return split.counted.count ? split.counted : split.thin;
}

static ObservationEntries attempts_of(const Report *report, const Grid *grid, Scope scope,
                                      Arena *arena) {
    ObservationEntries attempts = {0};
    FOR_EACH (row, report->summary) {
        if (grid_compare_keys(row->group.key.subject_conditions, grid->subject) != 0)
            continue;
        g_autofree bool *has_prompt = g_new0(bool, report->panel->prompts.count);
        FOR_EACH (cell, grid->cells)
            has_prompt[cell->prompt] |= cell->key == row->group.key.subject_conditions;
        FOR_EACH (attempt, row->group.attempts)
            if (has_prompt[(*attempt)->prompt] &&
                scope_has_attempt(scope, report->attempts, *attempt))
                *LIST_ADD(arena, attempts) = *attempt;
    }
    return attempts;
}

/* Which surfaces are thin is told from all the questions, as it is for a rate. */
static void add_change(BoardRow *row, const Results *results, Scope scope, Arena *arena) {
    if (!results->comparison)
        return;
    QuestionPairs pairs =
        brand_pairs_of(results, (Scope){scope.surface}, row->subject->subject_id, arena);
    Grids grids =
        scope_grids(scope, grids_of_pairs(pairs, results->comparison->panel, arena), arena);
    const Grid *grid = grids_find(grids, row->subject);
    if (!grid)
        return;
    TextList surfaces = counted_surfaces(grid, arena);
    Grid counted = grid_on_surfaces(grid, surfaces, arena);
    row->change = mean_change_of(grid_paired_rates(&counted, arena), MAIN_MENTION);
    FOR_EACH (pair, pairs)
        if (grid_compare_keys(pair->key.subject_conditions, row->subject) == 0 &&
            text_list_search(surfaces, pair->key.subject_conditions->conditions.surface) &&
            scope_has_prompt(scope, pair->key.prompt))
            *LIST_ADD(arena, row->pairs) = *pair;
}

static BoardRow row_of(const Results *results, Scope scope, const Contestant *contestant,
                       uint32_t place, Arena *arena) {
    BoardRow row = {contestant->subject, place,
                    .attempts = attempts_of(results->report, &contestant->grid, scope, arena)};
    for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
        row.rates[metric] = mean_rate_of(contestant->questions, metric);
    add_change(&row, results, scope, arena);
    return row;
}

static TextList asked_surfaces(const Results *results, Grids grids, Arena *arena) {
    TextList asked = {0};
    FOR_EACH (grid, grids)
        if (text_equal(grid->subject->subject_id, results->client_id))
            asked = text_list_union(asked, grid->attempted, arena);
    return asked;
}

BrandBoard brand_board_of(const Results *results, Scope scope, const Standing *standing,
                          Arena *arena) {
    if (!standing->subject || standing->stands_in)
        return (BrandBoard){0};
    const Report *report = results->report;
    Grids grids = scope_grids(scope, grids_of_rows(report->summary, report->panel, arena), arena);
    const Grid *client = grids_find(grids, standing->subject);
    BrandBoard board = {.surfaces = standing->overall.surfaces.counted,
                        .leaves_out = standing_leaves_out(standing)};
    board.thin = text_list_without(client->attempted, board.surfaces, arena);
    board.apart =
        text_list_without(asked_surfaces(results, grids, arena), client->attempted, arena);
    Grid counted = grid_on_surfaces(client, board.surfaces, arena);
    Contest contest = contest_of(&counted, grids, arena);
    const Contestant *own = contest.contestants.items;
    Leaderboard leaderboards[MAIN_METRIC_COUNT] = {0};
    contest_rank(&contest, own->questions, leaderboards, arena);
    FOR_EACH (brand, leaderboards[MAIN_MENTION].brands)
        FOR_EACH (contestant, contest.contestants)
            if (contestant->subject == brand->subject)
                *LIST_ADD(arena, board.rows) =
                    row_of(results, scope, contestant, brand->place, arena);
    if (!board.rows.count && own->questions.count)
        *LIST_ADD(arena, board.rows) = row_of(results, scope, own, 1, arena);
    return board;
}

const BoardRow *brand_board_find(const BrandBoard *board, const char *subject_id) {
    FOR_EACH (row, board->rows)
        if (text_equal(row->subject->subject_id, subject_id))
            return row;
    return NULL;
}
