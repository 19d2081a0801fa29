/* A client's requests in each UTC month, held against its cap.
 *
 * A request is counted on disk before it is sent. To spare the disk they are reserved a few at a
 * time, and what was not sent is given back at the end. So a kill can leave the count a little too
 * high, and never too low. Any number of processes may spend from one client's budget. */
#pragma once

#include "workflow/client/history.h"

typedef struct {
    const char *month; /* like "2026-09" */
    int64_t requests;
    int64_t cap; /* 0 for none */
} MonthlyUse;

extern const Shape MONTHLY_USE_OR_NULL_SHAPE;

/* This month's count. NULL for a client that counts none, and after a problem. */
MonthlyUse *monthly_use_of_client(const Client *client, const char *dir, Arena *arena,
                                  Problems *problems);
/* INT64_MAX where there is no cap. */
int64_t monthly_use_left(const MonthlyUse *use);
/* The count and the cap, in a sentence. */
const char *monthly_use_text(const MonthlyUse *use, Arena *arena);
/* Says that the cap keeps back what is due. */
void monthly_use_warn_of_cap(const MonthlyUse *use, Problems *problems);

/* It counts nothing and allows all where there is no client, or one with no `tracking`. */
typedef struct RequestBudget RequestBudget;

/* That of the run's client. It borrows the job's problems, and is NULL after one. */
RequestBudget *request_budget_of_run(const Run *run, const Job *job);
/* Gives back what is still reserved. */
void request_budget_free(RequestBudget *budget);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RequestBudget, request_budget_free)

/* The month's count as last seen, without this budget's unsent reservations. NULL when nothing is
 * counted. */
MonthlyUse *request_budget_use(const RequestBudget *budget, Arena *arena);
int64_t request_budget_left(const RequestBudget *budget);

/* Whether one more request is counted on disk and may be sent. False at the cap, and after a
 * problem. Asking again before request_budget_spend reserves no more. */
bool request_budget_reserve(RequestBudget *budget);
void request_budget_spend(RequestBudget *budget);
