/* The client's leaderboard in a scope, with the answers behind each brand's figures and its change
 * since the cycle before. All of it lives in the arena that made it. */
#pragma once

#include "measure/standing.h"

typedef struct {
    const SubjectConditions *subject;
    uint32_t place; /* by mentions, from 1. Equal rates share one */
    MeanRate rates[MAIN_METRIC_COUNT];
    ObservationEntries attempts; /* of the same answers for each brand */
    Change change;               /* of mentions */
    QuestionPairs pairs;         /* behind that */
} BoardRow;

typedef struct {
    LIST_OF(BoardRow) rows; /* by place. None where the client has no answer */
    TextList surfaces;      /* that are counted */
    TextList thin;          /* or silent */
    TextList apart;         /* those of other collection methods */
    bool leaves_out;        /* an engine that has answers */
} BrandBoard;

/* On the collection method and the surfaces of `standing`, which is of the same scope. */
BrandBoard brand_board_of(const Results *results, Scope scope, const Standing *standing,
                          Arena *arena);
/* NULL where the brand takes no part. */
const BoardRow *brand_board_find(const BrandBoard *board, const char *subject_id);
