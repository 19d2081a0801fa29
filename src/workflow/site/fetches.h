/* The pages that were fetched for a client, as dated evidence. Nothing here uses the network.
 * They are a journal of the client (workflow/client/client_journal.h), beside their bodies. */
#pragma once

#include "model/fetched_page.h"
#include "workflow/client/client_journal.h"

extern const ClientJournal FETCHED_PAGES;

#define FETCHES_FOLDER "fetched-pages"
#define FETCHES_JOURNAL "fetches.jsonl"

enum { FETCH_BYTES_MAX = 5 * 1024 * 1024 };

typedef struct {
    const char *name; /* as link_page_name gives it */
    const FetchedPage *page;
} NamedFetch;

typedef struct {
    LIST_OF(FetchedPage) all;    /* oldest first */
    LIST_OF(NamedFetch) by_name; /* sorted by name, and then oldest first */
} Fetches;

/* In `arena`. False after a problem. */
bool fetches_read(const History *history, Fetches *fetches, Arena *arena, const Job *job);
/* The same, of those that were made before `end`. */
bool fetches_read_before(const History *history, Micros end, Fetches *fetches, Arena *arena,
                         const Job *job);
/* Folds into `seed` what changes whenever those do, as run_stamp does. */
uint64_t fetches_stamp(const History *history, uint64_t seed);

/* The last fetch of a page, whatever its purpose and outcome, or NULL. */
const FetchedPage *fetches_latest(const Fetches *fetches, const char *url);
/* The same, by the page's link_page_name. */
const FetchedPage *fetches_latest_named(const Fetches *fetches, const char *name);
/* The last fetch of the robots.txt that governs `url`: that of its scheme, host and port. */
const FetchedPage *fetches_robots(const Fetches *fetches, const char *url);
/* An action's page at one stage: the first copy that was read, else the last attempt, or NULL. */
const FetchedPage *fetches_of_action(const Fetches *fetches, const char *action_id, const char *url,
                                     FetchStage stage);

/* The address of the robots.txt that governs a web address. */
const char *fetches_robots_url(const char *url, Arena *arena);

/* The body, closed by a NUL; empty where none was kept. NULL after a problem, when its file is
 * missing or was changed. */
const char *fetches_load_body(const FetchedPage *page, size_t *length, Arena *arena,
                              Problems *problems);

/* Records a fetch, and sets its `evidence` and `dir`. `body` is NULL when none is kept. */
bool fetches_add(const History *history, FetchedPage *page, const char *body, size_t length,
                 Arena *arena, Problems *problems);
