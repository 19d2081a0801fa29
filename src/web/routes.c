#include "web/http/routes.h"

#include "base/text.h"

extern const Route ROUTE_HOME;
extern const Route ROUTE_START;
extern const Route ROUTE_ASSETS;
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

static const Route *const TOP_ROUTES[] = {
    &ROUTE_HOME,
    &ROUTE_START,
    &ROUTE_ASSETS,
    NULL,
};

const Route *const RUN_ROUTES[] = {
    &ROUTE_OVERVIEW, &ROUTE_COLLECTING, &ROUTE_CAPTURE, &ROUTE_REVIEW,     &ROUTE_ANSWER,
    &ROUTE_FACT,     &ROUTE_ANSWERS,    &ROUTE_REPORT,  &ROUTE_COMPARISON, &ROUTE_TREND,
    &ROUTE_ACTIONS,  &ROUTE_EVIDENCE,   NULL,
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

/* A write that failed may have left the study ahead of its journals. */
static bool open_desk(Visit *visit) {
    bool open = !visit->desk || shelf_open(visit->shelf, visit->desk);
    visit->study = open && visit->desk ? visit->desk->study : NULL;
    return open;
}

static void call_route(Visit *visit) {
    const Route *route = visit->route;
    if (visit->is_post ? !route->post : !route->get) {
        visit_add_header(visit, "Allow", route->post ? "POST" : "GET, HEAD");
        visit_send(visit, 405, "text/plain", "", 0);
        return;
    }
    if (!open_desk(visit))
        return;
    if (visit->is_post)
        route->post(visit);
    if (!visit->status && route->get && (!visit->is_post || open_desk(visit)))
        route->get(visit);
}

void routes_serve(Visit *visit, const char *path) {
    path += *path == '/';
    const char *word = next_word(&path, visit->arena);
    if (text_equal(word, "run")) {
        visit->desk = shelf_find(visit->shelf, next_word(&path, visit->arena));
        word = visit->desk ? next_word(&path, visit->arena) : word;
    }
    visit->route = find_route(visit->desk ? RUN_ROUTES : TOP_ROUTES, word, path);
    visit->rest = path;
    if (visit->route)
        call_route(visit);
    if (!visit->status && problems_errors(visit->problems))
        visit_show_trouble(visit);
    else if (!visit->status)
        visit_show_missing(visit);
}
