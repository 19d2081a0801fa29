/* Where the client stands within a scope: overall, on each engine, and over the cycles. It is
 * worked out from results that are at hand, so another scope reads no file. */
#pragma once

#include "measure/results.h"

typedef struct {
    const char *surface;
    const SubjectConditions *subject; /* of which only the subject and the method count */
    bool is_thin;
    Figures figures;
    const Figures *change; /* NULL with no pair, and where the pairs are thin */
} EngineStanding;

/* The paired change from an earlier cycle. */
typedef struct {
    Micros since; /* that cycle's last answer */
    SurfaceSplit surfaces;
    Figures figures;
    Grid pairs;              /* on the surfaces that count */
    const TrendCycle *cycle; /* NULL where the report's own comparison gives the change */
} Shift;

typedef struct {
    const SubjectConditions *subject; /* NULL when the scope has no answer about the client */
    bool stands_in;                   /* there is no client, and this is the most named brand */
    /* On the collection method with the most answers. With no surface that is not thin, it rests on
     * the thin ones, and `is_enough` is false; so it is with fewer than THIN_QUESTIONS questions.
     */
    Overall overall;
    bool is_enough;
    QuestionMeans questions;
    size_t asked;                    /* the panel's questions in the scope */
    LIST_OF(EngineStanding) engines; /* of every method, by name */
    TextList silent; /* with no answer, though attempted now or answering in the cycle before */

    const Shift *shift;      /* from the cycle before, or from the span's first; or NULL */
    const Shift *long_shift; /* with no span, from the first of three or more cycles; or NULL */
    TrendCycles cycles;      /* of the span */
    OverallLines lines;      /* over those */
} Standing;

/* `results` has a report. The result lives in `arena`, and borrows from them. */
Standing standing_of(const Results *results, Scope scope, Arena *arena);

/* Whether an engine that has answers is left out of the overall figure. */
bool standing_leaves_out(const Standing *standing);

/* From the cycle named `since`. All of them, where there is none. */
TrendCycles cycles_of_span(TrendCycles cycles, const char *since);

/* The best placed brand that is not the client, or NULL. */
const RankedBrand *leaderboard_rival(const Leaderboard *leaderboard);
