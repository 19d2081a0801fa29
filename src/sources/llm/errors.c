/* What a model API's error means. One status may be a spent account at one service and a rate
 * limit at the next, so the error's own codes and words come first. */
#include "base/text.h"
#include "sources/common/service.h"
#include "sources/llm/answer.h"

typedef struct {
    const char *const *codes;
    const char *const *phrases; /* in lower case */
} ErrorPatterns;

#define TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const ErrorPatterns OF_THE_ACCOUNT = {
    TEXTS("insufficient_quota", "credit_balance_exhausted", "organization_spend_limit_exceeded",
          "project_spend_limit_exceeded", "organization_usage_limit_exceeded",
          "enforced_spend_limit_reached", "billing_error", "invalid_api_key",
          "authentication_error", "permission_error", "model_not_found"),
    TEXTS("credit balance is too low", "you have reached your specified",
          "used all available credits", "spending limit", "incorrect api key")};
static const ErrorPatterns OF_THE_QUESTION = {
    TEXTS("invalid_prompt", "bio_policy", "content_policy_violation", "content_filter",
          "exceed_context_size_error", "context_length_exceeded"),
    TEXTS("flagged", "country code", "user_location", "context length", "too long")};
static const ErrorPatterns OF_THE_SETTINGS = {
    TEXTS("unknown_parameter", "unsupported_parameter", "unsupported_value"),
    TEXTS("model", "unknown field", "unknown parameter", "not supported", "not permitted",
          "not enabled", "max_tokens", "max_output_tokens", "workspace")};
static const ErrorPatterns OF_THE_LOAD = {TEXTS("rate_limit_exceeded", "rate_limit_error",
                                                "slow_down", "overloaded_error",
                                                "server_is_overloaded"),
                                          TEXTS("rate limit")};

static bool shows(const json_t *error, const char *message, ErrorPatterns patterns) {
    static const char *const PATHS[] = {"type", "code", "details.error_code"};
    for (size_t i = 0; i < G_N_ELEMENTS(PATHS); i++) {
        const char *code = json_text_at(error, PATHS[i]);
        if (code && g_strv_contains(patterns.codes, code))
            return true;
    }
    g_autofree char *lower = g_ascii_strdown(message, -1);
    for (const char *const *phrase = patterns.phrases; *phrase; phrase++)
        if (strstr(lower, *phrase))
            return true;
    return false;
}

static Advice advise(const Reply *reply, const json_t *error, const char *message) {
    double code = json_number_value(json_at(error, "code"));
    int status = reply->http_status >= 300   ? reply->http_status
                 : code >= 400 && code < 600 ? (int)code
                                             : 0;
    if (status == 402 && reply->names_a_wait)
        return ADVICE_WAIT;
    if (shows(error, message, OF_THE_ACCOUNT))
        return ADVICE_STOP;
    if ((!status || status == 400 || status == 403) && shows(error, message, OF_THE_QUESTION))
        return ADVICE_SETTLED;
    if ((status == 400 || status == 422) && shows(error, message, OF_THE_SETTINGS))
        return ADVICE_STOP;
    return !status && shows(error, message, OF_THE_LOAD) ? ADVICE_WAIT : service_advice(status);
}

static const char *find_message(const json_t *json, Arena *arena) {
    static const char *const PATHS[] = {"error.message", "error",      "message",
                                        "detail",        "error.code", "error.type"};
    const char *message = NULL;
    for (size_t i = 0; !message && i < G_N_ELEMENTS(PATHS); i++)
        message = json_text_at(json, PATHS[i]);
    const char *upstream = json_text_at(json, "error.metadata.raw");
    message = message ? message : "no reason was given";
    return upstream ? arena_printf(arena, "%s (%s)", message, upstream) : message;
}

void answer_fail(ModelAnswer *answer, const Reply *reply, const json_t *json) {
    const json_t *error = json_at(json, "error");
    const char *message = find_message(json, answer->arena);
    if (reply->http_status < 300 && text_equal(json_text_at(error, "code"), "refusal")) {
        answer_end(answer, OUTCOME_REFUSED, "The model refused", message);
        return;
    }
    answer_end(answer, OUTCOME_FAILED,
               reply->http_status >= 300
                   ? arena_printf(answer->arena, "HTTP %d", reply->http_status)
                   : "The service reported an error",
               message);
    if (strstr(message, "anthropic-workspace-id"))
        answer->capture->reason =
            arena_printf(answer->arena,
                         "%s (Use a key of one workspace, or give the engine the extra setting "
                         "{\"anthropic-workspace-id\": \"ID\"})",
                         answer->capture->reason);
    answer->verdict.advice = advise(reply, error, message);
}
