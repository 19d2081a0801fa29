#include "measure/progress.h"

#include "base/text.h"
#include "model/plan_size.h"

static Work *work_on(Progress *progress, const char *surface, const Prompt *prompt, Arena *arena) {
    SurfaceWork *found = NULL;
    FOR_EACH (work, progress->surfaces)
        if (text_equal(work->surface, surface))
            found = work;
    if (!found) {
        found = LIST_ADD(arena, progress->surfaces);
        found->surface = surface;
    }
    return prompt_is_control(prompt) ? &found->controls : &found->questions;
}

static void count_planned(Progress *progress, const Planned *planned, const Captures *captures,
                          int32_t today, Arena *arena) {
    Work *work = work_on(progress, planned->surface, planned->prompt, arena);
    SessionAttempts tries = captures_session_attempts(captures, planned->prompt->id,
                                                      planned->surface, planned->session_number);
    work->planned++;
    if (tries.valid) {
        work->captured++;
    } else if (tries.latest) {
        work->failed++;
        *LIST_ADD(arena, progress->retries) = *planned;
    } else if (planned->day <= today) {
        work->due++;
        *LIST_ADD(arena, progress->due) = *planned;
    } else {
        *LIST_ADD(arena, progress->later) = *planned;
    }
}

/* A failure counts as it would in a plan: once, and only until its session is answered. */
static void count_unplanned(Progress *progress, const CaptureEntry *entry, const Captures *captures,
                            Arena *arena) {
    Work *work = work_on(progress, entry->surface, entry->prompt, arena);
    SessionAttempts session = captures_session_attempts(captures, entry->prompt->id, entry->surface,
                                                        entry->session_number);
    if (outcome_status(entry->outcome) == STATUS_VALID)
        work->captured++;
    else
        work->failed += !entry->session_number || (!session.valid && session.latest == entry);
}

static void add_work(Work *total, Work part) {
    total->planned += part.planned;
    total->captured += part.captured;
    total->failed += part.failed;
    total->due += part.due;
    total->extra += part.extra;
}

Progress progress_of(const Plan *plan, const Panel *panel, const Captures *captures, int32_t today,
                     Arena *arena) {
    Progress progress = {0};
    plan = plan_is_too_large(plan, panel) ? NULL : plan;
    if (plan) {
        PlannedList all = plan_lay_out(plan, panel, arena);
        FOR_EACH (surface, plan->surfaces)
            LIST_ADD(arena, progress.surfaces)->surface = *surface;
        FOR_EACH (planned, all)
            count_planned(&progress, planned, captures, today, arena);
    }
    for (size_t i = 0; i < captures_count(captures); i++) {
        const CaptureEntry *entry = captures_get(captures, i);
        if (!plan)
            count_unplanned(&progress, entry, captures, arena);
        if (!plan || !entry->session_number || entry->session_number > plan->sessions ||
            !text_list_has(plan->surfaces, entry->surface))
            work_on(&progress, entry->surface, entry->prompt, arena)->extra++;
    }
    FOR_EACH (work, progress.surfaces) {
        add_work(&progress.questions, work->questions);
        add_work(&progress.controls, work->controls);
    }
    return progress;
}
