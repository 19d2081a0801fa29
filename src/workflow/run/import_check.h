/* Holds records that are imported into a run against its captures and its amendments, so that the
 * run still verifies afterwards. It reads those only once a record names a capture. */
#pragma once

#include "base/job.h"
#include "store/reader.h"
#include "store/run.h"

typedef struct ImportCheck ImportCheck;

/* Under the run's lock. It borrows the run and the job. */
ImportCheck *import_check_new(const Run *run, const Job *job);
void import_check_free(ImportCheck *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ImportCheck, import_check_free)

/* `record` is a sound observation. */
void import_check_record(ImportCheck *import, const Record *record, Check *check);
