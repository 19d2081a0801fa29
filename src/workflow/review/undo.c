#include "workflow/review/undo.h"

#include "base/text.h"
#include "workflow/run/correction.h"

enum { STEPS_MAX = 200 };

typedef struct {
    const char *id;
    const char *stamp;
} Stamped;

typedef LIST_OF(Review) Reviews;

/* One capture's review. */
typedef struct {
    Arena *arena;
    const char *capture_id;
    const char *reviewer;
    LIST_OF(Stamped) observations;
    Reviews undone; /* empty while it stands */
} Step;

struct ReviewTrail {
    Study *study;
    GPtrArray *steps; /* oldest first */
};

static void step_free(void *step) {
    arena_free(((Step *)step)->arena);
}

ReviewTrail *review_trail_new(Study *study) {
    ReviewTrail *trail = g_new(ReviewTrail, 1);
    *trail = (ReviewTrail){study, g_ptr_array_new_with_free_func(step_free)};
    return trail;
}

void review_trail_free(ReviewTrail *trail) {
    g_ptr_array_unref(trail->steps);
    g_free(trail);
}

static Step *find_step(const ReviewTrail *trail, const char *capture_id, bool undone) {
    for (guint i = trail->steps->len; i-- > 0;) {
        Step *step = trail->steps->pdata[i];
        if (text_equal(step->capture_id, capture_id) && (step->undone.count > 0) == undone)
            return step;
    }
    return NULL;
}

static bool check_first(const Study *study, const Review *review) {
    if (!captures_find(study->captures, review->capture_id))
        return problems_add(study->job->problems, RULE_REVIEW_CONFLICT, NOWHERE,
                            "The run no longer has the capture %s.\nSee on its page who voided it.",
                            QUOTE(review->capture_id));
    g_autoptr(Arena) arena = arena_new();
    const Attempt *held = review_find(study, review->capture_id, review->subject_id);
    const Observation *old = held ? study_read_observation(study, held, arena) : NULL;
    if (old && old->reviewed_by)
        return problems_add(study->job->problems, RULE_REVIEW_CONFLICT, NOWHERE,
                            "%s already reviewed this answer for %s, at %s.\n"
                            "That review stands. To change it, amend it on the answer's page.",
                            QUOTE(old->reviewed_by), QUOTE(old->subject.name),
                            old->reviewed_at.text);
    return !held || old;
}

bool review_trail_record(ReviewTrail *trail, ReviewBatch *batch) {
    g_autoptr(FolderLock) lock = study_lock(trail->study);
    bool is_first = lock != NULL;
    FOR_EACH (review, batch->reviews)
        is_first = is_first && check_first(trail->study, review);
    if (!is_first || !review_record(trail->study, batch))
        return false;
    Arena *arena = arena_new();
    Step *step = ARENA_NEW(arena, Step, 1);
    *step = (Step){arena, .reviewer = arena_strdup(arena, batch->reviewer)};
    FOR_EACH (review, batch->reviews) {
        const Attempt *attempt = review_find(trail->study, review->capture_id, review->subject_id);
        step->capture_id = arena_strdup(arena, review->capture_id);
        *LIST_ADD(arena, step->observations) = (Stamped){
            arena_strdup(arena, attempt->id), correction_stamp(trail->study, attempt, arena)};
    }
    Step *earlier = find_step(trail, step->capture_id, true);
    if (earlier)
        g_ptr_array_remove(trail->steps, earlier);
    if (trail->steps->len == STEPS_MAX)
        g_ptr_array_remove_index(trail->steps, 0);
    g_ptr_array_add(trail->steps, step);
    return true;
}

const CaptureEntry *review_trail_last(const ReviewTrail *trail, const char *reviewer) {
    for (guint i = trail->steps->len; i-- > 0;) {
        const Step *step = trail->steps->pdata[i];
        const CaptureEntry *entry = captures_find(trail->study->captures, step->capture_id);
        if (entry && !step->undone.count && text_equal(step->reviewer, reviewer))
            return entry;
    }
    return NULL;
}

static bool retract(Step *step, Correction *correction) {
    Reviews reviews = {0};
    FOR_EACH (saved, step->observations) {
        const Attempt *attempt = correction_find_unchanged(correction, saved->id, saved->stamp);
        const Observation *old =
            attempt ? study_read_observation(correction->study, attempt, step->arena) : NULL;
        if (!old || !correction_retract(correction, attempt))
            return false;
        *LIST_ADD(step->arena, reviews) = review_of_observation(old);
    }
    if (!correction_commit(correction))
        return false;
    step->undone = reviews;
    return true;
}

bool review_trail_undo(ReviewTrail *trail, const char *capture_id, const char *reviewer) {
    Step *step = find_step(trail, capture_id, false);
    if (!step || !text_equal(step->reviewer, reviewer))
        return problems_add(trail->study->job->problems, RULE_REVIEW_CONFLICT, NOWHERE,
                            "That review was already undone, or is too old to undo.\n"
                            "See what stands now on the answer's page, and amend it there.");
    g_autoptr(FolderLock) lock = study_lock(trail->study);
    g_autoptr(Arena) arena = arena_new();
    if (!lock)
        return false;
    if (retract(step, &(Correction){trail->study, reviewer, "Undone during review", arena}))
        return true;
    /* A step that cannot be taken back must not bar the way to the earlier ones. */
    if (problems_worst(trail->study->job->problems) != GRAVITY_FAILURE)
        g_ptr_array_remove(trail->steps, step);
    return false;
}

const Review *review_trail_undone(const ReviewTrail *trail, const char *capture_id,
                                  const char *subject_id) {
    const Step *step = find_step(trail, capture_id, true);
    if (step)
        FOR_EACH (review, step->undone)
            if (text_equal(review->subject_id, subject_id))
                return review;
    return NULL;
}
