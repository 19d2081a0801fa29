#include "workflow/verify/verify.h"

#include "base/text.h"
#include "model/action_log.h"
#include "model/audit.h"
#include "model/captures.h"
#include "model/judgement.h"
#include "model/made_id.h"
#include "model/review.h"
#include "model/settings.h"
#include "model/tone_review.h"
#include "store/outside_changes.h"
#include "store/reader.h"
#include "workflow/action/evidence.h"
#include "workflow/run/capture_match.h"
#include "workflow/verify/amendments.h"
#include "workflow/verify/client_journals.h"

typedef struct {
    const Run *run;
    const Snapshot *snapshot;
    Verification *verification;
    const Job *job;
    References *references;
    AmendmentChains *chains;
    Captures *captures;
    ObservationSet *attempts;
    ActionLog *actions;
    Interner *noted; /* the ids of faulty captures, and of what is already listed as unchecked */

    bool observations_sound;
    int searches; /* 1 once the earlier cycles were read, and 2 with the later ones */
    ObservationSet *of_history;

    /* A capture's observations mostly follow each other, so the last one read is kept. */
    const Capture *capture;
    Arena *capture_arena;
} Verifier;

static bool read_journal(Verifier *verifier, const char *name, Reader reader) {
    const RecordInput *source = snapshot_file(verifier->snapshot, name);
    reader.context = verifier;
    return source && reader_run(&reader, source, verifier->job);
}

static void check_capture(void *value, Check *check, const void *context) {
    capture_check(value, ((const Verifier *)context)->run->panel, check);
}

static void take_capture(const Record *record, Check *check, void *context) {
    Verifier *verifier = context;
    const Capture *capture = record->value;
    verifier->verification->counts.captures++;
    references_add(verifier->references, capture->evidence_refs, check->place, true);
    if (!check->errors)
        captures_add(verifier->captures, capture,
                     (FileRange){record->line.offset, record->line.length}, check);
    if (check->errors && capture->id)
        interner_add(verifier->noted, capture->id, NULL);
    if (record->well_shaped)
        amendment_chains_check_record(verifier->chains, AMENDED_CAPTURES, capture->id, capture,
                                      false, check);
}

static const Capture *read_capture(Verifier *verifier, const CaptureEntry *entry) {
    if (verifier->capture && text_equal(verifier->capture->id, entry->id))
        return verifier->capture;
    arena_reset(verifier->capture_arena);
    return verifier->capture = record_input_read_record(
               snapshot_file(verifier->snapshot, RUN_CAPTURES), &CAPTURE_SHAPE, entry->range,
               verifier->capture_arena, verifier->job->problems);
}

static void compare_with_capture(Verifier *verifier, const Observation *observation,
                                 const CaptureEntry *entry, Check *check) {
    const Capture *capture = read_capture(verifier, entry);
    if (!capture)
        return;
    observation_check_against_capture(observation, capture, entry->line, verifier->run->panel,
                                      check);
    verifier->verification->counts.matched++;
}

static void report_lost_capture(const Verifier *verifier, const char *id, Check *check) {
    if (interner_find(verifier->noted, id) == NOT_INTERNED)
        check_report(
            check, RULE_CAPTURE_MISSING, NULL,
            "This comes from the capture %s, which %s.\nPut " RUN_CAPTURES
            " back from a backup, or retract what came from it with " NAME_OPERATION("void") ".",
            QUOTE(id),
            amendment_chains_has(verifier->chains, AMENDED_CAPTURES, id) ? "was retracted"
                                                                         : "the run does not hold");
}

static void check_observation(void *value, Check *check, const void *context) {
    observation_check(value, ((const Verifier *)context)->run->panel, check);
}

static void take_observation(const Record *record, Check *check, void *context) {
    Verifier *verifier = context;
    const Observation *observation = record->value;
    verifier->verification->counts.observations++;
    observation_set_add(verifier->attempts, observation, check);
    verifier->observations_sound &= !check->errors;
    if (!record->well_shaped)
        return;
    references_add_observation(verifier->references, observation, check->place, true);
    const char *id = review_capture_id(observation->id, check->arena);
    const CaptureEntry *entry = captures_find(verifier->captures, id);
    if (entry)
        compare_with_capture(verifier, observation, entry, check);
    else if (made_id_fits('c', id))
        report_lost_capture(verifier, id, check);
    amendment_chains_check_record(verifier->chains, AMENDED_OBSERVATIONS, observation->id,
                                  observation, !entry || observation->status != STATUS_VALID,
                                  check);
}

static void check_action(void *value, Check *check, const void *context) {
    action_check(value, ((const Verifier *)context)->run->panel, check);
}

/* The run's own observations, or else those of other cycles too. Later cycles are read only when an
 * action names what the earlier ones do not hold. */
static const ObservationSet *attempts_with(Verifier *verifier, TextList ids) {
    if (action_evidence_has(verifier->attempts, ids) || verifier->run->stands_alone)
        return verifier->attempts;
    EvidenceSources sources = {verifier->run, verifier->run->panel};
    while (verifier->searches < 2 &&
           !(verifier->of_history && action_evidence_has(verifier->of_history, ids))) {
        g_autoptr(Problems) ignored = problems_new();
        ObservationSet *wider = action_evidence_load(sources, verifier->searches++ > 0,
                                                     &(Job){ignored, verifier->job->now});
        if (wider) {
            observation_set_free(verifier->of_history);
            verifier->of_history = wider;
        }
    }
    return verifier->of_history ? verifier->of_history : verifier->attempts;
}

static void note_once(Verifier *verifier, const char *ref, const char *reason, Place place) {
    bool is_new = false;
    interner_add(verifier->noted, ref, &is_new);
    if (is_new)
        verification_add_unchecked(verifier->verification, ref, reason, place);
}

/* An action may name observations of any run, and a later correction cannot make its line false. */
static void check_action_evidence(Verifier *verifier, const Action *action, Check *check) {
    TextList ids = action_named_observations(action, check->arena);
    const ObservationSet *attempts = attempts_with(verifier, ids);
    bool all_here = true;
    bool corrected = false;
    FOR_EACH (id, ids) {
        bool amended = amendment_chains_has(verifier->chains, AMENDED_OBSERVATIONS, *id);
        corrected |= amended;
        if (observation_set_find(attempts, *id))
            continue;
        all_here = false;
        note_once(verifier, *id,
                  amended ? "an action's observation, since retracted"
                          : "an action's observation, which is not in this run",
                  check->place);
    }
    Check trial = {.arena = check->arena, .now = check->now};
    if (all_here)
        action_check_evidence(action, attempts, corrected ? &trial : check);
    if (trial.errors)
        note_once(verifier, action->id, "an action whose observations were amended since",
                  check->place);
}

static void take_action(const Record *record, Check *check, void *context) {
    Verifier *verifier = context;
    const Action *action = record->value;
    verifier->verification->counts.actions++;
    if (!record->well_shaped)
        return;
    references_add(verifier->references, action->patch_refs, check->place, false);
    if (verifier->observations_sound)
        check_action_evidence(verifier, action, check);
    action_log_add(verifier->actions, action, check);
    amendment_chains_check_action(verifier->chains, action, check);
}

static void take_audit_entry(const Record *record, Check *check, void *context) {
    const Verifier *verifier = context;
    const char *id = ((const AuditEntry *)record->value)->capture_id;
    if (record->well_shaped && !captures_find(verifier->captures, id) &&
        !amendment_chains_has(verifier->chains, AMENDED_CAPTURES, id))
        report_lost_capture(verifier, id, check);
}

static void take_judgement(const Record *record, Check *check, void *context) {
    Verifier *verifier = context;
    const Judgement *judgement = record->value;
    if (!record->well_shaped)
        return;
    judgement_check(judgement, check);
    const CaptureEntry *entry = captures_find(verifier->captures, judgement->capture_id);
    const Capture *capture = entry ? read_capture(verifier, entry) : NULL;
    if (capture)
        judgement_check_quotes(judgement, capture->text, check);
    else if (!entry &&
             !amendment_chains_has(verifier->chains, AMENDED_CAPTURES, judgement->capture_id))
        report_lost_capture(verifier, judgement->capture_id, check);
}

/* A tone may outlast its observation, which an undo retracts, but never its capture. */
static void take_tone(const Record *record, Check *check, void *context) {
    Verifier *verifier = context;
    const ToneReview *review = record->value;
    if (!record->well_shaped)
        return;
    const char *id = review_capture_id(review->observation_id, check->arena);
    const CaptureEntry *entry = captures_find(verifier->captures, id);
    const Capture *capture = entry && review->quote ? read_capture(verifier, entry) : NULL;
    if (capture)
        tone_check_quote(review->quote, capture->text, check);
    else if (!entry && made_id_fits('c', id) &&
             !amendment_chains_has(verifier->chains, AMENDED_CAPTURES, id))
        report_lost_capture(verifier, id, check);
}

static void check_documents(const Verifier *verifier) {
    Problems *problems = verifier->job->problems;
    const Run *run = verifier->run;
    g_autoptr(GString) subjects = snapshot_text(verifier->snapshot, RUN_SUBJECTS, problems);
    if (subjects)
        roster_free(
            roster_parse(subjects->str, subjects->len, run_path(run, RUN_SUBJECTS), problems));
    g_autoptr(GString) settings = snapshot_text(verifier->snapshot, RUN_SETTINGS, problems);
    if (settings)
        settings_free(
            settings_parse(settings->str, settings->len, run_path(run, RUN_SETTINGS), problems));
    FOR_EACH (file, RUN_FILES)
        if (file->required && !fs_exists(run_path(run, file->name)))
            problems_add(problems, RULE_INPUT_MISSING, IN_FILE(run_path(run, file->name)),
                         "Every run has this journal, and it is gone.\n"
                         "Put it back from a backup or a bundle.");
}

static void check_journals(Verifier *verifier) {
    Problems *problems = verifier->job->problems;
    read_journal(verifier, RUN_CAPTURES, (Reader){&CAPTURE_SHAPE, check_capture, take_capture});
    read_journal(
        verifier, RUN_OBSERVATIONS,
        (Reader){observation_shape(verifier->run->panel), check_observation, take_observation});
    read_journal(verifier, RUN_ACTIONS, (Reader){&ACTION_SHAPE, check_action, take_action});
    /* Otherwise the journals were not read to their ends. */
    if (!problems_errors_dropped(problems) && problems_worst(problems) < GRAVITY_FAILURE)
        for (AmendedJournal journal = 0; journal < AMENDED_JOURNALS; journal++)
            amendment_chains_check_none_lost(verifier->chains, journal);
    read_journal(verifier, RUN_TONES, (Reader){&TONE_REVIEW_SHAPE, NULL, take_tone});
    read_journal(verifier, RUN_AUDIT, (Reader){audit_entry_shape(), NULL, take_audit_entry});
    read_journal(verifier, RUN_JUDGEMENTS, (Reader){&JUDGEMENT_SHAPE, NULL, take_judgement});
}

bool verify_snapshot(const Run *run, const Snapshot *snapshot, Verification *verification,
                     const Job *job) {
    size_t errors = problems_errors(job->problems);
    g_autoptr(References) references = references_new();
    g_autoptr(AmendmentChains) chains = amendment_chains_read(
        snapshot_file(snapshot, RUN_AMENDMENTS), run->panel, references, verification, job);
    g_autoptr(ObservationSet) attempts = observation_set_new(run->panel);
    g_autoptr(ActionLog) actions = action_log_new();
    g_autoptr(Interner) noted = interner_new();
    g_autoptr(Arena) arena = arena_new();
    Verifier verifier = {run,
                         snapshot,
                         verification,
                         job,
                         references,
                         chains,
                         captures_new(run->panel),
                         attempts,
                         actions,
                         noted,
                         true,
                         .capture_arena = arena};
    verification->opened = true;
    verification->sample = run->panel->sample;
    run_warn_of_copies(run, job->problems);
    check_documents(&verifier);
    check_journals(&verifier);
    references_verify(references, (EvidenceHome){run->dir}, verification, job);
    captures_free(verifier.captures);
    observation_set_free(verifier.of_history);
    return problems_errors(job->problems) == errors;
}

bool verify_run(const char *dir, Verification *verification, const Job *job) {
    size_t errors = problems_errors(job->problems);
    g_autoptr(Run) run = run_open_to_verify(dir, job->problems);
    if (!run)
        return false;
    g_autoptr(Snapshot) snapshot = snapshot_take(run, job);
    verify_snapshot(run, snapshot, verification, job);
    g_autoptr(History) history = history_of_run(run, job);
    verify_client_journals(history, verification, job);
    return problems_errors(job->problems) == errors;
}
