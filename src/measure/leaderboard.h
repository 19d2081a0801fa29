/* The client's place among the tracked brands, always on the same answers. A rival takes part when
 * it was labelled on the client's very answers in at least THIN_PERCENT of the client's cells, and
 * only the cells that all who take part share are counted. */
#pragma once

#include "measure/overall.h"

typedef struct {
    const SubjectConditions *subject;
    QuestionMeans questions; /* the same questions for each contestant */
    Grid grid;               /* the cells behind them */
} Contestant;

typedef struct {
    LIST_OF(Contestant) contestants; /* the client first */
    TextList unranked;               /* the names of the rivals that take no part */
} Contest;

/* `client` has only the surfaces that count. The result lives in `arena`. */
Contest contest_of(const Grid *client, Grids all, Arena *arena);
/* Ranks on those of the contest's questions that `wanted` has. */
void contest_rank(const Contest *contest, QuestionMeans wanted,
                  Leaderboard leaderboards[MAIN_METRIC_COUNT], Arena *arena);
