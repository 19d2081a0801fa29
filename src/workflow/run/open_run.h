/* An open run: its subjects, its settings, and what its journals hold. It keeps up with other
 * writers by reading only what they added, and it is the gate for both journals.
 * It borrows the run and the job. What it lends holds until the next refresh or lock. */
#pragma once

#include "base/os/folder_lock.h"
#include "model/audit.h"
#include "model/captures.h"
#include "model/observation_set.h"
#include "model/roster.h"
#include "model/settings.h"
#include "store/amendments.h"
#include "store/evidence.h"
#include "store/reader.h"
#include "store/run.h"

typedef struct StudyJournals StudyJournals;
typedef struct Backlog Backlog;

/* How often each journal has been read from its start. While that stands, positions hold. */
typedef struct {
    unsigned captures;
    unsigned observations;
} Readings;

static inline bool readings_equal(Readings a, Readings b) {
    return a.captures == b.captures && a.observations == b.observations;
}

typedef struct {
    const Run *run;
    const Panel *panel;
    const Job *job;
    Roster *roster;
    Settings *settings;
    Attempts *attempts;
    Captures *captures;
    Audit *audit;
    Readings readings;
    Backlog *backlog; /* see backlog_of */
    StudyJournals *journals;
} Study;

Study *study_open(const Run *run, const Job *job);
/* With a borrowed panel that asks the same as the run's, so that two runs can share its questions.
 */
Study *study_open_on(const Run *run, const Panel *panel, const Job *job);
void study_free(Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

bool study_refresh(Study *study);
/* For one who has added to `attempts` what the journal does not hold: the next refresh drops it. */
void study_distrust(Study *study);
/* How many of the attempts the journal does hold. They come first. */
size_t study_count_recorded(const Study *study);
/* Takes the run's lock, completes any interrupted write, and refreshes. Hold it from before a
 * decision until after the write that follows from it. */
FolderLock *study_lock(Study *study);

/* Under the lock: checks new records against every rule, and appends all or none. */
bool study_add_observations(Study *study, const Source *records);
bool study_add_audit(Study *study, const Source *records);
/* Their evidence is made durable in between. */
bool study_add_captures(Study *study, const Source *records, EvidenceList evidence);

/* Under the lock: each checks what it is about to write. The subjects, and the amendments that
 * their change calls for, are one write. */
bool study_save_roster(Study *study, const Roster *roster, Amendments amendments);
bool study_save_settings(Study *study);

/* The time of its first attempt, else of its creation. */
Micros study_began(const Study *study);

/* A whole record, read back into `arena`. NULL after a problem. */
Capture *study_read_capture(const Study *study, const CaptureEntry *entry, Arena *arena);
Observation *study_read_observation(const Study *study, const Attempt *attempt, Arena *arena);
/* The same, as the JSON that the journal holds. */
const char *study_capture_text(const Study *study, const CaptureEntry *entry, Arena *arena);
const char *study_observation_text(const Study *study, const Attempt *attempt, Arena *arena);
