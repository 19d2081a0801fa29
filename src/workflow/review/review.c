#include "workflow/review/review.h"

#include "base/text.h"
#include "workflow/run/backlog.h"
#include "workflow/run/observations.h"

const Attempt *review_find(const Study *study, const char *capture_id, const char *subject_id) {
    g_autofree char *id = g_strconcat(capture_id, "/", subject_id, NULL);
    return attempts_find(study->attempts, id);
}

const CaptureEntry *review_find_capture(const Study *study, const Attempt *attempt) {
    if (!captures_count(study->captures) || !attempts_setting_count(study->attempts))
        return NULL;
    const char *subject_id = attempts_setting(study->attempts, attempt->setting)->subject_id;
    ptrdiff_t slash = (ptrdiff_t)strlen(attempt->id) - (ptrdiff_t)strlen(subject_id) - 1;
    if (slash < 0 || attempt->id[slash] != '/' || !g_str_has_suffix(attempt->id, subject_id))
        return NULL;
    g_autofree char *id = g_strndup(attempt->id, (size_t)slash);
    return captures_find(study->captures, id);
}

bool review_awaits(const Study *study, const CaptureEntry *entry, const Tracked *tracked) {
    return tracked_is_admitted(tracked, entry->prompt, study->panel) &&
           !review_find(study, entry->id, tracked->subject.id);
}

bool review_is_owed(const Study *study, const CaptureEntry *entry) {
    FOR_EACH (tracked, study->roster->subjects)
        if (review_awaits(study, entry, tracked))
            return true;
    return false;
}

size_t review_count_pending(const Study *study) {
    const Backlog *backlog = backlog_of(study);
    /* With no subject yet, every answer still has its review ahead of it. */
    return study->roster->subjects.count ? backlog->pending : backlog->answered;
}

bool review_prepare(const Study *study, const CaptureEntry *entry, const Labeller *labeller,
                    Pending *pending, Arena *arena) {
    const Capture *capture = study_read_capture(study, entry, arena);
    if (!capture)
        return false;
    bool *flags = ARENA_NEW(arena, bool, study->roster->subjects.count);
    for (size_t i = 0; i < study->roster->subjects.count; i++)
        flags[i] = review_awaits(study, entry, &study->roster->subjects.items[i]);
    *pending = (Pending){capture, entry->prompt, .awaits = flags};
    Answer answer = {capture->text, entry->prompt->language, capture_cited_urls(capture, arena)};
    if (labeller)
        pending->suggestions = labeller_suggest(labeller, &answer, arena);
    return true;
}

typedef bool (*TakePending)(const Pending *pending, void *context);

/* With a labeller, the answers that are owed observations; without, the failures. */
static bool each_owed(Study *study, const Labeller *labeller, TakePending take, void *context) {
    if (!labeller && !backlog_of(study)->unsettled)
        return true;
    g_autoptr(Arena) arena = arena_new();
    size_t count = captures_count(study->captures);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const CaptureEntry *entry = captures_get(study->captures, i);
        if ((outcome_status(entry->outcome) == STATUS_VALID) != (labeller != NULL) ||
            !review_is_owed(study, entry))
            continue;
        Pending pending;
        ok = review_prepare(study, entry, labeller, &pending, arena) && take(&pending, context);
        arena_reset(arena);
        if (labeller && study->job->progress)
            study->job->progress("Suggesting labels", i, count);
    }
    if (labeller && study->job->progress)
        study->job->progress("Suggesting labels", count, count);
    return ok;
}

bool review_each_pending(Study *study, TakePending take, void *context) {
    g_autoptr(Labeller) labeller = labeller_new(study->roster);
    return each_owed(study, labeller, take, context);
}

typedef struct {
    Study *study;
    Source *records; /* NULL adds to the study's picture alone */
    Arena *arena;
} Settling;

static bool observe_unreviewed(const Pending *pending, void *context) {
    const Settling *settling = context;
    Study *study = settling->study;
    Check check = {study->job->problems, .arena = settling->arena};
    bool ok = true;
    for (size_t i = 0; ok && i < study->roster->subjects.count; i++) {
        if (!pending->awaits[i])
            continue;
        Observation observation = review_start(pending->capture, &study->roster->subjects.items[i],
                                               study->panel, check.arena);
        if (observation.status == STATUS_VALID) {
            Review proposed = review_of_suggestion(&pending->suggestions.subjects.items[i]);
            review_apply(&proposed, &observation, check.arena);
        }
        if (settling->records)
            ok = source_add_record(settling->records, observation_shape(study->panel), &observation,
                                   0, check.problems);
        else
            attempts_add(study->attempts, &observation, &check);
    }
    if (!settling->records)
        study_distrust(study);
    arena_reset(check.arena);
    return ok && !check.errors;
}

bool review_settle_failures(Study *study) {
    g_autoptr(FolderLock) lock = study_lock(study);
    g_autoptr(Source) records = source_new(NULL);
    g_autoptr(Arena) arena = arena_new();
    return lock && each_owed(study, NULL, observe_unreviewed, &(Settling){study, records, arena}) &&
           study_add_observations(study, records);
}

const Attempts *review_attempts(Study *study, Basis basis) {
    if (!study_refresh(study))
        return NULL;
    Standing *standing = attempts_standing(study->attempts);
    standing->basis = basis;
    standing->pending = review_count_pending(study);
    g_autoptr(Arena) arena = arena_new();
    Settling settling = {study, NULL, arena};
    /* A crash can leave a failure between the two journals, and it still has to be counted. */
    bool ok =
        each_owed(study, NULL, observe_unreviewed, &settling) &&
        (basis != BASIS_SUGGESTED || review_each_pending(study, observe_unreviewed, &settling));
    return ok ? study->attempts : NULL;
}

static bool check_unchanged(const Study *study, const Observation *fresh, const Attempt *held,
                            Check *check) {
    const Observation *old = study_read_observation(study, held, check->arena);
    if (!old)
        return false;
    return (review_same_labels(review_of_observation(old), review_of_observation(fresh)) &&
            !fresh->fact_checks.count) ||
           check_report(check, RULE_REVIEW_CONFLICT, NULL,
                        "%s already reviewed %s at %s, with other labels.\n"
                        "Leave it out here. To change that review, use `geoloop amend %s`.",
                        QUOTE(old->reviewed_by), QUOTE(old->id), old->reviewed_at.text, old->id);
}

static const Capture *find_reviewable(const Study *study, const Review *review,
                                      const Tracked *tracked, Check *check) {
    const CaptureEntry *entry = captures_find(study->captures, review->capture_id);
    if (!entry)
        check_report(check, RULE_RECORD_UNKNOWN, NULL,
                     "The run has no capture %s.\nLeave it out if it was voided, or check that "
                     "this is the right run.",
                     QUOTE(review->capture_id));
    else if (outcome_status(entry->outcome) != STATUS_VALID)
        check_report(check, RULE_FAILURE_SHAPE, NULL,
                     "The capture %s is \"%s\", and has no answer to review.\nLeave it out.",
                     QUOTE(entry->id), OUTCOME_NAMES[entry->outcome]);
    else if (tracked && !tracked_is_admitted(tracked, entry->prompt, study->panel))
        check_report(check, RULE_SUBJECT_MISMATCH, NULL,
                     "The question %s is not judged for %s.\nLeave it out.", entry->prompt->id,
                     QUOTE(tracked->subject.id));
    else if (tracked)
        return study_read_capture(study, entry, check->arena);
    return NULL;
}

/* False when the record that it adds breaks a rule, which is left for the gate to word. */
static bool record_one(const Study *study, const Review *review, ReviewBatch *batch,
                       Source *records, Check *check) {
    const Tracked *tracked = roster_check_find(study->roster, review->subject_id, check);
    const Capture *capture = find_reviewable(study, review, tracked, check);
    if (!capture)
        return true;
    Observation observation = review_start(capture, tracked, study->panel, check->arena);
    review_apply(review, &observation, check->arena);
    observation.reviewed_by = batch->reviewer;
    observation.reviewed_at = moment_from(study->job->now, check->arena);
    const Attempt *held = attempts_find(study->attempts, observation.id);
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
        batch->unchanged += check_unchanged(study, &observation, held, check);
    else
        batch->recorded += source_add_record(records, observation_shape(study->panel), &observation,
                                             review->line, check->problems);
    Check quiet = {.arena = check->arena, .now = study->job->now};
    observation_check(&observation, study->panel, &quiet);
    return !quiet.errors;
}

bool review_record(Study *study, ReviewBatch *batch) {
    Problems *problems = study->job->problems;
    size_t errors = problems_errors(problems);
    g_autoptr(FolderLock) lock = study_lock(study);
    if (!lock)
        return false;
    g_autoptr(Source) records = source_new(batch->file);
    g_autoptr(Arena) arena = arena_new();
    bool sound = true;
    FOR_EACH (review, batch->reviews) {
        sound &= record_one(study, review, batch, records,
                            &(Check){problems, {batch->file, review->line}, arena});
        arena_reset(arena);
    }
    bool refused = problems_errors(problems) > errors;
    /* Apart from the study, so that every faulty line is named at once, and so that a slip does
     * not make the study read its journal again. */
    if ((refused || !sound) && !observations_check(records, study->panel, study->job))
        return false;
    return !refused && study_add_observations(study, records);
}
