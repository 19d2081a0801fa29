/* What the adapters of model APIs share. Each describes its service as a ModelApi, from which
 * MODEL_ADAPTER makes the Adapter. */
#pragma once

#include "sources/llm/answer.h"

/* For one answer, where the service takes a limit, or demands one. */
enum { MODEL_SEARCHES_MAX = 5, MODEL_OUTPUT_TOKENS_MAX = 16000 };

typedef struct {
    const char *name;
    const char *path;
    const char *header;       /* a further one, or NULL */
    const char *extra_header; /* a member of `extra` that is sent as a header, or NULL */
    bool has_default_model;
    bool assumes_us;    /* where a search is given no country */
    bool is_any_server; /* not one service: its ids may repeat, and others use its form */
    /* The members of the first request, before the engine's `extra`. The caller frees them. */
    json_t *(*members)(const Engine *engine, const Prompt *prompt);
    /* Turns those members into the next request's. False when the exchange is over. May be NULL. */
    bool (*resume)(const Exchange *exchange, json_t *members);
    /* Whether `read` can make sense of the JSON, which may be NULL. */
    bool (*has_form)(const json_t *reply);
    void (*read)(ModelAnswer *answer, const json_t *reply);
} ModelApi;

/* For `members`. Each gives a new value, or NULL when there is nothing to send. */
json_t *model_api_text(const char *text);
json_t *model_api_messages(const Prompt *prompt);
/* The country, city and region, with this `type` unless that is NULL. */
json_t *model_api_location(const Engine *engine, const Prompt *prompt, const char *type);

void model_api_check(const ModelApi *api, const Engine *engine, const Panel *panel, Check *check);
bool model_api_request(const ModelApi *api, const Exchange *exchange, Request *request,
                       Arena *arena);
/* What the first request really holds, in `arena`. */
typedef struct {
    Locale locale;
    const char *model;
    const char *city;
    bool has_tools;
} Sent;
Sent model_api_sent(const ModelApi *api, const Engine *engine, const Prompt *prompt, Arena *arena);

ReplyVerdict model_api_read(const ModelApi *api, const Exchange *exchange, Capture *capture,
                            Arena *arena);
bool model_api_admits(const ModelApi *api, const Reply *reply, Check *check);

/* Defines the Adapter `symbol`. The further arguments are its other members. */
#define MODEL_ADAPTER(symbol, api, ...)                                                      \
    static void check_api(const Engine *engine, const Panel *panel, Check *check) {          \
        model_api_check(&(api), engine, panel, check);                                       \
    }                                                                                        \
    static bool request_api(const Exchange *exchange, Request *request, Arena *arena) {      \
        return model_api_request(&(api), exchange, request, arena);                          \
    }                                                                                        \
    static ReplyVerdict read_api(const Exchange *exchange, Capture *capture, Arena *arena) { \
        return model_api_read(&(api), exchange, capture, arena);                             \
    }                                                                                        \
    static bool admits_api(const Reply *reply, Check *check) {                               \
        return model_api_admits(&(api), reply, check);                                       \
    }                                                                                        \
    const Adapter symbol = {__VA_ARGS__, .check = check_api, .request = request_api,         \
                            .read = read_api, .admits = admits_api}

/* Those that can judge. */
extern const ModelApi API_OPENAI, API_ANTHROPIC, API_CHAT;
extern const Adapter ADAPTER_OPENAI, ADAPTER_ANTHROPIC, ADAPTER_PERPLEXITY, ADAPTER_XAI,
    ADAPTER_OPENROUTER, ADAPTER_CHAT;
