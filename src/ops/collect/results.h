/* The results of the operations on engines and collections, and what those operations share. */
#pragma once

#include "ops/table.h"
#include "sources/common/adapter.h"
#include "workflow/collect/request_budget.h"

/* What a service said that it used. What it did not say is NaN. */
typedef struct {
    double input_tokens;
    double output_tokens;
    double dollars;
} Spent;

#define SPENT_MEMBERS(Struct)                                                                     \
    MEMBER(Struct, spent.input_tokens, "inputTokens", &NUMBER_OR_NULL_SHAPE, "the tokens sent"),  \
        MEMBER(Struct, spent.output_tokens, "outputTokens", &NUMBER_OR_NULL_SHAPE,                \
               "the tokens received"),                                                            \
        MEMBER(Struct, spent.dollars, "costUsd", &NUMBER_OR_NULL_SHAPE, "the cost in US dollars", \
               .label = "Cost in dollars")

Spent spent_of(Usage usage);

/* Where an engine's key comes from. It never holds the key. */
typedef struct {
    const char *engine;
    TextList variables; /* none where no key is needed or set */
    bool is_set;
    const char *source; /* KEY_SOURCE_STORED, or NULL for a variable */
} KeyState;

typedef struct {
    Engines engines;
    LIST_OF(KeyState) keys; /* one for each engine */
    size_t planned;         /* attempts, for one surface */
} EnginesResult;

extern const Shape ENGINES_RESULT_SHAPE;
/* Fills the result from the call's open run. */
bool engines_result_fill(const OpCall *call, EnginesResult *result);

typedef struct {
    Outcome outcome;
    const char *model;
    const char *text;
    int64_t requests;
    Spent spent;
    const char *question;
    size_t cited_links;
    const char *usage; /* in words */
} TrialResult;

typedef struct {
    const char *engine;
    const char *prompt_id;
    int64_t session_number;
    const char *method;
    const char *url;
    const char *body;
} PlannedRequest;

typedef struct {
    const char *name;
    int64_t due;
    int64_t requests;
    int64_t answered;
    int64_t failures;
    int64_t given_up;
    int64_t later;
    bool stopped;
    Spent spent;
    TextList sentences; /* the same in words */
} EngineAccount;

typedef struct {
    LIST_OF(PlannedRequest) requests; /* only in a dry run */
    int64_t due;
    LIST_OF(EngineAccount) engines;
    MonthlyUse *monthly_use; /* NULL where the run's client counts no requests */
    bool is_dry_run;
    int64_t requests_max; /* -1 for no cap */
} CollectResult;

typedef struct {
    const char *line;
    const char *service; /* these two are systemd's units, where they were asked for */
    const char *timer;
    bool tracks; /* it starts tracking, and not one run's collection */
} ScheduleResult;
