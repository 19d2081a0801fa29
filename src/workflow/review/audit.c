#include "workflow/review/audit.h"

#include "base/text.h"
#include "workflow/review/review.h"

typedef LIST_OF(const CaptureEntry *) Answered;

static Answered list_answered(const OpenRun *open_run, Arena *arena) {
    Answered answered = {0};
    for (size_t i = 0; i < captures_count(open_run->captures); i++)
        if (outcome_status(captures_get(open_run->captures, i)->outcome) == STATUS_VALID)
            *LIST_ADD(arena, answered) = captures_get(open_run->captures, i);
    return answered;
}

static size_t count_admitted(const OpenRun *open_run, const CaptureEntry *entry) {
    size_t count = 0;
    FOR_EACH (tracked, open_run->roster->subjects)
        count += tracked_is_admitted(tracked, entry->prompt, open_run->panel);
    return count;
}

static bool check_worth_drawing(const OpenRun *open_run, Answered answered) {
    Problems *problems = open_run->job->problems;
    if (!answered.count || !open_run->roster->subjects.count)
        return problems_add(problems, RULE_INPUT_MISSING, NOWHERE,
                            "There is nothing to draw from: the run has no %s.\n" NAME_OPERATION(
                                "status") " "
                                          "names the next step.",
                            answered.count ? "subject" : "captured answer");
    size_t covered = 0;
    FOR_EACH (entry, open_run->audit->entries) {
        const CaptureEntry *held = captures_find(open_run->captures, entry->capture_id);
        covered += held && entry->subject_ids.count >= count_admitted(open_run, held);
    }
    return covered < answered.count ||
           problems_add(problems, RULE_AUDIT_EXISTS, IN_FILE(run_path(open_run->run, RUN_AUDIT)),
                        "A sample was already drawn from these answers, at %s.\nReview that one: a "
                        "sample that is drawn until it pleases is not random. A new one can be "
                        "drawn once the run has more answers or subjects.",
                        open_run->audit->entries.items[0].drawn_at.text);
}

static void freeze(AuditEntry *entry, const OpenRun *open_run, const Prompt *prompt,
                   Suggestions suggestions, Arena *arena) {
    for (size_t i = 0; i < open_run->roster->subjects.count; i++) {
        const Tracked *tracked = &open_run->roster->subjects.items[i];
        const Suggestion *suggestion = &suggestions.subjects.items[i];
        if (!tracked_is_admitted(tracked, prompt, open_run->panel))
            continue;
        *LIST_ADD(arena, entry->subject_ids) = tracked->subject.id;
        for (LabelId id = 0; id < LABEL_COUNT; id++)
            if (LABELS[id].suggested && LABELS[id].suggested(suggestion))
                *LIST_ADD(arena, entry->suggested[id]) = tracked->subject.id;
    }
}

bool audit_draw(OpenRun *open_run, size_t size, GRand *rng) {
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    g_autoptr(Arena) arena = arena_new();
    Answered answered = lock ? list_answered(open_run, arena) : (Answered){0};
    if (!lock || !check_worth_drawing(open_run, answered))
        return false;
    g_autoptr(Suggester) suggester = suggester_new(open_run, open_run->roster);
    g_autoptr(RecordInput) records = record_input_new(NULL);
    g_autoptr(Arena) scratch = arena_new();
    for (size_t i = 0; i < answered.count; i++) {
        arena_reset(scratch);
        /* Knuth's selection sampling: every set of that size is as likely as any other. */
        bool drawn = (size_t)g_rand_int_range(rng, 0, (gint32)(answered.count - i)) < size;
        size -= drawn;
        AuditEntry entry = {open_run->audit->draw + 1, moment_from(open_run->job->now, scratch),
                            answered.items[i]->id, drawn};
        const Capture *capture = open_run_read_capture(open_run, answered.items[i], scratch);
        if (!capture)
            return false;
        freeze(&entry, open_run, answered.items[i]->prompt,
               suggester_ask(suggester, capture, scratch), scratch);
        if (!record_input_add_record(records, audit_entry_shape(), &entry, 0,
                                     open_run->job->problems))
            return false;
    }
    return open_run_add_audit(open_run, records);
}

size_t audit_count_pending(const OpenRun *open_run) {
    size_t count = 0;
    for (uint32_t i = 0; i < interner_count(open_run->audit->drawn); i++) {
        const CaptureEntry *entry =
            captures_find(open_run->captures, interner_text(open_run->audit->drawn, i));
        count += entry && review_is_owed(open_run, entry);
    }
    return count;
}

typedef struct {
    const OpenRun *open_run;
    AuditEstimate *audited;
    GPtrArray *reviews; /* for each frozen attempt */
    size_t unreviewed;  /* drawn answers */
} AuditReplay;

static void add_frozen(AuditReplay *replay, const AuditEntry *entry, const Capture *capture,
                       Check *check) {
    const OpenRun *open_run = replay->open_run;
    ObservationSet *frozen = replay->audited->frozen;
    bool unreviewed = false;
    FOR_EACH (id, entry->subject_ids) {
        const Tracked *tracked = roster_find(open_run->roster, *id);
        if (!tracked)
            continue;
        Observation observation = review_start(capture, tracked, open_run->panel, check->arena);
        size_t position = observation_set_count(frozen);
        review_add_unsaved(frozen, &observation, capture, check);
        for (LabelId label = 0; label < LABEL_COUNT; label++)
            if (text_list_has(entry->suggested[label], *id))
                observation_set_add_marks(frozen, position, LABELS[label].metric.hit);
        const ObservationEntry *review =
            entry->drawn ? review_find(open_run, capture->id, *id) : NULL;
        g_ptr_array_add(replay->reviews, (void *)review);
        unreviewed |= entry->drawn && !review;
    }
    replay->unreviewed += unreviewed;
}

/* A voided capture is left out of both the sample and the answers that it was drawn from. */
static bool replay_audit(AuditReplay *replay) {
    const OpenRun *open_run = replay->open_run;
    Corrected *corrected = &replay->audited->corrected;
    g_autoptr(Arena) arena = arena_new();
    Check check = {open_run->job->problems, IN_FILE(run_path(open_run->run, RUN_AUDIT)), arena};
    corrected->later = list_answered(open_run, arena).count;
    FOR_EACH (entry, open_run->audit->entries) {
        arena_reset(arena);
        const CaptureEntry *held = captures_find(open_run->captures, entry->capture_id);
        if (!held || outcome_status(held->outcome) != STATUS_VALID)
            continue;
        const Capture *capture = open_run_read_capture(open_run, held, arena);
        if (!capture)
            return false;
        add_frozen(replay, entry, capture, &check);
        corrected->drawn_at = entry->drawn_at.at;
        corrected->answers++;
        corrected->drawn += entry->drawn;
    }
    corrected->later -= corrected->answers;
    return !check.errors;
}

static AuditEstimate *refuse(const OpenRun *open_run, const char *what, const char *remedy) {
    problems_add(open_run->job->problems, RULE_AUDIT_INCOMPLETE, IN_FILE(open_run->run->dir),
                 "%s\n%s", what, remedy);
    return NULL;
}

AuditEstimate *audit_estimate_new(const OpenRun *open_run) {
    if (!open_run->audit->draw)
        return refuse(
            open_run, "A corrected estimate needs a random sample, and none was drawn.",
            "Draw one with " NAME_OPERATION_ON("review.sample", "100") ", and review all of it.");
    g_autoptr(AuditEstimate) audited = g_new(AuditEstimate, 1);
    *audited = (AuditEstimate){{open_run->audit->draw}, observation_set_new(open_run->panel)};
    g_autoptr(GPtrArray) reviews = g_ptr_array_new();
    AuditReplay replay = {open_run, audited, reviews};
    if (!replay_audit(&replay))
        return NULL;
    if (replay.unreviewed)
        return refuse(open_run,
                      text_count(replay.unreviewed, "answer of the random sample awaits review.",
                                 "answers of the random sample await review.")
                          .text,
                      "Review them all: a sample with the hard cases left out is not random. "
                      "Use " NAME_OPERATION("serve") " or " NAME_OPERATION("review.export") ".");
    Report *report = audited->report = report_new(audited->frozen);
    const ObservationEntry *const *found = (const ObservationEntry *const *)reviews->pdata;
    audited->corrected.summary =
        corrected_rows(report->summary, audited->frozen, found, report->arena);
    audited->corrected.groups =
        corrected_rows(report->groups, audited->frozen, found, report->arena);
    return g_steal_pointer(&audited);
}

void audit_estimate_free(AuditEstimate *audited) {
    if (!audited)
        return;
    report_free(audited->report);
    observation_set_free(audited->frozen);
    g_free(audited);
}
