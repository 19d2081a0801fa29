/* The stretches of time that a cadence gives its cycles: UTC days, ISO weeks or months. */
#pragma once

#include "model/client.h"
#include "model/plan.h"

typedef struct {
    int32_t first; /* day */
    int32_t end;   /* the day after the last */
    TimeText name; /* "2026-09-10", "2026-W37" or "2026-09" */
} CalendarSpan;

/* The one that holds `day`. */
CalendarSpan calendar_span_of(Cadence cadence, int32_t day);

/* Brings the plan forward, and if need be shortens it, so that it ends in time. A week or a month
 * keeps its last day free for retries. False when it fits as it is. */
bool calendar_fit_plan(CalendarSpan span, Plan *plan, Arena *arena);

/* The most cycles that begin in one month. */
int64_t calendar_cycles_a_month(Cadence cadence);
