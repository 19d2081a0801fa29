/* A journal that belongs to a client and outlasts its cycles, such as its checked claims.
 *
 * It has a folder of its own in the client's folder, or without a client in the run's. Those of
 * every cycle are read too, so nothing is lost when a run joins a client. */
#pragma once

#include "store/evidence.h"
#include "store/journal.h"
#include "store/reader.h"
#include "workflow/client/history.h"

typedef struct {
    const char *path; /* like "checked-claims/checks.jsonl" */
    const Shape *shape;
    /* Several files are merged by this, and each keeps its own order whatever the clock did. With
     * NULL they follow each other. */
    Micros (*time_of)(const void *record);
} ClientJournal;

typedef struct {
    void *value;     /* of the journal's shape */
    const char *dir; /* the folder of its file, and of its evidence; one pointer for each file */
} ClientRecord;

typedef LIST_OF(ClientRecord) ClientRecords;

/* The client's folder, or without a client the run's. */
const char *client_journal_owner(const History *history);
/* Where its files would be: in each cycle, and last in the client. */
TextList client_journal_paths(const ClientJournal *journal, const History *history, Arena *arena);

/* Oldest first, in `arena`. False after a problem. */
bool client_journal_read(const ClientJournal *journal, const History *history,
                         ClientRecords *records, Arena *arena, const Job *job);
/* Hands over the records of one file, which need not exist. */
bool client_journal_scan(const char *path, const Reader *reader, const Job *job);
/* Folds into `seed` what changes whenever the records do, as run_stamp does. */
uint64_t client_journal_stamp(const ClientJournal *journal, const History *history, uint64_t seed);

/* Locks its file in the folder `owner`, for a writer that reads before it appends. */
Journal *client_journal_lock(const ClientJournal *journal, const char *owner, Problems *problems);
bool client_journal_append(const ClientJournal *journal, Journal *locked, const void *record,
                           Problems *problems);
/* Checks the record, and stores its evidence and then itself with the history's owner. */
bool client_journal_add(const ClientJournal *journal, const History *history, const void *record,
                        EvidenceList evidence, Problems *problems);
