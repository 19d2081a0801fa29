/* The traffic that was imported for a client. The files themselves are never kept.
 *
 * It is in FOLDER/traffic/imports.jsonl. FOLDER is the client's, or without a client the run's.
 * Those of every cycle are read too, so none is lost when a run joins a client. An import with many
 * rows goes on over several lines that share its id. */
#pragma once

#include "model/traffic.h"
#include "workflow/client/client_journal.h"

extern const ClientJournal TRAFFIC_IMPORTS;

#define TRAFFIC_FOLDER "traffic"
#define TRAFFIC_JOURNAL TRAFFIC_FOLDER "/imports.jsonl"

/* In the order of their import, in `arena`. False after a problem. */
bool traffic_read(const History *history, TrafficImports *imports, Arena *arena, const Job *job);

/* Without reading them. */
bool traffic_has_any(const History *history);

/* Gives each its id, and its time unless it has one, and keeps all of them or none. One whose
 * figures are there already is passed over. `is_new` is NULL, or has room for a flag for each. */
bool traffic_add(const History *history, TrafficImports imports, bool *is_new, Arena *arena,
                 const Job *job);

/* Erases an import. It refuses an id that none has. */
bool traffic_remove(const History *history, const char *id, const Job *job);
