/* The cycles that belong together, oldest first: the one model of several runs.
 *
 * For a run of a client they are the client's, each found again by its id when it was renamed or
 * moved. For any other run they are those that `previous` leads back to, and those beside it that
 * follow it. A history opens no journal and writes nothing. It owns all that it lends. */
#pragma once

#include "base/job.h"
#include "store/cycles.h"

typedef struct {
    Cycles cycles;
    size_t position;        /* of the run that it was made for; else of the last cycle */
    Client *client;         /* or NULL */
    const char *client_dir; /* or NULL */
    Arena *arena;
    bool stands_alone; /* as its run does, so what the client holds is unknown */
} History;

/* Never NULL. A damaged client.json is a warning, and the run then has no client. A failure of the
 * machine is an error, after which cycles may be lacking. */
History *history_of_run(const Run *run, const Job *job);
/* The same, but NULL after an error: for work that writes, or gives a result. */
History *history_of_run_whole(const Run *run, const Job *job);
/* NULL after a problem. It has no cycle while the client has no run. */
History *history_of_client(const char *dir, const Job *job);
/* Just these runs, each once, in the order of their beginning. NULL after a problem. */
History *history_of_dirs(TextList dirs, const Job *job);
/* With no cycle. */
History *history_new(void);
void history_insert(History *history, size_t position, Cycle cycle);
void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

/* The cycles next to `position`, and the last of all. They pass over archived cycles, but may be
 * missing ones. NULL when there is none. */
Cycle *history_before(const History *history);
Cycle *history_after(const History *history);
Cycle *history_latest(const History *history);
/* The first after `position` that is neither missing nor archived, or NULL. */
const Cycle *history_first_later(const History *history);

/* When the first later cycle that has an answer began. INT64_MAX while there is none. */
Micros history_cycle_end(const History *history, Problems *problems);

/* Folds into `seed` all that tells whether the client or any of its cycles has changed. */
uint64_t history_stamp(const History *history, uint64_t seed);

/* Opens a cycle's run, once. Refuses a missing cycle, with the way to mend it. */
const Run *history_open(const History *history, Cycle *cycle, Problems *problems);
