/* The gate of the observation journal: every record that is read or added passes every rule. */
#pragma once

#include "model/observation_set.h"
#include "store/reader.h"
#include "store/record_ranges.h"

/* Reads files as one journal. NULL unless all of it is sound. */
ObservationSet *observations_load(TextList paths, const Panel *panel, const Job *job);

/* The same for one source. `ranges` may be NULL, or receives the range of each attempt's record. */
ObservationSet *observations_read(const RecordInput *source, const Panel *panel,
                                  RecordRanges *ranges, const Job *job);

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
