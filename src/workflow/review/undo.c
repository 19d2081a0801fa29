#include "workflow/review/undo.h"

#include "base/text.h"
#include "workflow/review/tones.h"
#include "workflow/run/correction.h"

#define KEPT_AS "undo-stack"

enum { STEPS_MAX = 200 };

typedef struct {
    const char *id;
    const char *stamp;
} Stamped;

/* One capture's review. */
typedef struct {
    Arena *arena;
    const char *capture_id;
    const char *reviewer;
    LIST_OF(Stamped) observations;
    Reviews undone; /* empty while it stands */
} Step;

struct UndoStack {
    OpenRun *open_run;
    GPtrArray *steps; /* oldest first */
};

static void step_free(void *step) {
    arena_free(((Step *)step)->arena);
}

static void undo_stack_free(void *undo_stack) {
    g_ptr_array_unref(((UndoStack *)undo_stack)->steps);
    g_free(undo_stack);
}

UndoStack *undo_stack_kept(GData **kept, OpenRun *open_run) {
    UndoStack *undo_stack = g_datalist_get_data(kept, KEPT_AS);
    if (undo_stack)
        return undo_stack;
    undo_stack = g_new(UndoStack, 1);
    *undo_stack = (UndoStack){open_run, g_ptr_array_new_with_free_func(step_free)};
    g_datalist_set_data_full(kept, KEPT_AS, undo_stack, undo_stack_free);
    return undo_stack;
}

static Step *find_step(const UndoStack *undo_stack, const char *capture_id, bool undone) {
    for (guint i = undo_stack->steps->len; i-- > 0;) {
        Step *step = undo_stack->steps->pdata[i];
        if (text_equal(step->capture_id, capture_id) && (step->undone.count > 0) == undone)
            return step;
    }
    return NULL;
}

static bool check_first(const OpenRun *open_run, const Review *review) {
    if (!captures_find(open_run->captures, review->capture_id))
        return problems_add(open_run->job->problems, RULE_REVIEW_CONFLICT, NOWHERE,
                            "The run no longer has the capture %s.\nSee on its page who voided it.",
                            QUOTE(review->capture_id));
    g_autoptr(Arena) arena = arena_new();
    const ObservationEntry *held = review_find(open_run, review->capture_id, review->subject_id);
    const Observation *old = held ? open_run_read_observation(open_run, held, arena) : NULL;
    if (old && old->reviewed_by)
        return problems_add(open_run->job->problems, RULE_REVIEW_CONFLICT, NOWHERE,
                            "%s already reviewed this answer for %s, at %s.\n"
                            "That review stands. To change it, amend it on the answer's page.",
                            QUOTE(old->reviewed_by), QUOTE(old->subject.name),
                            old->reviewed_at.text);
    return !held || old;
}

bool undo_stack_record(UndoStack *undo_stack, ReviewBatch *batch) {
    g_autoptr(FolderLock) lock = open_run_lock(undo_stack->open_run);
    bool is_first = lock != NULL;
    FOR_EACH (review, batch->reviews)
        is_first = is_first && check_first(undo_stack->open_run, review);
    if (!is_first || !review_record(undo_stack->open_run, batch))
        return false;
    Arena *arena = arena_new();
    Step *step = ARENA_NEW(arena, Step, 1);
    *step = (Step){arena, .reviewer = arena_strdup(arena, batch->reviewer)};
    FOR_EACH (review, batch->reviews) {
        const ObservationEntry *attempt =
            review_find(undo_stack->open_run, review->capture_id, review->subject_id);
        step->capture_id = arena_strdup(arena, review->capture_id);
        *LIST_ADD(arena, step->observations) =
            (Stamped){arena_strdup(arena, attempt->id),
                      correction_stamp(undo_stack->open_run, attempt, arena)};
    }
    Step *earlier = find_step(undo_stack, step->capture_id, true);
    if (earlier)
        g_ptr_array_remove(undo_stack->steps, earlier);
    if (undo_stack->steps->len == STEPS_MAX)
        g_ptr_array_remove_index(undo_stack->steps, 0);
    g_ptr_array_add(undo_stack->steps, step);
    return true;
}

const CaptureEntry *undo_stack_last(const UndoStack *undo_stack, const char *reviewer) {
    for (guint i = undo_stack->steps->len; i-- > 0;) {
        const Step *step = undo_stack->steps->pdata[i];
        const CaptureEntry *entry = captures_find(undo_stack->open_run->captures, step->capture_id);
        if (entry && !step->undone.count && text_equal(step->reviewer, reviewer))
            return entry;
    }
    return NULL;
}

static bool retract(Step *step, Correction *correction) {
    Reviews reviews = {0};
    FOR_EACH (saved, step->observations) {
        const ObservationEntry *attempt = correction_find(correction, saved->id, saved->stamp);
        const Observation *old =
            attempt ? open_run_read_observation(correction->open_run, attempt, step->arena) : NULL;
        if (!old || !correction_retract(correction, attempt))
            return false;
        *LIST_ADD(step->arena, reviews) = tones_review_of(correction->open_run, old, step->arena);
    }
    if (!correction_commit(correction))
        return false;
    step->undone = reviews;
    return true;
}

bool undo_stack_undo(UndoStack *undo_stack, const char *capture_id, const char *reviewer) {
    Step *step = find_step(undo_stack, capture_id, false);
    if (!step || !text_equal(step->reviewer, reviewer))
        return problems_add(undo_stack->open_run->job->problems, RULE_REVIEW_CONFLICT, NOWHERE,
                            "That review was already undone, or is too old to undo.\n"
                            "See what stands now on the answer's page, and amend it there.");
    g_autoptr(FolderLock) lock = open_run_lock(undo_stack->open_run);
    g_autoptr(Arena) arena = arena_new();
    if (!lock)
        return false;
    if (retract(step, &(Correction){undo_stack->open_run, reviewer, "Undone during review", arena}))
        return true;
    /* A step that cannot be taken back must not bar the way to the earlier ones. */
    if (problems_worst(undo_stack->open_run->job->problems) != GRAVITY_FAILURE)
        g_ptr_array_remove(undo_stack->steps, step);
    return false;
}

const Review *undo_stack_undone(const UndoStack *undo_stack, const char *capture_id,
                                const char *subject_id) {
    const Step *step = find_step(undo_stack, capture_id, true);
    if (step)
        FOR_EACH (review, step->undone)
            if (text_equal(review->subject_id, subject_id))
                return review;
    return NULL;
}
