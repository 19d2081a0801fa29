/* Where a client's runs are now. One that was renamed or moved is found again by its id. */
#pragma once

#include "store/client.h"

typedef struct {
    const char *name; /* of its folder */
    const char *dir;  /* where it is, or where a missing one was last seen */
    const char *id;   /* lasts through renaming; NULL for a missing cycle of no client */
    bool missing;
    bool archived;   /* it keeps its answers and actions, but is in no trend or comparison */
    TextList copies; /* of a missing cycle: the folders that could each be it */
    Run *run;        /* NULL until history_open */
} Cycle;

typedef LIST_OF(Cycle) Cycles;

/* Two cycles in the same folder have the same `dir`, however it was named. */
Cycle cycle_at(const char *dir, const char *id, Arena *arena);
/* Whether `dir` holds the run with that id. A run whose run.json cannot be read is taken to be
 * that one, so that opening it says what is wrong. It reports only a failure of the machine. */
bool cycle_is_at(const char *dir, const char *id, Arena *arena, Problems *problems);
/* The cycle with that id among `runs`. Of several copies none is taken, as any may be stale. */
Cycle cycle_among(RunHeadList runs, const char *id, const char *last_seen, Arena *arena);
/* Says how to mend a missing cycle. Returns false. */
bool cycle_report_missing(const Cycle *cycle, Rule rule, bool has_client, Problems *problems);

/* One for each of the client's runs, in their order. It warns of a copy that has taken a cycle's
 * place, and drops from `client` a pending run that never appeared. After an error, which is a
 * failure of the machine, neither is to be trusted. */
Cycles cycles_of_client(Client *client, const char *dir, Arena *arena, Problems *problems);
/* The position of the cycle that is in the folder `dir`, or -1. */
ptrdiff_t cycles_find_dir(Cycles cycles, const char *dir);

/* The last one before the position `end` that is not archived, or NULL. */
Cycle *cycles_last_in_use(Cycles cycles, size_t end);

/* The run that `path` stands for: a client's latest, and for any other path itself.
 * NULL after a problem. */
const char *cycles_resolve_run(const char *path, Arena *arena, Problems *problems);
