#include "workflow/review/sample.h"

#include "base/text.h"
#include "workflow/client/history.h"
#include "workflow/run/backlog.h"

/* NULL unless the entry is in the sample. */
static const CaptureEntry *find_drawn(const OpenRun *open_run, const AuditEntry *entry) {
    const CaptureEntry *held =
        entry->drawn ? captures_find(open_run->captures, entry->capture_id) : NULL;
    return held && outcome_status(held->outcome) == STATUS_VALID ? held : NULL;
}

static bool awaits_review(const OpenRun *open_run, const AuditEntry *entry) {
    FOR_EACH (id, entry->subject_ids)
        if (roster_find(open_run->roster, *id) && !review_find(open_run, entry->capture_id, *id))
            return true;
    return false;
}

Rate sample_count_awaiting(const OpenRun *open_run) {
    Rate awaiting = {0};
    FOR_EACH (entry, open_run->audit->entries)
        if (find_drawn(open_run, entry))
            rate_add(&awaiting, (Rate){awaits_review(open_run, entry), 1});
    return awaiting;
}

bool sample_is_reviewed(const OpenRun *open_run) {
    Rate awaiting = sample_count_awaiting(open_run);
    return awaiting.of && !awaiting.count;
}

static bool is_later(const OpenRun *open_run, const CaptureEntry *held) {
    const AuditEntry *entry = audit_find(open_run->audit, held->id);
    FOR_EACH (tracked, open_run->roster->subjects)
        if (!(entry && text_list_has(entry->subject_ids, tracked->subject.id)) &&
            review_awaits(open_run, held, tracked))
            return true;
    return false;
}

size_t sample_count_later(const OpenRun *open_run) {
    size_t count = 0;
    for (size_t i = 0; i < captures_count(open_run->captures); i++) {
        const CaptureEntry *held = captures_get(open_run->captures, i);
        count += outcome_status(held->outcome) == STATUS_VALID && is_later(open_run, held);
    }
    return count;
}

static bool has_any_review(const OpenRun *open_run, const char *capture_id) {
    FOR_EACH (tracked, open_run->roster->subjects)
        if (review_find(open_run, capture_id, tracked->subject.id))
            return true;
    return false;
}

bool sample_is_all_that_is_reviewed(const OpenRun *open_run) {
    if (!sample_is_reviewed(open_run))
        return false;
    for (size_t i = 0; i < captures_count(open_run->captures); i++) {
        const CaptureEntry *held = captures_get(open_run->captures, i);
        if (outcome_status(held->outcome) != STATUS_VALID)
            continue;
        const AuditEntry *entry = audit_find(open_run->audit, held->id);
        if (!entry ||
            (entry->drawn ? review_is_owed(open_run, held) : has_any_review(open_run, held->id)))
            return false;
    }
    return true;
}

static bool refuse_empty(const OpenRun *open_run, Problems *problems) {
    g_autoptr(Problems) ignored = problems_new();
    Job job = job_with_problems(open_run->job, ignored);
    g_autoptr(History) history = history_of_run(open_run->run, &job);
    Cycle *cycle = history_before(history);
    const Run *before = cycle ? history_open(history, cycle, ignored) : NULL;
    g_autofree char *other =
        before ? g_strdup_printf(", or name the cycle before, with " NAME_FIELD_AS("dir", "%s"),
                                 before->dir)
               : NULL;
    return problems_add(problems, RULE_AUDIT_INCOMPLETE, IN_FILE(open_run->run->dir),
                        "This cycle has no captured answer yet, and so no random sample.\n"
                        "Collect its answers first%s.",
                        other ? other : "");
}

bool sample_require_reviewed(const OpenRun *open_run, Problems *problems) {
    if (!backlog_of(open_run)->answered)
        return refuse_empty(open_run, problems);
    Rate awaiting = sample_count_awaiting(open_run);
    Place place = IN_FILE(open_run->run->dir);
    if (!awaiting.of)
        return problems_add(
            problems, RULE_AUDIT_INCOMPLETE, place,
            "This basis needs a random sample, and %s.\nDraw one with " NAME_OPERATION_ON(
                "review.sample", "100") ", and review all of it.",
            open_run->audit->draw ? "every answer that was drawn has been voided"
                                  : "none was drawn");
    return !awaiting.count ||
           problems_add(problems, RULE_AUDIT_INCOMPLETE, place,
                        "%s\nReview them all: a sample with the hard cases left out is not random. "
                        "Use " NAME_OPERATION("serve") " or " NAME_OPERATION("review.export") ".",
                        text_count(awaiting.count, "answer of the random sample awaits review.",
                                   "answers of the random sample await review.")
                            .text);
}

static Rate *agreed_with_judge(SampleCheck *check, const char *model, Arena *arena) {
    FOR_EACH (known, check->judges)
        if (text_equal(known->model, model))
            return &known->agreed;
    JudgeCheck *added = LIST_ADD(arena, check->judges);
    added->model = arena_strdup(arena, model);
    return &added->agreed;
}

static void add_review(SampleCheck *whole, SubjectCheck *check, const AuditEntry *entry,
                       const ObservationEntry *review, Arena *arena) {
    ObservationEntry frozen = *review;
    frozen.marks = (uint16_t)audit_entry_relabel(entry, check->subject->id, review->marks);
    unsigned changed = frozen.marks ^ review->marks;
    FOR_EACH (judge, entry->judges)
        if (text_list_has(judge->subject_ids, check->subject->id))
            rate_add(agreed_with_judge(whole, judge->model, arena),
                     (Rate){!(changed & MARK_MENTIONED) + !(changed & MARK_RECOMMENDED), 2});
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++)
        agreement_add(&check->agreements[i], attempt_rate(&frozen, MAIN_METRICS[i]),
                      attempt_rate(review, MAIN_METRICS[i]));
}

static bool check_subject(SampleCheck *check, const OpenRun *open_run, const Subject *subject,
                          Arena *arena) {
    g_autoptr(Arena) scratch = arena_new();
    SubjectCheck counts = {subject};
    FOR_EACH (entry, open_run->audit->entries) {
        const CaptureEntry *held = find_drawn(open_run, entry);
        if (!held || !text_list_has(entry->subject_ids, subject->id))
            continue;
        const ObservationEntry *review = review_find(open_run, entry->capture_id, subject->id);
        const Observation *observation = open_run_read_observation(open_run, review, scratch);
        if (!observation)
            return false;
        if (observation->reviewed_by && !text_list_has(check->reviewers, observation->reviewed_by))
            *LIST_ADD(arena, check->reviewers) = arena_strdup(arena, observation->reviewed_by);
        if (held->prompt->intent != INTENT_IDENTITY)
            add_review(check, &counts, entry, review, arena);
        arena_reset(scratch);
    }
    if (agreement_size(counts.agreements[0]))
        *LIST_ADD(arena, check->subjects) = counts;
    return true;
}

const SampleCheck *sample_check_of(const OpenRun *open_run, const RunContext *counted,
                                   Arena *arena) {
    const Backlog *backlog = backlog_of(open_run);
    SampleCheck *check = ARENA_NEW(arena, SampleCheck, 1);
    *check = (SampleCheck){backlog->answered, sample_count_awaiting(open_run).of,
                           .provisional = counted->provisional};
    for (size_t i = 0; i < captures_count(open_run->captures); i++)
        check->reviewed +=
            backlog_is_observed(backlog, i) &&
            outcome_status(captures_get(open_run->captures, i)->outcome) == STATUS_VALID;
    FOR_EACH (tracked, open_run->roster->subjects)
        if (!check_subject(check, open_run, &tracked->subject, arena))
            return NULL;
    check->reviewers = text_list_sorted(check->reviewers, arena);
    return check;
}
