#include "workflow/review/review.h"

#include "base/text.h"
#include "workflow/review/sample.h"
#include "workflow/review/tones.h"
#include "workflow/run/dating.h"
#include "workflow/run/observations.h"

static bool prepare(const OpenRun *open_run, const CaptureEntry *entry, Suggester *suggester,
                    Pending *pending, Arena *arena) {
    const Capture *capture = open_run_read_capture(open_run, entry, arena);
    if (!capture)
        return false;
    bool *flags = ARENA_NEW(arena, bool, open_run->roster->subjects.count);
    for (size_t i = 0; i < open_run->roster->subjects.count; i++)
        flags[i] = review_awaits(open_run, entry, &open_run->roster->subjects.items[i]);
    *pending = (Pending){capture, entry->prompt, .awaits = flags};
    if (suggester)
        pending->suggestions = suggester_ask(suggester, capture, arena);
    return true;
}

typedef bool (*TakePending)(const Pending *pending, void *context);

typedef enum { OWED_FAILURES, OWED_ANSWERS } Owed;

/* The captures of one kind that are owed observations. Without a suggester, none has suggestions.
 */
static bool each_owed(OpenRun *open_run, Owed owed, Suggester *suggester, TakePending take,
                      void *context) {
    bool answers = owed == OWED_ANSWERS;
    if (!answers && !backlog_of(open_run)->unsettled)
        return true;
    g_autoptr(Arena) arena = arena_new();
    size_t count = captures_count(open_run->captures);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if ((outcome_status(entry->outcome) == STATUS_VALID) != answers ||
            !review_is_owed(open_run, entry))
            continue;
        Pending pending;
        ok = prepare(open_run, entry, suggester, &pending, arena) && take(&pending, context);
        arena_reset(arena);
        ok = ok && (!answers || job_advance(open_run->job, "Suggesting labels", i, count));
    }
    if (answers)
        job_tell_progress(open_run->job, "Suggesting labels", count, count);
    return ok;
}

bool review_each_pending(OpenRun *open_run, TakePending take, void *context) {
    g_autoptr(Suggester) suggester = suggester_new(open_run, open_run->roster);
    return each_owed(open_run, OWED_ANSWERS, suggester, take, context);
}

/* Adds an observation that no journal holds, with what only its capture knows. */
static void add_unsaved(ObservationSet *attempts, const Observation *observation,
                        const Capture *capture, Check *check) {
    size_t position = observation_set_count(attempts);
    observation_set_add(attempts, observation, check);
    if (capture_sources_are_unknown(capture))
        observation_set_note_sources_unknown(attempts, position);
}

void review_add_frozen(ObservationSet *attempts, const Capture *capture, const Tracked *tracked,
                       const AuditEntry *frozen, Check *check) {
    Observation observation =
        review_start(capture, tracked, observation_set_panel(attempts), check->arena);
    unsigned marks = audit_entry_relabel(frozen, tracked->subject.id, 0);
    /* The figure for further domains counts only an observation that has labels. */
    review_apply(&(Review){.cited = MAYBE_FROM(marks & MARK_CITED)}, &observation, check->arena);
    size_t position = observation_set_count(attempts);
    add_unsaved(attempts, &observation, capture, check);
    observation_set_add_marks(attempts, position, marks);
}

typedef struct {
    OpenRun *open_run;
    Arena *arena;
    RecordInput *records; /* the observations go to one of these two */
    ObservationSet *attempts;
    Suggester *suggester; /* for what an audit did not freeze */
} Settling;

static bool observe_unreviewed(const Pending *pending, void *context) {
    const Settling *settling = context;
    OpenRun *open_run = settling->open_run;
    Check check = {open_run->job->problems, .arena = settling->arena};
    bool ok = true;
    for (size_t i = 0; ok && i < open_run->roster->subjects.count; i++) {
        if (!pending->awaits[i])
            continue;
        Observation observation = review_start(
            pending->capture, &open_run->roster->subjects.items[i], open_run->panel, check.arena);
        if (observation.status == STATUS_VALID) {
            Review proposed = review_of_suggestion(&pending->suggestions.subjects.items[i]);
            review_apply(&proposed, &observation, check.arena);
        }
        if (settling->records)
            ok = record_input_add_record(settling->records, observation_shape(open_run->panel),
                                         &observation, 0, check.problems);
        else
            add_unsaved(settling->attempts, &observation, pending->capture, &check);
    }
    arena_reset(check.arena);
    return ok && !check.errors;
}

bool review_settle_failures(OpenRun *open_run) {
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    g_autoptr(RecordInput) records = record_input_new(NULL);
    g_autoptr(Arena) arena = arena_new();
    return lock &&
           each_owed(open_run, OWED_FAILURES, NULL, observe_unreviewed,
                     &(Settling){open_run, arena, records}) &&
           open_run_add_observations(open_run, records);
}

/* An audit freezes no ranking. So that rankings on this basis are all a reviewer's, today's
 * suggestions give none either. */
static bool observe_audited(const Pending *pending, void *context) {
    const Settling *settling = context;
    const OpenRun *open_run = settling->open_run;
    const Capture *capture = pending->capture;
    Check check = {open_run->job->problems, .arena = settling->arena};
    const AuditEntry *frozen = audit_find(open_run->audit, capture->id);
    Suggestions today = {0};
    for (size_t i = 0; i < open_run->roster->subjects.count; i++) {
        const Tracked *tracked = &open_run->roster->subjects.items[i];
        if (!pending->awaits[i])
            continue;
        if (frozen && text_list_has(frozen->subject_ids, tracked->subject.id)) {
            review_add_frozen(settling->attempts, capture, tracked, frozen, &check);
            continue;
        }
        if (!today.subjects.count)
            today = suggester_ask(settling->suggester, capture, check.arena);
        const Suggestion *suggestion = &today.subjects.items[i];
        Observation observation = review_start(capture, tracked, open_run->panel, check.arena);
        review_apply(
            &(Review){.mentioned = suggestion->mentioned, .recommended = suggestion->recommended},
            &observation, check.arena);
        add_unsaved(settling->attempts, &observation, capture, &check);
    }
    observation_set_run_context(settling->attempts)->provisional += today.subjects.count > 0;
    arena_reset(check.arena);
    return !check.errors;
}

ObservationSet *review_attempts_new(OpenRun *open_run, Basis basis) {
    if (!open_run_refresh(open_run))
        return NULL;
    size_t pending = review_count_pending(open_run);
    if (basis == BASIS_AUDITED && !sample_is_reviewed(open_run))
        basis = pending ? BASIS_SUGGESTED : BASIS_REVIEWED;
    /* A crash can leave a failure between the two journals, and it still has to be counted. */
    bool adds = backlog_of(open_run)->unsettled || basis_counts_all(basis);
    g_autoptr(ObservationSet) attempts =
        adds ? observation_set_copy(open_run->attempts) : observation_set_share(open_run->attempts);
    RunContext *run_context = observation_set_run_context(attempts);
    run_context->basis = basis;
    run_context->pending = pending;
    run_context->undrawn =
        basis == BASIS_REVIEWED && sample_is_all_that_is_reviewed(open_run) ? pending : 0;
    run_context->provisional = basis == BASIS_SUGGESTED ? pending : 0;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Suggester) suggester = suggester_new(open_run, open_run->roster);
    Settling settling = {open_run, arena, .attempts = attempts, suggester};
    bool ok = each_owed(open_run, OWED_FAILURES, NULL, observe_unreviewed, &settling);
    if (ok && basis == BASIS_SUGGESTED)
        ok = each_owed(open_run, OWED_ANSWERS, suggester, observe_unreviewed, &settling);
    else if (ok && basis == BASIS_AUDITED)
        ok = each_owed(open_run, OWED_ANSWERS, NULL, observe_audited, &settling);
    return ok ? g_steal_pointer(&attempts) : NULL;
}

static bool check_unchanged(const OpenRun *open_run, const Observation *fresh,
                            const ObservationEntry *held, Check *check) {
    const Observation *old = open_run_read_observation(open_run, held, check->arena);
    if (!old)
        return false;
    return (review_same_labels(review_of_observation(old), review_of_observation(fresh)) &&
            !fresh->fact_checks.count) ||
           check_report(check, RULE_REVIEW_CONFLICT, NULL,
                        "%s already reviewed %s at %s, with other labels.\n"
                        "Leave it out here. To change that review, use " NAME_OPERATION_ON(
                            "amend", "%s") ".",
                        QUOTE(old->reviewed_by), QUOTE(old->id), old->reviewed_at.text, old->id);
}

static const Capture *find_reviewable(const OpenRun *open_run, const Review *review,
                                      const Tracked *tracked, Check *check) {
    const CaptureEntry *entry = captures_find(open_run->captures, review->capture_id);
    if (!entry)
        check_report(check, RULE_RECORD_UNKNOWN, NULL,
                     "The run has no capture %s.\nLeave it out if it was voided, or check that "
                     "this is the right run.",
                     QUOTE(review->capture_id));
    else if (outcome_status(entry->outcome) != STATUS_VALID)
        check_report(check, RULE_FAILURE_SHAPE, NULL,
                     "The capture %s is \"%s\", and has no answer to review.\nLeave it out.",
                     QUOTE(entry->id), OUTCOME_NAMES[entry->outcome]);
    else if (tracked && !tracked_is_admitted(tracked, entry->prompt, open_run->panel))
        check_report(check, RULE_SUBJECT_MISMATCH, NULL,
                     "The question %s is not judged for %s.\nLeave it out.", entry->prompt->id,
                     QUOTE(tracked->subject.id));
    else if (tracked)
        return open_run_read_capture(open_run, entry, check->arena);
    return NULL;
}

typedef struct {
    const OpenRun *open_run;
    ReviewBatch *batch;
    RecordInput *records;
    RecordInput *tones;
    Suggester *suggester;
    GHashTable *taken; /* a capture's id to the Reviews of it that the batch has added so far */
    Arena *arena;
} Recording;

/* Holds a new review against those of the same answer, in the journal and in the batch. */
static void check_consistent(const Recording *recording, const Review *review,
                             const Capture *capture, Check *check) {
    AnswerCheck answer = {recording->open_run, recording->suggester, capture, check};
    consistency_check_facts(&answer, review, (FactChecks){0});
    if (review->explicitly_ordered == MAYBE_UNKNOWN)
        return;
    Reviews *taken = g_hash_table_lookup(recording->taken, review->capture_id);
    if (!taken) {
        taken = ARENA_NEW(recording->arena, Reviews, 1);
        g_hash_table_insert(recording->taken, (char *)review->capture_id, taken);
    }
    Reviews held = {0};
    if (reviews_add_held(&held, recording->open_run, review->capture_id, check->arena) &&
        consistency_check_ranking(&answer, review, held) &&
        consistency_check_ranking(&answer, review, *taken))
        *LIST_ADD(recording->arena, *taken) = *review;
}

/* False when the record that it adds breaks a rule, which observations_check then reports. */
static bool record_one(const Recording *recording, const Review *review, Check *check) {
    const OpenRun *open_run = recording->open_run;
    ReviewBatch *batch = recording->batch;
    const Tracked *tracked = roster_check_find(open_run->roster, review->subject_id, check);
    const Capture *capture = find_reviewable(open_run, review, tracked, check);
    if (!capture)
        return true;
    Observation observation = review_start(capture, tracked, open_run->panel, check->arena);
    review_apply(review, &observation, check->arena);
    observation.reviewed_by = batch->reviewer;
    observation.reviewed_at =
        dating_not_before(observation.observed_at.at, "review", open_run->job, check->arena);
    const ObservationEntry *held = observation_set_find(open_run->attempts, observation.id);
    if (review->cited == MAYBE_YES && !observation.classification->citation_urls.count)
        check_report(
            check, RULE_CITATION_UNSOURCED, NULL,
            "%s is marked as cited, but the capture %s cites no link on %s.\nMark it as not "
            "cited. If a link was lost in the paste, void the capture and file it again.",
            QUOTE(tracked->subject.name), capture->id, tracked->domain);
    else if (review->explicitly_ordered == MAYBE_UNKNOWN &&
             (review->subject_position || review->list_length))
        check_report(check, RULE_RANKING_SHAPE, NULL,
                     "There is a position or a length, but nothing says that the list is ranked.\n"
                     "Say that it is, or leave all three empty.");
    else if (held)
        batch->unchanged += check_unchanged(open_run, &observation, held, check);
    else
        batch->recorded +=
            record_input_add_record(recording->records, observation_shape(open_run->panel),
                                    &observation, review->line, check->problems);
    Check quiet = {.arena = check->arena, .now = open_run->job->now};
    observation_check(&observation, open_run->panel, &quiet);
    if (!held && !quiet.errors && !check->errors) {
        check_consistent(recording, review, capture, check);
        tones_add_change(&(ToneChanges){open_run, recording->suggester, recording->tones},
                         &observation, review, check);
    }
    return !quiet.errors;
}

bool review_record(OpenRun *open_run, ReviewBatch *batch) {
    Problems *problems = open_run->job->problems;
    size_t errors = problems_errors(problems);
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    if (!lock)
        return false;
    g_autoptr(RecordInput) records = record_input_new(batch->file);
    g_autoptr(RecordInput) tones = record_input_new(batch->file);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Arena) lasting = arena_new();
    g_autoptr(Suggester) suggester = suggester_new(open_run, open_run->roster);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    Recording recording = {open_run, batch, records, tones, suggester, taken, lasting};
    bool sound = true;
    FOR_EACH (review, batch->reviews) {
        sound &=
            record_one(&recording, review, &(Check){problems, {batch->file, review->line}, arena});
        arena_reset(arena);
    }
    bool refused = problems_errors(problems) > errors;
    /* Apart from the open run, so that every faulty line is named at once, and so that a slip does
     * not make the open run read its journal again. */
    if ((refused || !sound) && !observations_check(records, open_run->panel, open_run->job))
        return false;
    return !refused && open_run_add_tones(open_run, tones) &&
           open_run_add_observations(open_run, records);
}
