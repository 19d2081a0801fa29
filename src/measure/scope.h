/* The part of a client's answers that a page is narrowed to. A member that is NULL leaves all in.
 */
#pragma once

#include "measure/grid.h"
#include "model/counter.h"

typedef struct {
    const char *surface;
    const char *topic; /* a question's cohort */
    const char *tag;
    const char *country; /* a question's market */
    const char *language;
    const char *since; /* the name of the first cycle of a span. It leaves no answer out */
} Scope;

/* Whether it leaves any question or engine out. */
bool scope_narrows(Scope scope);
/* An identity control is in no scope. */
bool scope_has_prompt(Scope scope, const Prompt *prompt);
bool scope_has_surface(Scope scope, const char *surface);
bool scope_has_attempt(Scope scope, const ObservationSet *attempts,
                       const ObservationEntry *attempt);
/* Those of `all`, which are entries of `attempts`. The result lives in `arena`. */
ObservationEntries scope_select(Scope scope, const ObservationSet *attempts, ObservationEntries all,
                                Arena *arena);
/* What `counter` counts among the scope's answers alone: the commonest first, then by key. */
CountedList scope_rank(Scope scope, const ObservationSet *attempts, const Counter *counter,
                       Arena *arena);
/* A grid of the scope's surface, which still tells which surfaces are thin from all the questions.
 */
Grid scope_grid(Scope scope, const Grid *grid, Arena *arena);
Grids scope_grids(Scope scope, Grids grids, Arena *arena);
