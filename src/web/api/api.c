#include "web/api/api.h"

#include "base/json/tree.h"
#include "base/os/digest.h"
#include "base/os/random_secret.h"
#include "base/text.h"
#include "ops/table.h"
#include "web/api/call_job.h"
#include "web/api/openapi.h"
#include "web/api/reply.h"
#include "web/http/attempts.h"
#include "web/parts/download.h"

#define BEARER "Bearer "
#define JOBS "jobs/"

enum { WAIT_SECONDS = 30, WAIT_SECONDS_MAX = 600, JOB_ID_BYTES = 16 };

struct Api {
    const Guard *guard;
    Jobs *jobs; /* apart from the pages', so that no program can crowd them out */
    Attempts *attempts;
};

/* It lives in its request's arena. */
struct ApiRequest {
    Api *api;
    struct MHD_Connection *connection;
    WebRequest *request;
    const char *name; /* the path after API_BASE */
    const char *token;
    GString *body;
};

Api *api_new(const Guard *guard, unsigned threads) {
    Api *api = g_new(Api, 1);
    *api = (Api){guard, jobs_new(threads), attempts_new()};
    return api;
}

void api_close(Api *api) {
    jobs_close(api->jobs);
}

void api_free(Api *api) {
    jobs_free(api->jobs);
    attempts_free(api->attempts);
    g_free(api);
}

/* "" where there is none. */
static const char *header(const ApiRequest *asked, const char *name) {
    const char *value = MHD_lookup_connection_value(asked->connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}

static bool refuse(const ApiRequest *asked, unsigned status) {
    reply_refuse(asked->request, status);
    return false;
}

static bool admits_host(const ApiRequest *asked) {
    if (guard_own_origin(asked->api->guard, asked->connection, asked->request))
        return true;
    problems_add(asked->request->problems, RULE_NOT_ALLOWED, NOWHERE,
                 "This is not the workbench's address.\nUse its own, and let any proxy pass the "
                 "Host header on.");
    return refuse(asked, 403);
}

static bool admits_method(const ApiRequest *asked, const char *method) {
    bool reads = text_equal(asked->name, OPENAPI_NAME) ||
                 (g_str_has_prefix(asked->name, JOBS) && !g_str_has_suffix(asked->name, "/stop"));
    const char *wanted = reads ? "GET" : "POST";
    if (text_equal(method, wanted) || (reads && text_equal(method, "HEAD")))
        return true;
    problems_add(asked->request->problems, RULE_USAGE, NOWHERE,
                 "This address takes another method.\nUse %s.", wanted);
    request_add_header(asked->request, "Allow", wanted);
    return refuse(asked, 405);
}

/* A token that works is never counted or turned away, so nobody can lock it out. */
static bool admits_token(ApiRequest *asked) {
    WebRequest *request = asked->request;
    const char *given = header(asked, "Authorization");
    if (g_ascii_strncasecmp(given, BEARER, strlen(BEARER)) == 0)
        asked->token = g_strstrip(arena_strdup(request->arena, given + strlen(BEARER)));
    if (reply_identify(request, asked->token))
        return true;
    if (!asked->token || attempts_take(asked->api->attempts, request->peer, time_now())) {
        reply_refuse_token(request);
        return false;
    }
    problems_add(request->problems, RULE_NOT_ALLOWED, NOWHERE,
                 "Too many wrong tokens have come from this address.\nSend one that works.");
    request_add_header(request, "Retry-After",
                       arena_printf(request->arena, "%d", ATTEMPTS_WINDOW_MINUTES * 60));
    return refuse(asked, 429);
}

/* The library cannot answer in the middle of a body, so the length has to be known first. */
static bool admits_body(const ApiRequest *asked) {
    bool is_chunked = *header(asked, "Transfer-Encoding");
    if (!is_chunked &&
        g_ascii_strtoull(header(asked, "Content-Length"), NULL, 10) <= FORM_BYTES_MAX)
        return true;
    problems_add(asked->request->problems, RULE_LIMIT, NOWHERE,
                 "A body must state its length, which is at most 64 MiB.\nSend less, with the "
                 "header Content-Length.");
    return refuse(asked, is_chunked ? 411 : 413);
}

ApiRequest *api_admit(Api *api, struct MHD_Connection *connection, const char *method,
                      const char *path, WebRequest *request) {
    language_use(LANGUAGE_ENGLISH);
    ApiRequest *asked = ARENA_NEW(request->arena, ApiRequest, 1);
    const char *name = path + (g_str_has_prefix(path, API_BASE) ? strlen(API_BASE) : 0);
    *asked = (ApiRequest){api, connection, request, arena_strdup(request->arena, name)};
    if (!admits_host(asked) || !admits_method(asked, method))
        return NULL;
    if (text_equal(name, OPENAPI_NAME)) {
        request_send_json(request, openapi_document());
        return NULL;
    }
    if (!admits_token(asked) || !admits_body(asked))
        return NULL;
    asked->body = g_string_new("");
    return asked;
}

void api_add_body(ApiRequest *asked, const char *bytes, size_t length) {
    g_string_append_len(asked->body, bytes, (gssize)length);
}

void api_request_free(ApiRequest *asked) {
    if (asked)
        g_string_free(asked->body, TRUE);
}

/* A job is kept under its maker's token, so that no other finds it. */
static const char *kept_name(const ApiRequest *asked, const char *id) {
    return arena_printf(asked->request->arena, "%s %s", digest_of_text(asked->token).hex, id);
}

static void send_state(WebRequest *request, ServerJob *job, const char *id, unsigned status) {
    JobState state = server_job_state(job);
    const char *address = arena_printf(request->arena, API_BASE JOBS "%s", id);
    JsonWriter json = reply_open(request);
    json_open_object(&json, "job");
    json_put_text(&json, "id", id);
    json_put_text(&json, "operation", call_job_operation(job)->name);
    json_put_bool(&json, "ended", state.ended);
    /* A task may be the reading of a file, and then it is that file's path. */
    json_put_text(&json, "task",
                  *state.task ? arena_take(request->arena, g_path_get_basename(state.task)) : NULL);
    json_put_int(&json, "done", (int64_t)state.done);
    json_put_count(&json, "total", (int64_t)state.total);
    json_put_text(&json, "result", arena_printf(request->arena, "%s/result", address));
    json_close_object(&json);
    if (status == 202)
        request_add_header(request, "Location", address);
    reply_close(request, &json, NULL, status);
}

/* RFC 7240. Negative for a caller who wants a job however quick the work is. */
static Micros patience_of(const ApiRequest *asked) {
    const char *prefer = header(asked, "Prefer"), *wait = strstr(prefer, "wait=");
    if (wait)
        return (Micros)MIN(g_ascii_strtoull(wait + strlen("wait="), NULL, 10), WAIT_SECONDS_MAX) *
               MICROS_A_SECOND;
    return strstr(prefer, "respond-async") ? -1 : WAIT_SECONDS * MICROS_A_SECOND;
}

/* False while the job goes on. Whoever lost access meanwhile gets neither result nor job. */
static bool respond_in_time(const ApiRequest *asked, ServerJob *job, Micros patience) {
    bool has_ended = patience >= 0 && server_job_wait(job, patience);
    if (!reply_identify(asked->request, asked->token))
        reply_refuse_token(asked->request);
    else if (has_ended)
        call_job_respond(job, asked->request);
    return asked->request->status != 0;
}

static void serve_job(const ApiRequest *asked, const char *rest) {
    WebRequest *request = asked->request;
    const char *id = arena_strndup(request->arena, rest, strcspn(rest, "/")),
               *verb = rest + strlen(id);
    g_autoptr(ServerJob) job = jobs_find(asked->api->jobs, kept_name(asked, id));
    if (job && text_equal(verb, "/result")) {
        Micros patience = patience_of(asked);
        if (!respond_in_time(asked, job, MAX(patience, 0)))
            send_state(request, job, id, 202);
    } else if (job && (!*verb || text_equal(verb, "/stop"))) {
        if (*verb)
            server_job_stop(job);
        send_state(request, job, id, 200);
    } else {
        problems_add(
            request->problems, RULE_RECORD_UNKNOWN, NOWHERE,
            "This token has no such job, or it is no longer kept.\nCall the operation again.");
    }
}

static const Operation *find_operation(const ApiRequest *asked) {
    const Operation *operation = operation_named(asked->name);
    Problems *problems = asked->request->problems;
    if (!operation)
        problems_add(problems, RULE_RECORD_UNKNOWN, NOWHERE, "There is no operation %s.\nSee %s.",
                     QUOTE(asked->name), API_BASE OPENAPI_NAME);
    else if (!operation_is_open_to_tokens(operation))
        problems_add(
            problems, RULE_NOT_ALLOWED, NOWHERE,
            "%s takes a person, and no token may do it.\nDo it in the workbench or in a terminal.",
            QUOTE(operation->title));
    return problems_errors(problems) ? NULL : operation;
}

static json_t *read_input(const ApiRequest *asked) {
    size_t line = 0;
    const GString *body = asked->body;
    g_autoptr(json_t) input =
        body->len ? json_tree_parse(body->str, body->len, &line) : json_object();
    if (json_is_object(input))
        return g_steal_pointer(&input);
    problems_add(asked->request->problems, RULE_JSON_SYNTAX, (Place){.line = input ? 0 : line},
                 "The body is not a JSON object, or has too many values.\nSend the fields as the "
                 "members of one object.");
    refuse(asked, 400);
    return NULL;
}

static void serve_call(const ApiRequest *asked) {
    WebRequest *request = asked->request;
    const Operation *operation = find_operation(asked);
    const char *id =
        operation ? random_secret(JOB_ID_BYTES, request->arena, request->problems) : NULL;
    json_t *input = id ? read_input(asked) : NULL;
    if (!input)
        return;
    bool wants_file = download_suits(operation) &&
                      text_equal(header(asked, "Accept"), "application/octet-stream");
    Jobs *jobs = asked->api->jobs;
    g_autoptr(ServerJob) job =
        call_job_start(jobs, request, (CallOrder){operation, asked->token, input, wants_file});
    if (!job || respond_in_time(asked, job, patience_of(asked)))
        return;
    G_STATIC_ASSERT(JOBS_UNDER_WAY_MAX + JOBS_KEPT_ENDED_MAX < JOBS_KEPT_MAX);
    jobs_keep(jobs, kept_name(asked, id), job);
    send_state(request, job, id, 202);
}

void api_serve(ApiRequest *asked) {
    if (g_str_has_prefix(asked->name, JOBS))
        serve_job(asked, asked->name + strlen(JOBS));
    else
        serve_call(asked);
    if (!asked->request->status)
        refuse(asked, 0);
}
