/* What the operations on a run's plan and progress give back. */
#pragma once

#include "ops/table.h"
#include "workflow/setup/next_step.h"

/* The smallest changes that a design can show. NaN where none would. */
typedef struct {
    const char *name;
    int64_t questions;
    int64_t sessions;
    double change; /* the larger of the next two */
    double spread;
    double concentrated;
} DesignReach;

typedef struct {
    double baseline;
    double correlation; /* between two sessions of one question */
    int is_falling;
    LIST_OF(DesignReach) designs; /* the plan's own, then two larger ones */
} Detectable;

typedef struct {
    const char *day;
    const char *surface;
    const char *prompt_id;
    int64_t session_number;
} ListedAttempt;

typedef struct {
    const Plan *plan;
    int64_t planned;
    int64_t planned_controls;
    Detectable detectable;
    LIST_OF(ListedAttempt) listed; /* both of these are missing unless they were asked for */
    PlannedList attempts;
    size_t questions;
    size_t controls;
} PlanResult;

typedef struct {
    Progress progress;
    NextStep next;
    int64_t pending;
    int64_t observations;
} StatusResult;
