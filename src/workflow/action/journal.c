#include "workflow/action/journal.h"

#include "store/amendments.h"
#include "store/reader.h"

typedef struct {
    const Panel *panel;
    const ObservationSet *attempts;
    ActionLog *log;
} Gate;

static void check_action(void *value, Check *check, const void *context) {
    action_check(value, ((const Gate *)context)->panel, check);
}

static void take_action(const Record *record, Check *check, void *context) {
    const Gate *gate = context;
    if (!record->well_shaped)
        return;
    if (gate->attempts)
        action_check_evidence(record->value, gate->attempts, check);
    action_log_add(gate->log, record->value, check);
}

RecordInput *action_journal_open(const char *path, const Job *job) {
    return !fs_is_stdin(path) && amendments_are_unapplied(path)
               ? amendments_open_corrected(path, job)
               : record_input_open_input(path, job->problems);
}

bool action_journal_read(ActionLog *log, const RecordInput *source, const Panel *panel,
                         const ObservationSet *attempts, const Job *job) {
    Reader reader = {&ACTION_SHAPE, check_action, take_action, &(Gate){panel, attempts, log}};
    return source && reader_run(&reader, source, job);
}
