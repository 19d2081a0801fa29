/* The results of the operations on a run's judge. */
#pragma once

#include "ops/collect/results.h"

typedef struct {
    const char *capture_id;
    const char *url;
    const char *body;
} JudgeRequest;

typedef struct {
    LIST_OF(JudgeRequest) planned; /* only in a dry run */
    const char *model;
    int64_t due;
    int64_t requests;
    int64_t judged;
    int64_t failures;
    int64_t unusable;
    bool stopped;
    Spent spent;
    MonthlyUse *monthly_use; /* or NULL */
    const char *account;     /* the same in words */
} JudgeResult;

typedef struct {
    const char *service; /* all three are NULL when it is off */
    const char *model;
    const char *address;
} JudgeChoice;
