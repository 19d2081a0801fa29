#include "measure/grid.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

static const char *surface_of(const GridCell *cell) {
    return cell->key->conditions.surface;
}

static int compare_surfaces(const GridCell *a, const GridCell *b) {
    return a->prompt != b->prompt ? ORDER(a->prompt, b->prompt)
           : a->key == b->key     ? 0
                                  : strcmp(surface_of(a), surface_of(b));
}

static int compare_conditions(const GridCell *a, const GridCell *b) {
    return a->prompt != b->prompt ? ORDER(a->prompt, b->prompt)
                                  : conditions_compare(&a->key->conditions, &b->key->conditions);
}

static int compare_cells(const void *left, const void *right) {
    const GridCell *a = left, *b = right;
    int order = compare_conditions(a, b);
    return order ? order : subject_conditions_compare_subjects(a->key, b->key);
}

static void sort_cells(Grid *grid) {
    if (grid->cells.count)
        qsort(grid->cells.items, grid->cells.count, sizeof(GridCell), compare_cells);
}

int grid_compare_keys(const SubjectConditions *a, const SubjectConditions *b) {
    int order = strcmp(a->subject_id, b->subject_id);
    return order ? order : (int)a->conditions.method - (int)b->conditions.method;
}

static int compare_grids(const void *left, const void *right) {
    return grid_compare_keys(((const Grid *)left)->subject, ((const Grid *)right)->subject);
}

const Grid *grids_find(Grids grids, const SubjectConditions *subject) {
    return grids.count
               ? bsearch(&(Grid){subject}, grids.items, grids.count, sizeof(Grid), compare_grids)
               : NULL;
}

/* Grids while they are filled. */
typedef struct {
    Grids grids;
    Interner *keys;
    const Panel *panel;
    Arena *arena;
} Gathering;

static Grid *grid_for(Gathering *gathering, const SubjectConditions *key) {
    g_autofree char *name = g_strdup_printf("%d %s", key->conditions.method, key->subject_id);
    bool is_new = false;
    uint32_t number = interner_add(gathering->keys, name, &is_new);
    if (is_new)
        *LIST_ADD(gathering->arena, gathering->grids) = (Grid){key, gathering->panel};
    Grid *grid = &gathering->grids.items[number];
    *LIST_ADD(gathering->arena, grid->attempted) = key->conditions.surface;
    return grid;
}

static Grids finish_grids(Gathering *gathering) {
    Grids grids = gathering->grids;
    FOR_EACH (grid, grids) {
        sort_cells(grid);
        grid->attempted = text_list_sorted(text_list_distinct(grid->attempted, gathering->arena),
                                           gathering->arena);
    }
    if (grids.count)
        qsort(grids.items, grids.count, sizeof(Grid), compare_grids);
    return grids;
}

Grids grids_of_rows(ReportRows summary, const Panel *panel, Arena *arena) {
    g_autoptr(Interner) keys = interner_new();
    Gathering gathering = {.keys = keys, panel, arena};
    FOR_EACH (row, summary) {
        const SubjectConditions *key = row->group.key.subject_conditions;
        if (key->control)
            continue;
        Grid *grid = grid_for(&gathering, key);
        FOR_EACH (question, row->questions) {
            GridCell *cell = LIST_ADD(arena, grid->cells);
            *cell = (GridCell){key, question->prompt, question->sessions};
            memcpy(cell->rates[AFTER], question->rates, sizeof question->rates);
        }
    }
    return finish_grids(&gathering);
}

static GridCell cell_of_pair(const QuestionPair *question_pair, const Panel *panel) {
    GridCell cell = {question_pair->key.subject_conditions,
                     (uint32_t)(question_pair->key.prompt - panel->prompts.items)};
    for (Side side = BEFORE; side < PERIODS; side++)
        FOR_EACH (attempt, question_pair->attempts[side])
            for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
                rate_add(&cell.rates[side][metric], attempt_rate(*attempt, MAIN_METRICS[metric]));
    return cell;
}

Grids grids_of_pairs(QuestionPairs question_pairs, const Panel *panel, Arena *arena) {
    g_autoptr(Interner) keys = interner_new();
    Gathering gathering = {.keys = keys, panel, arena};
    const SubjectConditions *key = NULL;
    Grid *grid = NULL;
    FOR_EACH (question_pair, question_pairs) {
        if (question_pair->key.subject_conditions->control)
            continue;
        if (!grid || key != question_pair->key.subject_conditions) {
            key = question_pair->key.subject_conditions;
            grid = grid_for(&gathering, key);
        }
        GridCell cell = cell_of_pair(question_pair, panel);
        if (cell.rates[BEFORE][MAIN_MENTION].of && cell.rates[AFTER][MAIN_MENTION].of)
            *LIST_ADD(arena, grid->cells) = cell;
    }
    return finish_grids(&gathering);
}

static Grid grid_with_room(const Grid *grid, Arena *arena) {
    return (Grid){grid->subject,
                  grid->panel,
                  {ARENA_NEW(arena, GridCell, grid->cells.count)},
                  grid->attempted,
                  grid->is_hidden};
}

static Grid move_to_panel(const Grid *grid, const Panel *panel, Arena *arena) {
    if (text_equal(grid->panel->sha256, panel->sha256))
        return *grid;
    Grid moved = grid_with_room(grid, arena);
    FOR_EACH (cell, grid->cells) {
        const Prompt *alike = panel_find_alike(panel, &grid->panel->prompts.items[cell->prompt]);
        if (!alike)
            continue;
        moved.cells.items[moved.cells.count] = *cell;
        moved.cells.items[moved.cells.count++].prompt = (uint32_t)(alike - panel->prompts.items);
    }
    sort_cells(&moved);
    return moved;
}

static Grid pool_conditions(const Grid *grid, Arena *arena) {
    Grid pooled = grid_with_room(grid, arena);
    GridCell *last = NULL;
    FOR_EACH (cell, grid->cells) {
        if (!last || compare_surfaces(last, cell) != 0) {
            last = &pooled.cells.items[pooled.cells.count++];
            *last = (GridCell){cell->key, cell->prompt};
        }
        for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
            rate_add(&last->rates[AFTER][metric], cell->rates[AFTER][metric]);
    }
    return pooled;
}

typedef int (*CellOrder)(const GridCell *a, const GridCell *b);

/* For each cell of `grid`, its equal in `other`, or NULL. */
static const GridCell **match_cells(const Grid *grid, const Grid *other, CellOrder order,
                                    Arena *arena) {
    const GridCell **matches = ARENA_NEW(arena, const GridCell *, grid->cells.count);
    for (size_t i = 0, j = 0; i < grid->cells.count && j < other->cells.count;) {
        int side = order(&grid->cells.items[i], &other->cells.items[j]);
        if (side == 0)
            matches[i] = &other->cells.items[j];
        i += side <= 0;
        j += side >= 0;
    }
    return matches;
}

static Grid join(const Grid *before, const Grid *after, CellOrder order, Arena *arena) {
    Grid moved = move_to_panel(before, after->panel, arena), paired = grid_with_room(after, arena);
    const GridCell **earlier = match_cells(after, &moved, order, arena);
    for (size_t i = 0; i < after->cells.count; i++) {
        if (!earlier[i])
            continue;
        GridCell *cell = &paired.cells.items[paired.cells.count++];
        *cell = after->cells.items[i];
        memcpy(cell->rates[BEFORE], earlier[i]->rates[AFTER], sizeof cell->rates[BEFORE]);
    }
    return paired;
}

static int compare_keys(const GridCell *a, const GridCell *b) {
    return compare_cells(a, b);
}

Grid grid_pair(const Grid *before, const Grid *after, Arena *arena) {
    return join(before, after, compare_keys, arena);
}

Grid grid_pair_by_surface(const Grid *before, const Grid *after, Arena *arena) {
    Grid earlier = pool_conditions(before, arena), later = pool_conditions(after, arena);
    return join(&earlier, &later, compare_surfaces, arena);
}

const GridCell **grid_find_same_answers(const Grid *grid, const Grid *other, Arena *arena) {
    const GridCell **matches = match_cells(grid, other, compare_conditions, arena);
    for (size_t i = 0; i < grid->cells.count; i++)
        if (matches[i] && matches[i]->sessions != grid->cells.items[i].sessions)
            matches[i] = NULL;
    return matches;
}

Grid grid_on_surfaces(const Grid *grid, TextList surfaces, Arena *arena) {
    Grid kept = grid_with_room(grid, arena);
    FOR_EACH (cell, grid->cells)
        if (text_list_search(surfaces, surface_of(cell)))
            kept.cells.items[kept.cells.count++] = *cell;
    return kept;
}

size_t grid_questions_needed(size_t best) {
    return MAX(THIN_QUESTIONS, (best * THIN_PERCENT + 99) / 100);
}

SurfaceSplit grid_split_surfaces(const Grid *grid, Arena *arena) {
    g_autoptr(Interner) surfaces = interner_new();
    FOR_EACH (surface, grid->attempted)
        interner_add(surfaces, *surface, NULL);
    g_autofree uint32_t *questions = g_new0(uint32_t, grid->attempted.count + 1);
    uint32_t best = 0;
    FOR_EACH (cell, grid->cells) {
        if (cell > grid->cells.items && compare_surfaces(cell - 1, cell) == 0)
            continue;
        uint32_t count = ++questions[interner_find(surfaces, surface_of(cell))];
        best = MAX(best, count);
    }
    size_t room = grid->attempted.count;
    SurfaceSplit split = {{ARENA_NEW(arena, const char *, room)},
                          {ARENA_NEW(arena, const char *, room)},
                          {ARENA_NEW(arena, const char *, room)}};
    for (size_t i = 0; i < grid->attempted.count; i++) {
        bool is_thin = questions[i] < grid_questions_needed(best);
        TextList *list = !questions[i] ? &split.silent : is_thin ? &split.thin : &split.counted;
        list->items[list->count++] = grid->attempted.items[i];
    }
    return split;
}

static bool is_shown(const Grid *grid, const GridCell *cell) {
    return !grid->is_hidden || !grid->is_hidden[cell->prompt];
}

uint32_t grid_count_questions(const Grid *grid) {
    uint32_t count = 0;
    FOR_EACH (cell, grid->cells)
        count +=
            is_shown(grid, cell) && (cell == grid->cells.items || cell[-1].prompt != cell->prompt);
    return count;
}

typedef struct {
    double sum;
    uint32_t count;
} Mean;

static void mean_add(Mean *mean, double value) {
    if (!isnan(value))
        *mean = (Mean){mean->sum + value, mean->count + 1};
}

static double mean_value(Mean mean) {
    return mean.count ? mean.sum / mean.count : NAN;
}

/* Of the cells from `first` to before `end`, which are one question's. */
static double mean_over_surfaces(const GridCell *first, const GridCell *end, Side side,
                                 MainMetric metric, bool is_paired) {
    Mean surfaces = {0}, surface = {0};
    for (const GridCell *cell = first; cell < end; cell++) {
        if (!is_paired || (cell->rates[BEFORE][metric].of && cell->rates[AFTER][metric].of))
            mean_add(&surface, rate_value(cell->rates[side][metric]));
        if (cell + 1 == end || compare_surfaces(cell, cell + 1) != 0) {
            mean_add(&surfaces, mean_value(surface));
            surface = (Mean){0};
        }
    }
    return mean_value(surfaces);
}

static QuestionMeans question_means(const Grid *grid, bool is_paired, Arena *arena) {
    QuestionMeans questions = {ARENA_NEW(arena, QuestionMean, grid_count_questions(grid))};
    for (size_t start = 0, end = 0; start < grid->cells.count; start = end) {
        const GridCell *cells = grid->cells.items;
        if (!is_shown(grid, &cells[start])) {
            end++;
            continue;
        }
        QuestionMean *question = &questions.items[questions.count++];
        question->prompt = cells[start].prompt;
        for (; end < grid->cells.count && cells[end].prompt == question->prompt; end++)
            for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
                rate_add(&question->counts[metric], cells[end].rates[AFTER][metric]);
        for (Side side = BEFORE; side < PERIODS; side++)
            for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
                question->means[side][metric] =
                    side == BEFORE && !is_paired
                        ? NAN
                        : mean_over_surfaces(cells + start, cells + end, side, metric, is_paired);
    }
    return questions;
}

QuestionMeans grid_rates(const Grid *grid, Arena *arena) {
    Grid pooled = pool_conditions(grid, arena);
    return question_means(&pooled, false, arena);
}

QuestionMeans grid_paired_rates(const Grid *grid, Arena *arena) {
    return question_means(grid, true, arena);
}
