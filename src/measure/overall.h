/* One figure over several surfaces, for each subject and collection method: for the whole panel,
 * and for each topic and tag. Thin surfaces are left out, so that an engine that falls silent does
 * not pass for a movement. Results live in the arena, and borrow from the grids' sources. */
#pragma once

#include "measure/grid.h"

/* The mean of per-question rates. With no question, the numbers are NaN. */
typedef struct {
    uint32_t questions;
    Rate counts; /* of the answers behind it, pooled: their ratio is not the rate */
    double rate;
    Range range;
} MeanRate;

MeanRate mean_rate_of(QuestionMeans questions, MainMetric metric);
Change mean_change_of(QuestionMeans questions, MainMetric metric);

typedef struct {
    const SubjectConditions *subject;
    MeanRate rate;
    uint32_t place;   /* from 1. Rates that round to the same percentage share one */
    const Grid *grid; /* its cells that all the brands share, on any question */
} RankedBrand;

/* The client and its rivals on the same answers. It is empty where there is no rival. */
typedef struct {
    LIST_OF(RankedBrand) brands; /* the highest first; of equal ones, the client */
    const RankedBrand *client;
    uint32_t tied; /* other brands in the client's place */
} Leaderboard;

/* The figures of some of a panel's questions. */
typedef struct {
    const char *name;                            /* of the topic or tag; NULL for the whole panel */
    LIST_OF(uint32_t) prompts;                   /* the positions of those with an answer */
    MeanRate rates[MAIN_METRIC_COUNT];           /* of the later period, in a change */
    Change changes[MAIN_METRIC_COUNT];           /* only in a change */
    Leaderboard leaderboards[MAIN_METRIC_COUNT]; /* only the client's, and not in a change */
} Figures;

typedef LIST_OF(Figures) FiguresList;

/* How a panel's questions are sorted. A question's topic is its cohort. */
typedef enum { BY_TOPIC, BY_TAG, SORTINGS } Sorting;

typedef struct {
    const SubjectConditions *subject; /* of which only the subject and the method count */
    SurfaceSplit surfaces;
    Figures whole;
    FiguresList parts[SORTINGS]; /* in the panel's order, and only those with an answer */
    TextList unranked; /* the names of rivals that were labelled on too few of the same answers */
} Overall;

typedef LIST_OF(Overall) Overalls;

/* By subject, then method. `client_id` may be NULL. */
Overalls overall_rates(Grids grids, const char *client_id, Arena *arena);
/* The client's alone, among `all` the brands, on the surfaces that `surfaces` counts. */
Overall overall_of_client(const Grid *grid, Grids all, SurfaceSplit surfaces, Arena *arena);
Overalls overall_changes(Grids paired, Arena *arena);

/* The one with that subject and method, or NULL. */
const Overall *overalls_find(Overalls overalls, const SubjectConditions *subject);
/* Of a subject's methods, the one with the most answers behind its figure. Or NULL. */
const Overall *overalls_find_leading(Overalls overalls, const char *subject_id);

/* Whether its range excludes zero. */
bool change_is_notable(Change change);
