#include "web/http/routes.h"

#include "base/text.h"
#include "web/http/caller.h"
#include "web/jobs/waiting.h"

extern const Route ROUTE_HOME;
extern const Route ROUTE_CLIENT;
extern const Route ROUTE_START;
extern const Route ROUTE_PREVIEW;
extern const Route ROUTE_IMPORT;
extern const Route ROUTE_NEXT_CYCLE;
extern const Route ROUTE_DIGESTS;
extern const Route ROUTE_AGENCY;
extern const Route ROUTE_PEOPLE;
extern const Route ROUTE_TOKENS;
extern const Route ROUTE_SIGN_IN;
extern const Route ROUTE_SIGN_OUT;
extern const Route ROUTE_ASSETS;
extern const Route ROUTE_JOB;
extern const Route ROUTE_LANGUAGE;
extern const Route ROUTE_BRIEF;
extern const Route ROUTE_STEPS;
extern const Route ROUTE_QUESTIONS;
extern const Route ROUTE_QUESTION;
extern const Route ROUTE_RIVALS;
extern const Route ROUTE_RIVAL;
extern const Route ROUTE_REASONS;
extern const Route ROUTE_CLAIMS;
extern const Route ROUTE_CLAIM;
extern const Route ROUTE_SOURCES;
extern const Route ROUTE_SITE;
extern const Route ROUTE_PAGE;
extern const Route ROUTE_OWN_SITE;
extern const Route ROUTE_SAVED_COPY;
extern const Route ROUTE_TRAFFIC;
extern const Route ROUTE_OVERVIEW;
extern const Route ROUTE_COLLECTING;
extern const Route ROUTE_ENGINES;
extern const Route ROUTE_JUDGE;
extern const Route ROUTE_CAPTURE;
extern const Route ROUTE_UPLOAD;
extern const Route ROUTE_VOIDED;
extern const Route ROUTE_EVIDENCE;
extern const Route ROUTE_REVIEW;
extern const Route ROUTE_ANSWER;
extern const Route ROUTE_FACT;
extern const Route ROUTE_ANSWERS;
extern const Route ROUTE_REPORT;
extern const Route ROUTE_COMPARISON;
extern const Route ROUTE_TREND;
extern const Route ROUTE_ACTIONS;
extern const Route ROUTE_SETTINGS;
extern const Route ROUTE_HANDOVER;
extern const Route ROUTE_DOWNLOAD;
extern const Route ROUTE_PRINT;
extern const Route ROUTE_OPERATION;

const Route *const TOP_ROUTES[] = {
    &ROUTE_HOME,    &ROUTE_CLIENT,  &ROUTE_START,    &ROUTE_PREVIEW, &ROUTE_IMPORT,
    &ROUTE_DIGESTS, &ROUTE_AGENCY,  &ROUTE_ASSETS,   &ROUTE_JOB,     &ROUTE_LANGUAGE,
    &ROUTE_PEOPLE,  &ROUTE_SIGN_IN, &ROUTE_SIGN_OUT, &ROUTE_TOKENS,  NULL,
};

const Route *const RUN_ROUTES[] = {
    &ROUTE_BRIEF,      &ROUTE_OVERVIEW, &ROUTE_COLLECTING,
    &ROUTE_CAPTURE,    &ROUTE_REVIEW,   &ROUTE_ANSWER,
    &ROUTE_FACT,       &ROUTE_ANSWERS,  &ROUTE_REPORT,
    &ROUTE_COMPARISON, &ROUTE_TREND,    &ROUTE_ACTIONS,
    &ROUTE_HANDOVER,   &ROUTE_DOWNLOAD, &ROUTE_PRINT,
    &ROUTE_ENGINES,    &ROUTE_JUDGE,    &ROUTE_EVIDENCE,
    &ROUTE_OPERATION,  &ROUTE_SETTINGS, &ROUTE_QUESTIONS,
    &ROUTE_QUESTION,   &ROUTE_RIVALS,   &ROUTE_RIVAL,
    &ROUTE_REASONS,    &ROUTE_CLAIMS,   &ROUTE_CLAIM,
    &ROUTE_SOURCES,    &ROUTE_SITE,     &ROUTE_PAGE,
    &ROUTE_NEXT_CYCLE, &ROUTE_IMPORT,   &ROUTE_UPLOAD,
    &ROUTE_VOIDED,     &ROUTE_STEPS,    &ROUTE_OWN_SITE,
    &ROUTE_SAVED_COPY, &ROUTE_TRAFFIC,  NULL,
};

/* Takes the first word off the path. */
static const char *next_word(const char **path, Arena *arena) {
    size_t length = strcspn(*path, "/");
    const char *word = arena_strndup(arena, *path, length);
    *path += length + ((*path)[length] == '/');
    return word;
}

static const Route *find_route(const Route *const *routes, const char *word, const char *rest) {
    for (; *routes; routes++)
        if (text_equal((*routes)->path, word) && (!*rest || (*routes)->takes_rest))
            return *routes;
    return NULL;
}

static void call_route(WebRequest *request) {
    const Route *route = request->route;
    if (request->is_post ? !route->post : !route->get) {
        request_add_header(request, "Allow", route->post ? "POST" : "GET, HEAD");
        request_send(request, 405, "text/plain", "", 0);
    } else if (route->is_instant) {
        (request->is_post ? route->post : route->get)(request);
    } else {
        waiting_serve(request);
    }
}

/* A page can take minutes. Whoever lost access meanwhile does not get it. */
static void call_while_allowed(WebRequest *request) {
    const char *stamp = caller_stamp(request);
    Role role = request->role;
    Fields cookies = request->cookies;
    call_route(request);
    if (!request->team || request->route->is_public)
        return;
    request->cookies = cookies;
    caller_identify(request);
    if (request->role != role || !text_equal(stamp, caller_stamp(request)))
        caller_refuse(request);
}

static void find_place(WebRequest *request, const char *path) {
    const char *word = next_word(&path, request->arena);
    if (text_equal(word, "run")) {
        request->handle = workspace_find(request->workspace, next_word(&path, request->arena));
        word = request->handle ? next_word(&path, request->arena) : word;
    }
    request->route = find_route(request->handle ? RUN_ROUTES : TOP_ROUTES, word, path);
    request->rest = path;
}

/* Only those who are signed in may make the workspace look for a run. To them, another client's
 * address is like one that leads nowhere. */
static void find_place_for_caller(WebRequest *request, const char *path) {
    if (!caller_identify(request) && !g_str_has_prefix(path, ROUTE_ASSETS.path))
        return;
    if (request->role != ROLE_NONE || !g_str_has_prefix(path, "run/"))
        find_place(request, path);
    if (!request->handle || !request->caller)
        return;
    request->role = caller_role_at(request, request->handle->dir);
    if (request->role == ROLE_NONE) {
        request->handle = NULL;
        request->route = NULL;
        caller_identify(request);
    }
}

void routes_serve(WebRequest *request, const char *path) {
    find_place_for_caller(request, path + (*path == '/'));
    const Route *route = request->route;
    if (route && request_may_open(request, route))
        call_while_allowed(request);
    else if (route == &ROUTE_OVERVIEW && !request->is_post)
        request_redirect(request, request_address(request, "%s", ROUTE_BRIEF.path), NULL);
    else if (route || request->role == ROLE_NONE)
        caller_refuse(request);
    request_ensure_response(request);
}
