#include "ops/collect/runner_input.h"

RunnerOptions runner_options_of(const OpCall *call, const RunnerInput *input) {
    RunnerOptions options = RUNNER_DEFAULTS;
    if (op_given(call, "maxRequests"))
        options.requests_max = input->requests_max;
    if (op_given(call, "retries"))
        options.retries = input->retries;
    if (op_given(call, "retryDelay"))
        options.first_delay = input->retry_delay * 1000;
    return options;
}

PlannedRequest plan_request(const OpCall *call, const Service *service, const Planned *sample) {
    Arena *arena = call->arena;
    g_autoptr(LiveAttempt) attempt = live_attempt_new(service, sample->prompt);
    return (PlannedRequest){arena_strdup(arena, service->engine->name),
                            sample->prompt->id,
                            sample->session_number,
                            attempt->next.body ? "POST" : "GET",
                            call->caller ? arena_strdup(arena, attempt->next.path)
                                         : service_url(service, &attempt->next, arena),
                            arena_strdup(arena, attempt->next.body)};
}
