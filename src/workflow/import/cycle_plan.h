/* Decides which rows a client has already, and which cycle and panel each of the others gets. It
 * writes nothing. */
#pragma once

#include "workflow/client/history.h"
#include "workflow/import/past_answers.h"

/* The rows of one month, week or day. */
typedef struct {
    const char *period; /* "2026-03", "2026-W10" or "2026-03-02" */
    PastRows rows;      /* of which some are yet to be filed */
    const Run *run;     /* the client's cycle that takes them; NULL for a new one */
    const Panel *panel;
    const char *dir;
    size_t position; /* of a new one: how many of the client's present cycles come before it */
} PlannedCycle;

typedef struct {
    LIST_OF(PlannedCycle) cycles; /* oldest first */
    Roster *roster;               /* for the new ones */
    Panel *new_panel;             /* or NULL */
} CyclePlan;

/* `history` has no cycle for a new client, and each of its runs is left open. Fills the rest of
 * `result`. NULL after a problem. */
CyclePlan *cycle_plan_make(PastAnswers *answers, const History *history, ImportResult *result,
                           Arena *arena, const Job *job);
void cycle_plan_free(CyclePlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CyclePlan, cycle_plan_free)
