#include "workflow/review/audit.h"

#include "base/text.h"
#include "workflow/review/review.h"
#include "workflow/review/sample.h"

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

/* Whether the latest draw was made from all these answers, for all their subjects. */
static bool is_covered(const OpenRun *open_run, Answered answered) {
    FOR_EACH (held, answered) {
        const AuditEntry *entry = audit_find(open_run->audit, (*held)->id);
        if (!entry || entry->subject_ids.count < count_admitted(open_run, *held))
            return false;
    }
    return true;
}

bool audit_covers_run(const OpenRun *open_run) {
    g_autoptr(Arena) arena = arena_new();
    return is_covered(open_run, list_answered(open_run, arena));
}

static size_t count_drawn(const Audit *audit, Answered answered) {
    size_t count = 0;
    FOR_EACH (held, answered)
        count += audit_has_drawn(audit, (*held)->id);
    return count;
}

static bool check_worth_drawing(const OpenRun *open_run, Answered answered, size_t kept,
                                size_t size) {
    Problems *problems = open_run->job->problems;
    if (!answered.count || !open_run->roster->subjects.count)
        return problems_add(problems, RULE_INPUT_MISSING, NOWHERE,
                            "There is nothing to draw from: the run has no %s.\n" NAME_OPERATION(
                                "status") " "
                                          "names the next step.",
                            answered.count ? "subject" : "captured answer");
    return kept < MIN(size, answered.count) ||
           problems_add(
               problems, RULE_AUDIT_EXISTS, IN_FILE(run_path(open_run->run, RUN_AUDIT)),
               "A sample of %s was already drawn from these answers, at %s.\n%s", NUMBER(kept),
               open_run->audit->entries.items[0].drawn_at.text,
               kept == answered.count
                   ? "Review that one: it holds every answer."
                   : "Review that one, or give a larger number to enlarge it. It cannot "
                     "be replaced: a sample that is drawn until it pleases is not random.");
}

static void note_judge(AuditEntry *entry, const char *model, const char *subject_id, Arena *arena) {
    AuditJudge *judge = NULL;
    FOR_EACH (known, entry->judges)
        judge = text_equal(known->model, model) ? known : judge;
    judge = judge ? judge : LIST_ADD(arena, entry->judges);
    judge->model = model;
    *LIST_ADD(arena, judge->subject_ids) = subject_id;
}

static void freeze(AuditEntry *entry, const OpenRun *open_run, const Prompt *prompt,
                   Suggestions suggestions, Arena *arena) {
    for (size_t i = 0; i < open_run->roster->subjects.count; i++) {
        const Tracked *tracked = &open_run->roster->subjects.items[i];
        const Suggestion *suggestion = &suggestions.subjects.items[i];
        if (!tracked_is_admitted(tracked, prompt, open_run->panel))
            continue;
        *LIST_ADD(arena, entry->subject_ids) = tracked->subject.id;
        if (suggestion->judge)
            note_judge(entry, suggestion->judge, tracked->subject.id, arena);
        for (LabelId id = 0; id < LABEL_COUNT; id++)
            if (LABELS[id].suggested && LABELS[id].suggested(suggestion))
                *LIST_ADD(arena, entry->suggested[id]) = tracked->subject.id;
    }
}

/* Knuth's selection sampling: every set of the wanted size is as likely as any other. */
static bool draw_next(size_t *wanted, size_t *left, GRand *rng) {
    bool drawn = (size_t)g_rand_int_range(rng, 0, (gint32)(*left)--) < *wanted;
    *wanted -= drawn;
    return drawn;
}

bool audit_draw(OpenRun *open_run, size_t size, GRand *rng) {
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    if (!lock)
        return false;
    g_autoptr(Arena) arena = arena_new();
    Answered answered = list_answered(open_run, arena);
    bool enlarges = is_covered(open_run, answered);
    size_t kept = enlarges ? count_drawn(open_run->audit, answered) : 0;
    if (!check_worth_drawing(open_run, answered, kept, size))
        return false;
    g_autoptr(Suggester) suggester = suggester_new(open_run, open_run->roster);
    g_autoptr(RecordInput) records = record_input_new(NULL);
    g_autoptr(Arena) scratch = arena_new();
    size_t wanted = size - kept, left = answered.count - kept;
    FOR_EACH (held, answered) {
        arena_reset(scratch);
        AuditEntry entry = {.capture_id = (*held)->id};
        if (enlarges) {
            entry = *audit_find(open_run->audit, (*held)->id);
        } else {
            const Capture *capture = open_run_read_capture(open_run, *held, scratch);
            if (!capture)
                return false;
            freeze(&entry, open_run, (*held)->prompt, suggester_ask(suggester, capture, scratch),
                   scratch);
        }
        entry.draw = open_run->audit->draw + 1;
        entry.drawn_at = moment_from(open_run->job->now, scratch);
        entry.drawn = entry.drawn || draw_next(&wanted, &left, rng);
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
    const ObservationSet *counted;
    AuditEstimate *audited;
    GPtrArray *reviews; /* for each frozen attempt */
} AuditReplay;

static void add_frozen(AuditReplay *replay, const AuditEntry *entry, const Capture *capture,
                       Check *check) {
    const OpenRun *open_run = replay->open_run;
    ObservationSet *frozen = replay->audited->frozen;
    FOR_EACH (id, entry->subject_ids) {
        const Tracked *tracked = roster_find(open_run->roster, *id);
        if (!tracked)
            continue;
        review_add_frozen(frozen, capture, tracked, entry, check);
        const ObservationEntry *review =
            entry->drawn ? review_find(open_run, capture->id, *id) : NULL;
        if (review)
            review = observation_set_find(replay->counted, review->id);
        g_ptr_array_add(replay->reviews, (void *)review);
    }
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

AuditEstimate *audit_estimate_new(const OpenRun *open_run, const ObservationSet *counted) {
    if (!sample_require_reviewed(open_run, open_run->job->problems))
        return NULL;
    g_autoptr(AuditEstimate) audited = g_new(AuditEstimate, 1);
    *audited = (AuditEstimate){{open_run->audit->draw}, observation_set_new(open_run->panel)};
    g_autoptr(GPtrArray) reviews = g_ptr_array_new();
    AuditReplay replay = {open_run, counted, audited, reviews};
    if (!replay_audit(&replay))
        return NULL;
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
