/* The gate of the observation journal: every record that is read or added passes every rule. */
#pragma once

#include "model/observation_set.h"
#include "store/reader.h"

/* Reads files as one journal. NULL unless all of it is sound. */
ObservationSet *observations_load(TextList paths, const Panel *panel, const Job *job);

/* Is shown the record of each attempt, in the order of their positions. */
typedef struct {
    void (*note)(const Record *record, void *context);
    void *context;
} AttemptWatcher;

/* The same for one source. `watcher` may be NULL. */
ObservationSet *observations_read(const RecordInput *source, const Panel *panel,
                                  const AttemptWatcher *watcher, const Job *job);

/* Holds records against every rule, as a journal of their own. */
bool observations_check(const RecordInput *source, const Panel *panel, const Job *job);

typedef struct {
    bool skip_existing; /* pass over records that the log holds unchanged */
    size_t imported;
    size_t skipped;
    size_t total; /* in the log afterwards */
} Import;

/* Checks `input` together with the log, then appends all of it or nothing. */
bool observations_import(const char *log, const RecordInput *input, const Panel *panel,
                         Import *import, const Job *job);
