/* One request and its response, as a page sees them. By the time a page is called, the token, the
 * host and, for a POST, the origin have been checked. Pages run on many threads: a page has
 * its run handle to itself, and may share nothing else but the workspace and the jobs. */
#pragma once

#include "base/markup/template.h"
#include "ops/operation.h"
#include "web/http/workspace.h"
#include "workflow/answers/search.h"

typedef struct {
    const char *name;
    const char *value; /* followed by a NUL. Text is UTF-8, with \n for a line break */
    size_t length;
    const char *file_name; /* only for an uploaded file */
} Field;

typedef LIST_OF(Field) Fields;

typedef struct Route Route;
typedef struct Jobs Jobs;
typedef struct Team Team;
typedef struct LentResults LentResults;

typedef struct {
    Workspace *workspace;
    Jobs *jobs;
    const Route *route;
    RunHandle *handle; /* NULL outside a run */
    OpenRun *open_run; /* the run handle's, up to date */
    LentResults *lent; /* or NULL. They are returned when the page ends */
    const Job *job;
    const char *keys_file; /* or NULL */
    Problems *problems;
    Arena *arena;

    Role role;            /* for the run's client. Outside a run, only the server's owner is one */
    bool owns_server;     /* an owner of all clients: keys, base URLs, mail and people are theirs */
    const char *person;   /* the signed-in name; NULL for the lone local user */
    const Person *caller; /* the same, with their roles */
    Team *team;           /* NULL unless the server has a public address */
    const char *peer;     /* the address that it came from; only for an instant route */

    bool is_post;
    bool post_failed; /* by a fault of the machine or a service, and so its page is shown again */
    const char *rest; /* the decoded path after the route's own, or "" */
    Fields fields;    /* the form's, then the query's */
    Fields cookies;
    GPtrArray *calls;           /* of operations; see call.h */
    const Operation *operation; /* the latest that was called, whose words its problems take */
    /* For those who start a page or wait for it. The page itself has none of these three. */
    Fields query;
    const char *ticket; /* see jobs/waiting.h */
    Micros timeout;     /* before a progress page; negative for a caller that waits to the end */

    unsigned status; /* 0 until there is a response */
    const char *type;
    GString *body;
    TextList headers;    /* names and values, in turn */
    bool is_foreign;     /* the body is not ours, and must never run */
    Fd file;             /* sent in place of `body`, unless it is -1. The request closes it */
    bool is_download;    /* the browser saves it, and stays on the page that it shows */
    bool has_own_policy; /* a stand-alone page, which names its style sheet in its own policy */
} WebRequest;

struct Route {
    const char *path;         /* one word; "" for the home page */
    const char *tab;          /* its name in the navigation, or NULL */
    Role role;                /* the least that may open it; an owner's where none is stated */
    bool is_for_server_owner; /* in a run, it takes an owner of all clients */
    bool is_public;           /* it is served to those who have not signed in */
    bool takes_rest;
    /* It is answered at once, with no job, and with its run unopened and shared with others. */
    bool is_instant;
    /* It is one of a client's pages, which may take long, and opens its run through
     * parts/client_view.h alone. */
    bool is_client_view;
    /* Its POST may be a correction, and does nothing before that. It can therefore be given up, and
     * made again once the correction is prepared (workflow/run/preparation.h). */
    bool corrects;
    /* Whether it may take long, and so opens the run for itself. It is asked before the run is
     * open. NULL for never, and route_always for always. */
    bool (*is_long)(const WebRequest *request);
    void (*get)(WebRequest *request);
    /* A POST that leaves no response is answered by `get`, with its problems and all that was
     * typed. */
    void (*post)(WebRequest *request);
};

bool route_always(const WebRequest *request);

/* It borrows all three. */
WebRequest *request_new(Workspace *workspace, Jobs *jobs, const char *keys_file);
void request_free(WebRequest *request);

/* Whether the caller's role is enough for the route. */
bool request_may_open(const WebRequest *request, const Route *route);

/* NULL when the field is absent. */
const Field *request_field(const WebRequest *request, const char *name);
/* Without surrounding space. NULL when it is absent or blank. */
const char *request_text(const WebRequest *request, const char *name);
/* Leaves `number` as it is when the field is blank. `label` names the field in a problem. */
bool request_number(WebRequest *request, const char *name, const char *label, int64_t least,
                    int64_t most, int64_t *number);
/* The position of the field's value among NULL-terminated `names`, or -1. */
int request_choice(const WebRequest *request, const char *name, const char *const *names);
/* Every value of a name that repeats. */
TextList request_texts(const WebRequest *request, const char *name);

/* The run's lists and review queue, up to date with its journals. NULL after a problem. */
AnswerSearch *request_answer_search(WebRequest *request);

/* Small things that this browser keeps from one day to the next, like the reviewer's name. */
const char *request_recall(const WebRequest *request, const char *name);
void request_remember(WebRequest *request, const char *name, const char *value);

/* An address in the request's run, like "/run/acme/review". It lives as long as the request. */
const char *request_address(const WebRequest *request, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* That of the request's route, with this query. */
const char *request_own_address(const WebRequest *request, Fields query);
/* "?basis=NAME" where the request names one, so that it holds from page to page. Else "". */
const char *request_basis_query(const WebRequest *request);
/* `text` as a part of an address. */
const char *request_escape(const WebRequest *request, const char *text);

/* Responds with data/web/pages/NAME.html inside the layout, and NAME.css and NAME.js where they
 * exist. It takes over `values`, and adds `base` (the run's address), `sample`, `may.review`,
 * `may.own`, `may.ownServer`, `person`, and `form`: each field as it was sent. The layout shows any
 * problems, which also decide the status. */
void request_show(WebRequest *request, const char *name, const char *title, json_t *values);
/* After a POST: sends the browser on. `notice`, which may be NULL, and any warnings are shown
 * there. */
void request_redirect(WebRequest *request, const char *address, const char *notice);
void request_show_missing(WebRequest *request);
/* For problems that leave no page to show. It gives back any text that was sent. */
void request_show_trouble(WebRequest *request);
/* Shows the trouble, or that nothing is at this address, unless there is a response. */
void request_ensure_response(WebRequest *request);
/* For the template "problem", in the words of `operation`, which may be NULL. */
json_t *request_describe_problems(const Problems *problems, const Operation *operation);
/* The same as plain text, a line for each. */
const char *request_problems_text(const WebRequest *request);
void request_send(WebRequest *request, unsigned status, const char *type, const char *bytes,
                  size_t length);
/* It takes over `value`. */
void request_send_json(WebRequest *request, json_t *value);
void request_add_header(WebRequest *request, const char *name, const char *value);
