#include "workflow/review/audit.h"

#include "base/text.h"
#include "workflow/review/review.h"

typedef LIST_OF(const CaptureEntry *) Answered;

static Answered list_answered(const Study *study, Arena *arena) {
    Answered answered = {0};
    for (size_t i = 0; i < captures_count(study->captures); i++)
        if (outcome_status(captures_get(study->captures, i)->outcome) == STATUS_VALID)
            *LIST_ADD(arena, answered) = captures_get(study->captures, i);
    return answered;
}

static size_t count_admitted(const Study *study, const CaptureEntry *entry) {
    size_t count = 0;
    FOR_EACH (tracked, study->roster->subjects)
        count += tracked_is_admitted(tracked, entry->prompt, study->panel);
    return count;
}

static bool check_worth_drawing(const Study *study, Answered answered) {
    Problems *problems = study->job->problems;
    if (!answered.count || !study->roster->subjects.count)
        return problems_add(problems, RULE_INPUT_MISSING, NOWHERE,
                            "There is nothing to draw from: the run has no %s.\n`geoloop status` "
                            "names the next step.",
                            answered.count ? "subject" : "captured answer");
    size_t covered = 0;
    FOR_EACH (entry, study->audit->entries) {
        const CaptureEntry *held = captures_find(study->captures, entry->capture_id);
        covered += held && entry->subject_ids.count >= count_admitted(study, held);
    }
    return covered < answered.count ||
           problems_add(problems, RULE_AUDIT_EXISTS, IN_FILE(run_path(study->run, RUN_AUDIT)),
                        "A sample was already drawn from these answers, at %s.\nReview that one: a "
                        "sample that is drawn until it pleases is not random. A new one can be "
                        "drawn once the run has more answers or subjects.",
                        study->audit->entries.items[0].drawn_at.text);
}

static void freeze(AuditEntry *entry, const Study *study, const Pending *pending, Arena *arena) {
    for (size_t i = 0; i < study->roster->subjects.count; i++) {
        const Tracked *tracked = &study->roster->subjects.items[i];
        const Suggestion *suggestion = &pending->suggestions.subjects.items[i];
        if (!tracked_is_admitted(tracked, pending->prompt, study->panel))
            continue;
        *LIST_ADD(arena, entry->subject_ids) = tracked->subject.id;
        if (suggestion->mentioned)
            *LIST_ADD(arena, entry->mentioned) = tracked->subject.id;
        if (suggestion->recommended)
            *LIST_ADD(arena, entry->recommended) = tracked->subject.id;
        if (suggestion->citation_urls.count)
            *LIST_ADD(arena, entry->cited) = tracked->subject.id;
    }
}

bool auditing_draw(Study *study, size_t size, GRand *dice) {
    g_autoptr(FolderLock) lock = study_lock(study);
    g_autoptr(Arena) arena = arena_new();
    Answered answered = lock ? list_answered(study, arena) : (Answered){0};
    if (!lock || !check_worth_drawing(study, answered))
        return false;
    g_autoptr(Labeller) labeller = labeller_new(study->roster);
    g_autoptr(Source) records = source_new(NULL);
    g_autoptr(Arena) scratch = arena_new();
    for (size_t i = 0; i < answered.count; i++) {
        arena_reset(scratch);
        /* Knuth's selection sampling: every set of that size is as likely as any other. */
        bool drawn = (size_t)g_rand_int_range(dice, 0, (gint32)(answered.count - i)) < size;
        size -= drawn;
        AuditEntry entry = {study->audit->draw + 1, moment_from(study->job->now, scratch),
                            answered.items[i]->id, drawn};
        Pending pending;
        if (!review_prepare(study, answered.items[i], labeller, &pending, scratch))
            return false;
        freeze(&entry, study, &pending, scratch);
        if (!source_add_record(records, &AUDIT_ENTRY_SHAPE, &entry, 0, study->job->problems))
            return false;
    }
    return study_add_audit(study, records);
}

size_t auditing_count_pending(const Study *study) {
    size_t count = 0;
    for (uint32_t i = 0; i < interner_count(study->audit->drawn); i++) {
        const CaptureEntry *entry =
            captures_find(study->captures, interner_text(study->audit->drawn, i));
        count += entry && review_is_owed(study, entry);
    }
    return count;
}

typedef struct {
    const Study *study;
    Audited *audited;
    GPtrArray *reviews; /* for each frozen attempt */
    size_t unreviewed;  /* drawn answers */
} Thawing;

static void add_frozen(Thawing *thawing, const AuditEntry *entry, const Capture *capture,
                       Check *check) {
    const Study *study = thawing->study;
    bool unreviewed = false;
    FOR_EACH (id, entry->subject_ids) {
        const Tracked *tracked = roster_find(study->roster, *id);
        if (!tracked)
            continue;
        Observation observation = review_start(capture, tracked, study->panel, check->arena);
        Classification labels = {text_list_has(entry->mentioned, *id),
                                 text_list_has(entry->recommended, *id),
                                 {id, text_list_has(entry->cited, *id)}};
        observation.classification = &labels;
        attempts_add(thawing->audited->frozen, &observation, check);
        const Attempt *review = entry->drawn ? review_find(study, capture->id, *id) : NULL;
        g_ptr_array_add(thawing->reviews, (void *)review);
        unreviewed |= entry->drawn && !review;
    }
    thawing->unreviewed += unreviewed;
}

/* A voided capture leaves the sample and the whole alike. */
static bool thaw(Thawing *thawing) {
    const Study *study = thawing->study;
    Corrected *corrected = &thawing->audited->corrected;
    g_autoptr(Arena) arena = arena_new();
    Check check = {study->job->problems, IN_FILE(run_path(study->run, RUN_AUDIT)), arena};
    corrected->later = list_answered(study, arena).count;
    FOR_EACH (entry, study->audit->entries) {
        arena_reset(arena);
        const CaptureEntry *held = captures_find(study->captures, entry->capture_id);
        if (!held || outcome_status(held->outcome) != STATUS_VALID)
            continue;
        const Capture *capture = study_read_capture(study, held, arena);
        if (!capture)
            return false;
        add_frozen(thawing, entry, capture, &check);
        corrected->drawn_at = entry->drawn_at.at;
        corrected->answers++;
        corrected->drawn += entry->drawn;
    }
    corrected->later -= corrected->answers;
    return !check.errors;
}

static Audited *refuse(const Study *study, const char *what, const char *remedy) {
    problems_add(study->job->problems, RULE_AUDIT_INCOMPLETE, IN_FILE(study->run->dir), "%s\n%s",
                 what, remedy);
    return NULL;
}

Audited *audited_new(const Study *study) {
    if (!study->audit->draw)
        return refuse(study, "A corrected estimate needs a random sample, and none was drawn.",
                      "Draw one with `geoloop review sample 100`, and review all of it.");
    g_autoptr(Audited) audited = g_new(Audited, 1);
    *audited = (Audited){{study->audit->draw}, attempts_new(study->panel)};
    g_autoptr(GPtrArray) reviews = g_ptr_array_new();
    Thawing thawing = {study, audited, reviews};
    if (!thaw(&thawing))
        return NULL;
    if (thawing.unreviewed)
        return refuse(study,
                      text_count(thawing.unreviewed, "answer of the random sample awaits review.",
                                 "answers of the random sample await review.")
                          .text,
                      "Review them all, with `geoloop serve` or `geoloop review export`: a sample "
                      "with the hard cases left out is not random.");
    Report *report = audited->report = report_new(audited->frozen);
    const Attempt *const *found = (const Attempt *const *)reviews->pdata;
    audited->corrected.summary =
        corrected_rows(report->summary, audited->frozen, found, report->arena);
    audited->corrected.groups =
        corrected_rows(report->groups, audited->frozen, found, report->arena);
    return g_steal_pointer(&audited);
}

void audited_free(Audited *audited) {
    if (!audited)
        return;
    report_free(audited->report);
    attempts_free(audited->frozen);
    g_free(audited);
}
