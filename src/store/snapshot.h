/* A run's own files as they stood at one moment, whatever is written afterwards. Taking it holds up
 * writers only while the files are opened: a journal grows or is replaced, and never changes. */
#pragma once

#include "base/job.h"
#include "store/record_input.h"
#include "store/run.h"

typedef struct Snapshot Snapshot;

/* It has those of RUN_FILES that the run has. An unfinished append is left
 * out, and an unfinished correction is shown whole. A file that cannot be opened is reported, and
 * the snapshot goes without it. */
Snapshot *snapshot_take(const Run *run, const Job *job);
void snapshot_free(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)

/* NULL when it does not have that file. */
const RecordInput *snapshot_file(const Snapshot *snapshot, const char *name);
/* The same, read whole. The caller frees it. */
GString *snapshot_text(const Snapshot *snapshot, const char *name, Problems *problems);
