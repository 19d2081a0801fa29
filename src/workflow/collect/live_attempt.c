#include "workflow/collect/live_attempt.h"

#include "base/text.h"

enum { DEFAULT_TIMEOUT = 300, LIVE_REPLY_MAX = 8 * 1024 * 1024, FRAGMENT_KEPT = 64 * 1024 };

bool service_prepare(Service *service, const Engine *engine, const Panel *panel, Keys *keys,
                     Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    Check check = {problems, .arena = arena};
    const Adapter *adapter = adapter_named(engine->adapter);
    *service = (Service){engine, adapter, keys};
    if (!adapter)
        return check_report(&check, RULE_ENGINE_SETTINGS, NULL,
                            "There is no adapter %s.\n%s`geoloop engine add --help` lists them.",
                            QUOTE(engine->adapter),
                            DID_YOU_MEAN(engine->adapter, text_list_from(ADAPTER_NAMES)));
    if (adapter->surfaces ? !g_strv_contains(adapter->surfaces, engine->surface)
                          : !surface_is_api(engine->surface))
        return check_report(
            &check, RULE_ENGINE_SETTINGS, NULL,
            "The adapter %s cannot collect %s.\nUse --surface %s.", adapter->name,
            QUOTE(engine->surface),
            adapter->surfaces
                ? arena_take(arena, text_list_join(text_list_from(adapter->surfaces), " or "))
                : "api/PROVIDER/CONFIGURATION, since an API is not the public page");
    adapter->check(engine, panel, &check);
    return !check.errors &&
           (!keys || keys_credential(keys, engine, adapter, &service->credential, problems));
}

const char *service_url(const Service *service, const Request *request, Arena *arena) {
    const char *base =
        service->engine->base_url ? service->engine->base_url : service->adapter->base_url;
    return arena_printf(arena, "%.*s%s", (int)strlen(base) - g_str_has_suffix(base, "/"), base,
                        request->path);
}

Asking *asking_new(const Service *service, const Prompt *prompt) {
    Arena *arena = arena_new();
    Asking *asking = ARENA_NEW(arena, Asking, 1);
    *asking = (Asking){service,
                       {service->engine, prompt, service->engine->surface},
                       .arena = arena,
                       .began = time_now(),
                       .retry_after = -1};
    service->adapter->request(&asking->exchange, &asking->next, arena);
    return asking;
}

void asking_free(Asking *asking) {
    if (asking)
        arena_free(asking->arena);
}

void asking_send(Asking *asking, HttpPool *pool, void *tag) {
    const Service *service = asking->service;
    g_autoptr(Arena) arena = arena_new();
    HttpRequest request = {service_url(service, &asking->next, arena), .body = asking->next.body,
                           .timeout = service->engine->timeout ? service->engine->timeout
                                                               : DEFAULT_TIMEOUT,
                           .bytes_max = LIVE_REPLY_MAX};
    if (service->credential.query)
        request.url = arena_printf(arena, "%s%c%s", request.url,
                                   strchr(request.url, '?') ? '&' : '?', service->credential.query);
    if (service->credential.header)
        *LIST_ADD(arena, request.headers) = service->credential.header;
    if (request.body)
        *LIST_ADD(arena, request.headers) = "Content-Type: application/json";
    FOR_EACH (header, asking->next.headers)
        *LIST_ADD(arena, request.headers) = *header;
    http_start(pool, &request, tag);
}

static void keep_evidence(Asking *asking, const char *bytes, size_t length) {
    const char *start = bytes + strspn(bytes, " \t\r\n");
    const char *ending = *start == '{' && !asking->fault ? "json" : "txt";
    *LIST_ADD(asking->arena, asking->filing.evidence) =
        evidence_of(bytes, length, ending, asking->arena);
}

bool asking_receive(Asking *asking, HttpReply *reply) {
    const Adapter *adapter = asking->service->adapter;
    const char *should_retry = g_hash_table_lookup(reply->headers, "x-should-retry");
    asking->end = reply->end;
    asking->fault = arena_strdup(asking->arena, reply->fault);
    asking->retry_after = http_retry_after(reply, time_now());
    asking->should_retry =
        should_retry ? MAYBE_FROM(text_equal(should_retry, "true")) : MAYBE_UNKNOWN;
    keys_scrub(asking->service->keys, reply->body, reply->status >= 300);
    if (adapter->scrub)
        adapter->scrub(reply->body);
    size_t length = reply->fault ? MIN(reply->body->len, FRAGMENT_KEPT) : reply->body->len;
    const char *bytes = arena_strndup(asking->arena, reply->body->str, length);
    if (length)
        keep_evidence(asking, bytes, length);
    *LIST_ADD(asking->arena, asking->exchange.replies) = (Reply){
        reply->fault ? "" : bytes, reply->fault ? 0 : length,        asking->exchange.prompt,
        asking->exchange.surface,  reply->fault ? 0 : reply->status, asking->retry_after >= 0};
    return !reply->fault && adapter->request(&asking->exchange, &asking->next, asking->arena);
}

/* What was sent, so that even an attempt with no reply has its evidence. */
static void keep_log(Asking *asking) {
    const Service *service = asking->service;
    Exchange opening = {service->engine, asking->exchange.prompt, asking->exchange.surface};
    Request first = {0};
    service->adapter->request(&opening, &first, asking->arena);
    g_autoptr(GString) log = g_string_new("");
    JsonWriter json = json_writer(log, JSON_INDENTED);
    json_open_object(&json, NULL);
    json_put_text(&json, "attemptedAt", TIME_TEXT(asking->began));
    json_put_text(&json, "url", service_url(service, &first, asking->arena));
    json_put_raw(&json, "body", first.body ? first.body : "null");
    json_open_list(&json, "statuses");
    FOR_EACH (reply, asking->exchange.replies)
        json_put_int(&json, NULL, reply->http_status);
    json_close_list(&json);
    json_put_text(&json, "transferFault", asking->fault);
    json_close_object(&json);
    keys_scrub(service->keys, log, false);
    *LIST_ADD(asking->arena, asking->filing.evidence) =
        evidence_of(arena_strdup(asking->arena, log->str), log->len, "json", asking->arena);
}

static void fail(Asking *asking, const char *reason, Advice advice) {
    asking->filing.capture = capture_blank();
    asking->filing.capture.reason = reason;
    asking->reading.advice = advice;
}

static void complete(Asking *asking) {
    Capture *capture = &asking->filing.capture;
    capture->prompt_id = asking->exchange.prompt->id;
    capture->observed_at = moment_from(asking->began, asking->arena);
    capture->source.adapter = asking->service->adapter->name;
    capture->conditions.surface = asking->exchange.surface;
    if (surface_is_api(asking->exchange.surface))
        capture->conditions.context = CONTEXT_API_STATELESS;
}

static void weigh_signals(Asking *asking) {
    Advice *advice = &asking->reading.advice;
    int status = asking->exchange.replies.items[asking->exchange.replies.count - 1].http_status;
    if (outcome_status(asking->filing.capture.outcome) == STATUS_VALID)
        *advice = ADVICE_SETTLED;
    else if (status >= 300 && status < 400)
        fail(asking,
             arena_printf(
                 asking->arena,
                 "HTTP %d: a redirect, which is never followed. Check the engine's base URL",
                 status),
             ADVICE_STOP);
    else if (asking->fault && asking->end == HTTP_BROKEN)
        *advice = ADVICE_RETRY;
    else if (*advice != ADVICE_STOP && asking->should_retry != MAYBE_UNKNOWN)
        *advice = asking->should_retry == MAYBE_NO ? ADVICE_SETTLED : MAX(*advice, ADVICE_RETRY);
}

void asking_conclude(Asking *asking, const Panel *panel) {
    Capture *capture = &asking->filing.capture;
    *capture = capture_blank();
    if (asking->exchange.replies.items[0].http_status)
        asking->reading = asking->service->adapter->read(&asking->exchange, capture, asking->arena);
    else
        fail(asking, asking->fault, asking->end == HTTP_UNTRUSTED ? ADVICE_STOP : ADVICE_SETTLED);
    weigh_signals(asking);
    complete(asking);
    const char *flaw = filing_find_flaw(capture, panel, asking->arena);
    if (flaw) {
        fail(asking, arena_printf(asking->arena, "The reply cannot be recorded: %s", flaw),
             ADVICE_SETTLED);
        complete(asking);
    }
    if (outcome_status(capture->outcome) != STATUS_VALID)
        keep_log(asking);
}
