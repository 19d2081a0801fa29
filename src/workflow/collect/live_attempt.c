#include "workflow/collect/live_attempt.h"

#include "base/text.h"
#include "sources/common/service.h"

enum { DEFAULT_TIMEOUT = 300, LIVE_REPLY_MAX = 8 * 1024 * 1024, FRAGMENT_KEPT = 64 * 1024 };

bool service_prepare(Service *service, const Engine *engine, const Panel *panel, Keys *keys,
                     Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    Check check = {problems, .arena = arena};
    const Adapter *adapter = adapter_named(engine->adapter);
    *service = (Service){engine, adapter, keys};
    if (!adapter)
        return check_report(&check, RULE_ENGINE_SETTINGS, NULL,
                            "There is no adapter %s.\n%sUse one of %s.", QUOTE(engine->adapter),
                            DID_YOU_MEAN(engine->adapter, text_list_from(ADAPTER_NAMES)),
                            arena_take(arena, text_list_join(text_list_from(ADAPTER_NAMES), ", ")));
    if (adapter->surfaces ? !g_strv_contains(adapter->surfaces, engine->surface)
                          : !surface_is_api(engine->surface))
        return check_report(
            &check, RULE_ENGINE_SETTINGS, NULL,
            "The adapter %s cannot collect %s.\nUse " NAME_FIELD_AS("surface", "%s") ".",
            adapter->name, QUOTE(engine->surface),
            adapter->surfaces
                ? arena_take(arena, text_list_join(text_list_from(adapter->surfaces), " or "))
                : "api/PROVIDER/CONFIGURATION, since an API is not the public page");
    adapter->check(engine, panel, &check);
    return !check.errors &&
           (!keys || keys_credential(keys, engine, adapter, &service->credential, problems));
}

const char *service_url(const Service *service, const Request *request, Arena *arena) {
    return arena_printf(arena, "%s%s",
                        stored_key_address(service->adapter, service->engine->base_url, arena),
                        request->path);
}

LiveAttempt *live_attempt_new(const Service *service, const Prompt *prompt) {
    Arena *arena = arena_new();
    LiveAttempt *live_attempt = ARENA_NEW(arena, LiveAttempt, 1);
    *live_attempt = (LiveAttempt){service,
                                  {service->engine, prompt, service->engine->surface},
                                  .arena = arena,
                                  .began = time_now(),
                                  .retry_after = -1};
    service->adapter->request(&live_attempt->exchange, &live_attempt->next, arena);
    return live_attempt;
}

void live_attempt_free(LiveAttempt *live_attempt) {
    if (live_attempt)
        arena_free(live_attempt->arena);
}

void live_attempt_send(LiveAttempt *live_attempt, HttpPool *pool, void *tag) {
    const Service *service = live_attempt->service;
    g_autoptr(Arena) arena = arena_new();
    HttpRequest request = {
        service_url(service, &live_attempt->next, arena), .body = live_attempt->next.body,
        .timeout = service->engine->timeout ? service->engine->timeout : DEFAULT_TIMEOUT,
        .bytes_max = LIVE_REPLY_MAX};
    if (service->credential.query)
        request.url = arena_printf(arena, "%s%c%s", request.url,
                                   strchr(request.url, '?') ? '&' : '?', service->credential.query);
    if (service->credential.header)
        *LIST_ADD(arena, request.headers) = service->credential.header;
    if (request.body)
        *LIST_ADD(arena, request.headers) = "Content-Type: application/json";
    FOR_EACH (header, live_attempt->next.headers)
        *LIST_ADD(arena, request.headers) = *header;
    http_start(pool, &request, tag);
}

static void keep_evidence(LiveAttempt *live_attempt, const char *bytes, size_t length) {
    const char *start = bytes + strspn(bytes, " \t\r\n");
    const char *ending = *start == '{' && !live_attempt->fault ? "json" : "txt";
    *LIST_ADD(live_attempt->arena, live_attempt->filing.evidence) =
        evidence_of(bytes, length, ending, live_attempt->arena);
}

bool live_attempt_receive(LiveAttempt *live_attempt, HttpReply *reply) {
    const Adapter *adapter = live_attempt->service->adapter;
    const char *should_retry = g_hash_table_lookup(reply->headers, "x-should-retry");
    live_attempt->end = reply->end;
    live_attempt->fault = arena_strdup(live_attempt->arena, reply->fault);
    live_attempt->retry_after = http_retry_after(reply, time_now());
    live_attempt->should_retry =
        should_retry ? MAYBE_FROM(text_equal(should_retry, "true")) : MAYBE_UNKNOWN;
    keys_scrub(live_attempt->service->keys, reply->body, reply->status >= 300);
    if (adapter->scrub)
        adapter->scrub(reply->body);
    size_t length = reply->fault ? MIN(reply->body->len, FRAGMENT_KEPT) : reply->body->len;
    const char *bytes = arena_strndup(live_attempt->arena, reply->body->str, length);
    if (length)
        keep_evidence(live_attempt, bytes, length);
    *LIST_ADD(live_attempt->arena, live_attempt->exchange.replies) =
        (Reply){reply->fault ? "" : bytes,        reply->fault ? 0 : length,
                live_attempt->exchange.prompt,    live_attempt->exchange.surface,
                reply->fault ? 0 : reply->status, live_attempt->retry_after >= 0};
    return !reply->fault &&
           adapter->request(&live_attempt->exchange, &live_attempt->next, live_attempt->arena);
}

/* What was sent, so that even an attempt with no reply has its evidence. */
static void keep_log(LiveAttempt *live_attempt) {
    const Service *service = live_attempt->service;
    Exchange opening = {service->engine, live_attempt->exchange.prompt,
                        live_attempt->exchange.surface};
    Request first = {0};
    service->adapter->request(&opening, &first, live_attempt->arena);
    g_autoptr(GString) log = g_string_new("");
    JsonWriter json = json_writer(log, JSON_INDENTED);
    json_open_object(&json, NULL);
    json_put_text(&json, "attemptedAt", TIME_TEXT(live_attempt->began));
    json_put_text(&json, "url", service_url(service, &first, live_attempt->arena));
    json_put_raw(&json, "body", first.body ? first.body : "null");
    json_open_list(&json, "statuses");
    FOR_EACH (reply, live_attempt->exchange.replies)
        json_put_int(&json, NULL, reply->http_status);
    json_close_list(&json);
    json_put_text(&json, "transferFault", live_attempt->fault);
    json_close_object(&json);
    keys_scrub(service->keys, log, false);
    *LIST_ADD(live_attempt->arena, live_attempt->filing.evidence) = evidence_of(
        arena_strdup(live_attempt->arena, log->str), log->len, "json", live_attempt->arena);
}

static void fail(LiveAttempt *live_attempt, const char *reason, Advice advice) {
    live_attempt->filing.capture = capture_blank();
    live_attempt->filing.capture.reason = reason;
    live_attempt->verdict.advice = advice;
}

static void complete(LiveAttempt *live_attempt) {
    Capture *capture = &live_attempt->filing.capture;
    capture->prompt_id = live_attempt->exchange.prompt->id;
    capture->observed_at = moment_from(live_attempt->began, live_attempt->arena);
    capture->source.adapter = live_attempt->service->adapter->name;
    capture->conditions.surface = live_attempt->exchange.surface;
    if (surface_is_api(live_attempt->exchange.surface))
        capture->conditions.context = CONTEXT_API_STATELESS;
}

static void weigh_signals(LiveAttempt *live_attempt) {
    Advice *advice = &live_attempt->verdict.advice;
    int status =
        live_attempt->exchange.replies.items[live_attempt->exchange.replies.count - 1].http_status;
    if (outcome_status(live_attempt->filing.capture.outcome) == STATUS_VALID)
        *advice = ADVICE_SETTLED;
    else if (status >= 300 && status < 400)
        fail(live_attempt,
             arena_printf(
                 live_attempt->arena,
                 "HTTP %d: a redirect, which is never followed. Check the engine's base URL",
                 status),
             ADVICE_STOP);
    else if (live_attempt->fault && live_attempt->end == HTTP_BROKEN)
        *advice = ADVICE_RETRY;
    else if (*advice != ADVICE_STOP && live_attempt->should_retry != MAYBE_UNKNOWN)
        *advice =
            live_attempt->should_retry == MAYBE_NO ? ADVICE_SETTLED : MAX(*advice, ADVICE_RETRY);
}

void live_attempt_conclude(LiveAttempt *live_attempt, const Panel *panel) {
    Capture *capture = &live_attempt->filing.capture;
    *capture = capture_blank();
    if (live_attempt->exchange.replies.items[0].http_status)
        live_attempt->verdict = live_attempt->service->adapter->read(&live_attempt->exchange,
                                                                     capture, live_attempt->arena);
    else
        fail(live_attempt, live_attempt->fault,
             live_attempt->end == HTTP_UNTRUSTED ? ADVICE_STOP : ADVICE_SETTLED);
    weigh_signals(live_attempt);
    complete(live_attempt);
    const char *flaw = filing_find_flaw(capture, panel, live_attempt->arena);
    if (flaw) {
        fail(live_attempt,
             arena_printf(live_attempt->arena, "The reply cannot be recorded: %s", flaw),
             ADVICE_SETTLED);
        complete(live_attempt);
    }
    if (outcome_status(capture->outcome) != STATUS_VALID)
        keep_log(live_attempt);
}

/* Some services turn down a bad key with a plain 400, which by itself looks like a question that
 * they will not take. */
void live_attempt_place_blame(LiveAttempt *live_attempt, bool others_work) {
    Capture *capture = &live_attempt->filing.capture;
    ReplyVerdict verdict = live_attempt->verdict;
    int status =
        live_attempt->exchange.replies.items[live_attempt->exchange.replies.count - 1].http_status;
    bool is_billed = live_attempt->end == HTTP_TOO_LARGE || verdict.usage.output_tokens > 0;
    bool is_turned_down = verdict.advice == ADVICE_SETTLED && status &&
                          (status < 300 || service_advice(status) == ADVICE_SETTLED);
    if (capture->outcome == OUTCOME_FAILED && (is_billed || (is_turned_down && others_work)))
        *LIST_ADD(live_attempt->arena, capture->limitations) = FAILED_FOR_THE_QUESTION;
}
