/* The one place that asks for suggested labels for a run's answers. The queue, the sheet, the
 * audit, the pages and the suggested basis all ask here, so they cannot disagree. */
#pragma once

#include "model/suggestion.h"
#include "workflow/run/open_run.h"

typedef struct Suggester Suggester;

/* It suggests for `roster`, which is the run's own unless a page shows a subject that is no longer
 * tracked. It borrows both, and costs nothing until it is first asked. */
Suggester *suggester_new(const OpenRun *open_run, const Roster *roster);
void suggester_free(Suggester *suggester);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suggester, suggester_free)

/* A suggestion for each subject of the roster, in `arena`. */
Suggestions suggester_ask(Suggester *suggester, const Capture *capture, Arena *arena);

/* Changes whenever the same answer could get other suggestions, so it can key a cache of them. */
uint64_t suggester_digest(const Suggester *suggester);
