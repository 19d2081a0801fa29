#include "web/http/routes.h"

#include "base/text.h"
#include "web/jobs/waiting.h"

extern const Route ROUTE_HOME;
extern const Route ROUTE_START;
extern const Route ROUTE_ASSETS;
extern const Route ROUTE_JOB;
extern const Route ROUTE_OVERVIEW;
extern const Route ROUTE_COLLECTING;
extern const Route ROUTE_CAPTURE;
extern const Route ROUTE_EVIDENCE;
extern const Route ROUTE_REVIEW;
extern const Route ROUTE_ANSWER;
extern const Route ROUTE_FACT;
extern const Route ROUTE_ANSWERS;
extern const Route ROUTE_REPORT;
extern const Route ROUTE_COMPARISON;
extern const Route ROUTE_TREND;
extern const Route ROUTE_ACTIONS;
extern const Route ROUTE_OPERATION;

const Route *const TOP_ROUTES[] = {
    &ROUTE_HOME, &ROUTE_START, &ROUTE_ASSETS, &ROUTE_JOB, NULL,
};

const Route *const RUN_ROUTES[] = {
    &ROUTE_OVERVIEW,   &ROUTE_COLLECTING,
    &ROUTE_CAPTURE,    &ROUTE_REVIEW,
    &ROUTE_ANSWER,     &ROUTE_FACT,
    &ROUTE_ANSWERS,    &ROUTE_REPORT,
    &ROUTE_COMPARISON, &ROUTE_TREND,
    &ROUTE_ACTIONS,    &ROUTE_EVIDENCE,
    &ROUTE_OPERATION,  NULL,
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

void routes_serve(WebRequest *request, const char *path) {
    path += *path == '/';
    const char *word = next_word(&path, request->arena);
    if (text_equal(word, "run")) {
        request->handle = workspace_find(request->workspace, next_word(&path, request->arena));
        word = request->handle ? next_word(&path, request->arena) : word;
    }
    request->route = find_route(request->handle ? RUN_ROUTES : TOP_ROUTES, word, path);
    request->rest = path;
    if (request->route)
        call_route(request);
    request_ensure_response(request);
}
