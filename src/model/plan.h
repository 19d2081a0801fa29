/* A plan is questions × surfaces × independent sessions, spread over days. Only its few settings
 * are stored; the attempts follow from them. Nothing planned ever enters a denominator. */
#pragma once

#include "model/panel.h"

enum { PLAN_SESSIONS_MAX = 1000, PLAN_DAYS_MAX = 366 };

typedef struct {
    TextList surfaces;
    int64_t sessions;
    int64_t days;
    const char *start; /* a UTC day, like "2026-09-10" */
    int64_t seed;
    UnknownMembers unknown;
} Plan;

extern const Shape PLAN_OR_NULL_SHAPE;

/* The method's: four public surfaces and three sessions, over six days from `today`. */
Plan plan_default(int32_t today, Arena *arena);

typedef struct {
    const Prompt *prompt;
    const char *surface;
    uint32_t session_number;
    int32_t day;
    uint64_t shuffle_key; /* orders the attempts of a day */
} Planned;

typedef LIST_OF(Planned) PlannedList;

/* Every attempt, in the order in which to make them. The days are evenly filled, the sessions of a
 * question fall on different days where there are enough, and adding a surface moves nothing. */
PlannedList plan_lay_out(const Plan *plan, const Panel *panel, Arena *arena);
