/* One subject's counts under one collection method, by question and set of conditions, without
 * identity controls. Every figure over several surfaces is a mean over a grid, in which each
 * surface weighs the same and so does each question. Grids live in the arena that made them. */
#pragma once

#include "measure/cycle_summary.h"
#include "measure/pairs.h"

enum {
    THIN_QUESTIONS = 5, /* a surface that answered fewer is thin */
    THIN_PERCENT = 80,  /* and so is one with less than this share of the best-covered one's */
};

/* One question under one set of conditions. A grid of one period has only AFTER. */
typedef struct {
    const SubjectConditions *key;
    uint32_t prompt; /* a position in the grid's panel */
    uint32_t sessions;
    Rate rates[PERIODS][MAIN_METRIC_COUNT];
} GridCell;

typedef struct {
    const SubjectConditions *subject; /* of which only the subject and the method count */
    const Panel *panel;
    LIST_OF(GridCell) cells; /* by question, then surface */
    TextList attempted;      /* surfaces, sorted, with or without a valid answer */
    const bool *is_hidden;   /* for each of the panel's questions, or NULL. They enter no mean */
} Grid;

typedef LIST_OF(Grid) Grids;

/* By subject, then method. */
int grid_compare_keys(const SubjectConditions *a, const SubjectConditions *b);
Grids grids_of_rows(ReportRows summary, const Panel *panel, Arena *arena);
/* Of the pairs that have a valid answer in both periods. `panel` is the later period's. */
Grids grids_of_pairs(QuestionPairs question_pairs, const Panel *panel, Arena *arena);
/* The one with that subject and method, or NULL. */
const Grid *grids_find(Grids grids, const SubjectConditions *subject);

/* The cells that two cycles share: the same question, asked alike under the same conditions. */
Grid grid_pair(const Grid *before, const Grid *after, Arena *arena);
/* The same by surface and question alone, with each surface's conditions pooled. */
Grid grid_pair_by_surface(const Grid *before, const Grid *after, Arena *arena);
/* Only the cells of these sorted surfaces. */
Grid grid_on_surfaces(const Grid *grid, TextList surfaces, Arena *arena);
/* For each cell of `grid`, the cell of `other` that has the same answers, or NULL. */
const GridCell **grid_find_same_answers(const Grid *grid, const Grid *other, Arena *arena);

/* Each list is sorted. */
typedef struct {
    TextList counted;
    TextList thin;
    TextList silent; /* attempted, and with no valid answer */
} SurfaceSplit;

/* The fewest questions with which a surface is not thin, beside one that answered `best`. */
size_t grid_questions_needed(size_t best);
SurfaceSplit grid_split_surfaces(const Grid *grid, Arena *arena);
uint32_t grid_count_questions(const Grid *grid);

/* One question over a grid's surfaces. */
typedef struct {
    uint32_t prompt;
    double means[PERIODS][MAIN_METRIC_COUNT]; /* NaN with no denominator */
    Rate counts[MAIN_METRIC_COUNT];           /* of the later period, pooled */
} QuestionMean;

typedef LIST_OF(QuestionMean) QuestionMeans;

/* In the panel's order. A surface's rate pools its answers to the question. */
QuestionMeans grid_rates(const Grid *grid, Arena *arena);
/* The same for a grid of pairs. A surface's rate is the mean over its pairs. */
QuestionMeans grid_paired_rates(const Grid *grid, Arena *arena);
