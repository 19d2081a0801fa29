/* The gate of one action journal. */
#pragma once

#include "base/job.h"
#include "model/action_log.h"
#include "store/record_input.h"

/* Opens a run's journal, or any file of actions. An unfinished correction is shown whole. */
RecordInput *action_journal_open(const char *path, const Job *job);

/* Adds the lines to `log`, and reports each that breaks a rule. With `attempts`, a line is also
 * held against the observations that it names. `source` is NULL after a problem. */
bool action_journal_read(ActionLog *log, const RecordInput *source, const Panel *panel,
                         const ObservationSet *attempts, const Job *job);
