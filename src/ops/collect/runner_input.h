/* What the operations that use the runner share: its fields, and a dry run's requests. */
#pragma once

#include "ops/collect/results.h"
#include "ops/input.h"
#include "workflow/collect/runner.h"

typedef struct {
    bool dry_run;
    int64_t requests_max;
    int64_t retries;
    int64_t retry_delay; /* milliseconds */
} RunnerInput;

/* `Struct` has a field `RunnerInput runner`. */
// clang-format off
#define RUNNER_CAP_FIELDS(Struct) \
    MEMBER(Struct, runner.dry_run, "dryRun", &BOOL_SHAPE, \
           "show the requests and their number, and send none", .optional = true), \
    MEMBER(Struct, runner.requests_max, "maxRequests", COUNT_FROM(0, INT32_MAX), \
           "send no more than this, retries and follow-ups included", .label = "Most requests", \
           .optional = true)
#define RUNNER_RETRY_FIELDS(Struct) \
    MEMBER(Struct, runner.retries, "retries", COUNT_FROM(0, 10), \
           "further tries after a passing fault (default: 3)", .optional = true), \
    MEMBER(Struct, runner.retry_delay, "retryDelay", COUNT_FROM(1, 60000), \
           "the milliseconds before a first retry, which double (default: 1000)", .optional = true)
// clang-format on

RunnerOptions runner_options_of(const OpCall *call, const RunnerInput *input);
/* A sample's first request. A member of a team is not told the service's address. */
PlannedRequest plan_request(const OpCall *call, const Service *service, const Planned *sample);
