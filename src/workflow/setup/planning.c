#include "workflow/setup/planning.h"

Plan *planning_apply(const Plan *plan, const PlanChange *change, Micros now, Arena *arena) {
    Plan *changed = ARENA_NEW(arena, Plan, 1);
    *changed = plan ? *plan : plan_default(time_day(now), arena);
    if (change->surfaces.items)
        changed->surfaces = text_list_distinct(change->surfaces, arena);
    changed->sessions = change->sessions ? change->sessions : changed->sessions;
    changed->days = change->days ? change->days : changed->days;
    changed->start = change->start ? change->start : changed->start;
    changed->seed = change->seed ? *change->seed : changed->seed;
    return changed;
}

bool planning_save(Study *study, const PlanChange *change) {
    g_autoptr(FolderLock) lock = study_lock(study);
    if (!lock)
        return false;
    Settings *settings = study->settings;
    Plan *held = settings->plan;
    settings->plan = planning_apply(held, change, study->job->now, settings->arena);
    if (study_save_settings(study))
        return true;
    /* A refused plan must not outlive the call in a study that stays open. */
    if (study->settings == settings)
        settings->plan = held;
    return false;
}
