/* What there is to collect, engine by engine: the plan less the captures. Since that is derived
 * anew each time, running again resumes. */
#pragma once

#include "workflow/collect/live_attempt.h"
#include "workflow/collect/request_budget.h"

typedef struct {
    const char *engine;     /* only this one, or NULL */
    bool ahead;             /* also what is planned for later days */
    bool everything_failed; /* also what is given up */
} Selection;

typedef struct {
    size_t requests;
    size_t answered;
    size_t failures;    /* attempts */
    size_t outages;     /* those of them that lay with the service */
    size_t unanswered;  /* samples that were tried in vain */
    const char *reason; /* of the last failure */
    Usage usage;
    bool stopped;
} EngineTally;

/* How an engine's earlier attempts ended. */
typedef struct {
    size_t outages;       /* in a row, at the end */
    size_t outages_today; /* those of them within the last 24 hours */
} EngineRecord;

typedef struct {
    Service service;
    PlannedList samples;
    const bool *is_suspect; /* for each sample: it has failed where other questions did not */
    EngineRecord record;
    size_t given_up;       /* left out for having failed too often */
    size_t later;          /* planned for later days */
    TextList known_models; /* of the run before, then those that this run has warned of */
    EngineTally tally;
} Workload;

/* It owns its copy of the engines, and borrows the open run's panel and the keys. */
typedef struct {
    LIST_OF(Workload) workloads;
    size_t samples;
    RequestBudget *budget; /* of the run's client */
    FolderLock *lock;      /* or NULL */
    Arena *arena;
} Collection;

/* With no keys, it can be shown but not run. */
Collection *collection_new(const OpenRun *open_run, Selection selection, Keys *keys);
void collection_free(Collection *collection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collection, collection_free)

/* Held by whoever spends on a run. NULL after a problem, and with `busy` where another holds it. */
FolderLock *collector_lock_try(const OpenRun *open_run, bool *busy);

/* One to run. Until this thread frees it, it is the run's only collector; a second is refused. */
Collection *collection_begin(OpenRun *open_run, Selection selection, Keys *keys);
/* The same, but where there is a collector already it only sets `busy`. */
Collection *collection_try_begin(OpenRun *open_run, Selection selection, Keys *keys, bool *busy);

/* Warns of what the selected engines have given up by now. */
void collection_warn_of_given_up(const OpenRun *open_run, Selection selection);

/* Whether the client's cap is spent while samples that were due have no answer. */
bool collection_is_capped(const Collection *collection);

/* What became of an engine's samples, in a sentence or two. */
TextList workload_account(const Workload *workload, Arena *arena);
/* "1,200 tokens in and 300 out, $0.04". What the service did not report is said to be unknown. */
const char *usage_text(Usage usage, Arena *arena);
