/* An open run: its subjects, its settings, and what its journals hold. It keeps up with other
 * writers by reading only what they added, and it is the gate for both journals.
 * It borrows the run and the job. What it lends holds until the next refresh or lock. */
#pragma once

#include "base/os/folder_lock.h"
#include "model/audit.h"
#include "model/captures.h"
#include "model/judgement.h"
#include "model/observation_set.h"
#include "model/roster.h"
#include "model/settings.h"
#include "model/tone_review.h"
#include "store/amendments.h"
#include "store/evidence.h"
#include "store/reader.h"
#include "store/run.h"

typedef struct OpenRunJournals OpenRunJournals;
typedef struct Backlog Backlog;
typedef struct Preparation Preparation;

/* Each rises when its journal is read anew or loses a record. Positions stay valid until then. */
typedef struct {
    unsigned captures;
    unsigned observations;
} Generations;

static inline bool generations_equal(Generations a, Generations b) {
    return a.captures == b.captures && a.observations == b.observations;
}

typedef struct {
    const Run *run;
    const Panel *panel;
    const Job *job;
    Roster *roster;
    Settings *settings;
    ObservationSet *attempts;
    Captures *captures;
    Audit *audit;
    Judgements *judgements;
    ToneReviews *tones;
    Generations generations;
    Backlog *backlog; /* see backlog_of */
    OpenRunJournals *journals;
    Preparation *preparation; /* borrowed, or NULL; see preparation.h */
} OpenRun;

OpenRun *open_run_new(const Run *run, const Job *job);
/* With a borrowed panel that asks the same as the run's, so that two runs can share its questions.
 */
OpenRun *open_run_new_on(const Run *run, const Panel *panel, const Job *job);
void open_run_free(OpenRun *open_run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OpenRun, open_run_free)

bool open_run_refresh(OpenRun *open_run);
/* Takes the run's lock, completes any interrupted write, and refreshes. Hold it from before a
 * decision until after the write that follows from it. */
FolderLock *open_run_lock(OpenRun *open_run);

/* Under the lock: checks new records against every rule, and appends all or none. */
bool open_run_add_observations(OpenRun *open_run, const RecordInput *records);
bool open_run_add_tones(OpenRun *open_run, const RecordInput *records);
bool open_run_add_audit(OpenRun *open_run, const RecordInput *records);
/* Of JUDGEMENT_SHAPE. Each may quote only its own answer. */
bool open_run_add_judgements(OpenRun *open_run, const RecordInput *records);
/* Their evidence is made durable after the check and before the append. */
bool open_run_add_captures(OpenRun *open_run, const RecordInput *records, EvidenceList evidence);

/* Under the lock: each checks what it is about to write. The subjects, and the amendments that
 * their change calls for, are one write. */
bool open_run_save_roster(OpenRun *open_run, const Roster *roster, Amendments amendments);
bool open_run_save_settings(OpenRun *open_run);

/* The time of its first attempt, else of its creation. */
Micros open_run_began(const OpenRun *open_run);

/* A whole record, read back into `arena`. NULL after a problem. An attempt may come from a copy of
 * the run's set, but the journal must hold it. */
Capture *open_run_read_capture(const OpenRun *open_run, const CaptureEntry *entry, Arena *arena);
Observation *open_run_read_observation(const OpenRun *open_run, const ObservationEntry *attempt,
                                       Arena *arena);
/* The same, as the JSON that the journal holds. */
const char *open_run_capture_text(const OpenRun *open_run, const CaptureEntry *entry, Arena *arena);
const char *open_run_observation_text(const OpenRun *open_run, const ObservationEntry *attempt,
                                      Arena *arena);

/* Under the lock: commits amendments of its captures and observations, and refreshes. New labels,
 * and the retraction of the last observations, are taken in without reading a journal again. It may
 * ask for a preparation, and has then written nothing. */
bool open_run_amend(OpenRun *open_run, Amendments amendments);
/* Asks for that now, for one who writes something else before amendments that drop no record. */
bool open_run_may_amend(OpenRun *open_run, Amendments amendments);

/* Anything but an append that happened to the captures or the observations. */
typedef struct {
    enum { CHANGE_REREAD, CHANGE_REPLACED, CHANGE_DROPPED } kind;
    AmendedJournal journal;
    size_t position; /* of the record, after the changes before this one; 0 for CHANGE_REREAD */
} RecordChange;

/* Of RecordChange, oldest first. The list only grows. */
const GArray *open_run_changes(const OpenRun *open_run);
