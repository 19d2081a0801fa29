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

bool planning_save(OpenRun *open_run, const PlanChange *change) {
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    if (!lock)
        return false;
    Settings *settings = open_run->settings;
    Plan *held = settings->plan;
    settings->plan = planning_apply(held, change, open_run->job->now, settings->arena);
    if (open_run_save_settings(open_run))
        return true;
    /* Puts the old plan back, since the run may stay open after a refusal. */
    if (open_run->settings == settings)
        settings->plan = held;
    return false;
}
