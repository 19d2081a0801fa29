#include "measure/overall_trend.h"

#include "base/text.h"

#include <stdlib.h>

/* One subject and method in every cycle. */
typedef struct {
    TrendCycles cycles;
    const Grid **grids; /* for each cycle; NULL where it has none */
    Arena *scratch;
    Arena *arena;
} Series;

static TextList choose_surfaces(const Series *series) {
    const Grid **grids = series->grids;
    for (size_t cycle = series->cycles.count; cycle-- > 1;) {
        if (!grids[cycle] || !grids[cycle - 1])
            continue;
        Grid paired = grid_pair(grids[cycle - 1], grids[cycle], series->scratch);
        TextList surfaces = grid_split_surfaces(&paired, series->arena).counted;
        if (surfaces.count)
            return surfaces;
    }
    TextList surfaces = {0};
    for (size_t cycle = series->cycles.count; !surfaces.count && cycle-- > 0;)
        if (grids[cycle])
            surfaces = grid_split_surfaces(grids[cycle], series->arena).counted;
    return surfaces;
}

static TextList surfaces_in(const Grid *grid, TextList wanted, const Series *series) {
    TextList counted = grid_split_surfaces(grid, series->scratch).counted, kept = {0};
    FOR_EACH (surface, wanted)
        if (text_list_search(counted, *surface))
            *LIST_ADD(series->arena, kept) = *surface;
    return kept;
}

static bool has_model(const Grid *grid, const Conditions *conditions) {
    FOR_EACH (cell, grid->cells)
        if (text_equal(cell->key->conditions.surface, conditions->surface) &&
            text_equal(cell->key->conditions.model, conditions->model))
            return true;
    return false;
}

/* What changed on a surface that has shared questions, but none under the same conditions. */
static Join join_of_conditions(const Grid *before, const Grid *after, const Grid *shared,
                               Arena *scratch) {
    Grid paired = grid_pair(before, after, scratch);
    TextList unpaired = grid_split_surfaces(&paired, scratch).silent;
    FOR_EACH (cell, shared->cells)
        if (text_list_search(unpaired, cell->key->conditions.surface))
            return has_model(before, &cell->key->conditions) ? JOIN_CONDITIONS : JOIN_MODEL;
    return JOIN_CONTINUED;
}

static void join_point(OverallPoint *point, const Grid *before, const Grid *after,
                       const Series *series) {
    const OverallPoint *previous = point - 1;
    const TrendCycle *cycle = &series->cycles.items[point->cycle];
    Grid shared = grid_pair_by_surface(before, after, series->scratch);
    point->like_for_like =
        mean_change_of(grid_paired_rates(&shared, series->scratch), MAIN_MENTION);
    point->join = previous->cycle + 1 != point->cycle || cycle->follows_unread ? JOIN_GAP
                  : !cycle->same_panel
                      ? JOIN_PANEL
                      : join_of_conditions(before, after, &shared, series->scratch);
    if (point->join != JOIN_CONTINUED)
        return;
    if (point->surfaces.count != previous->surfaces.count ||
        text_list_without(point->surfaces, previous->surfaces, series->scratch).count)
        point->join = JOIN_SURFACES;
    else
        point->join = join_of_questions(point->like_for_like, grid_count_questions(before),
                                        grid_count_questions(after));
}

static OverallLine line_of(const SubjectConditions *subject, const Series *series) {
    OverallLine line = {subject, choose_surfaces(series)};
    Grid before = {0};
    for (size_t cycle = 0; cycle < series->cycles.count; cycle++) {
        const Grid *whole = series->grids[cycle];
        TextList surfaces = whole ? surfaces_in(whole, line.surfaces, series) : (TextList){0};
        if (!surfaces.count)
            continue;
        Grid grid = grid_on_surfaces(whole, surfaces, series->scratch);
        QuestionMeans questions = grid_rates(&grid, series->scratch);
        if (!questions.count)
            continue;
        OverallPoint *point = LIST_ADD(series->arena, line.points);
        *point = (OverallPoint){cycle, surfaces};
        for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
            point->rates[metric] = mean_rate_of(questions, metric);
        if (line.points.count > 1)
            join_point(point, &before, &grid, series);
        before = grid;
    }
    return line;
}

typedef struct {
    const Grid *grid;
    size_t cycle;
} DatedGrid;

static int compare_dated(const void *left, const void *right) {
    const DatedGrid *a = left, *b = right;
    int order = grid_compare_keys(a->grid->subject, b->grid->subject);
    return order ? order : ORDER(a->cycle, b->cycle);
}

OverallLines overall_lines_of(TrendCycles cycles, Scope scope, Arena *arena) {
    g_autoptr(Arena) held = arena_new(), scratch = arena_new();
    LIST_OF(DatedGrid) all = {0};
    for (size_t cycle = 0; cycle < cycles.count; cycle++) {
        const CycleSummary *summary = cycles.items[cycle].summary;
        Grids grids = scope_grids(scope, grids_of_rows(summary->rows, summary->panel, held), held);
        FOR_EACH (grid, grids)
            *LIST_ADD(held, all) = (DatedGrid){grid, cycle};
    }
    if (all.count)
        qsort(all.items, all.count, sizeof(DatedGrid), compare_dated);
    OverallLines lines = {0};
    for (size_t next = 0; next < all.count; arena_reset(scratch)) {
        Series series = {cycles, ARENA_NEW(scratch, const Grid *, cycles.count), scratch, arena};
        const SubjectConditions *subject = all.items[next].grid->subject;
        for (; next < all.count && grid_compare_keys(all.items[next].grid->subject, subject) == 0;
             next++)
            series.grids[all.items[next].cycle] = all.items[next].grid;
        OverallLine line = line_of(all.items[next - 1].grid->subject, &series);
        if (line.points.count)
            *LIST_ADD(arena, lines) = line;
    }
    return lines;
}

const OverallLine *overall_lines_find(OverallLines lines, const SubjectConditions *subject) {
    FOR_EACH (line, lines)
        if (grid_compare_keys(line->subject, subject) == 0)
            return line;
    return NULL;
}
