#include "web/server.h"

#include "base/text.h"
#include "web/http/guard.h"
#include "web/http/routes.h"
#include "web/jobs/jobs.h"
#include "web/jobs/waiting.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <sys/resource.h>

enum { IDLE_SECONDS = 60, CONNECTIONS_MAX = 1000, GLANCE_MILLISECONDS = 200 };
enum { OPEN_FILES_WANTED = 16384, PATIENCE_SECONDS = 1, PATIENCE_SECONDS_MAX = 600 };

/* Each connection has a thread, and all of them read this. */
struct Server {
    struct MHD_Daemon *daemon;
    Guard guard;
    Workspace *workspace;
    Jobs *jobs;
    const char *keys_file;
    char *address;
};

/* A request between two calls of the handler. */
typedef struct {
    WebRequest *request;
    Form *form;
} PendingRequest;

static PendingRequest *pending_request_new(Server *server, const char *method) {
    WebRequest *request = request_new(server->workspace, server->jobs, server->keys_file);
    request->is_post = text_equal(method, "POST");
    PendingRequest *pending = ARENA_NEW(request->arena, PendingRequest, 1);
    pending->request = request;
    return pending;
}

static void pending_request_end(G_GNUC_UNUSED void *server,
                                G_GNUC_UNUSED struct MHD_Connection *connection, void **state,
                                G_GNUC_UNUSED enum MHD_RequestTerminationCode code) {
    PendingRequest *pending = g_steal_pointer(state);
    if (!pending)
        return;
    if (pending->form)
        form_finish(pending->form, &pending->request->fields);
    request_free(pending->request);
}

static enum MHD_Result respond(struct MHD_Connection *connection, WebRequest *request) {
    struct MHD_Response *response = MHD_create_response_from_buffer(
        request->body->len, request->body->str, MHD_RESPMEM_MUST_COPY);
    guard_add_headers(request);
    for (size_t i = 0; i < request->headers.count; i += 2)
        MHD_add_response_header(response, request->headers.items[i], request->headers.items[i + 1]);
    enum MHD_Result result = MHD_queue_response(connection, request->status, response);
    MHD_destroy_response(response);
    return result;
}

static void refuse_form(WebRequest *request, unsigned status) {
    static const char WHY[] = "That is not a whole form, and nothing was saved.\n";
    request_send(request, status, "text/plain; charset=utf-8", WHY, strlen(WHY));
}

static enum MHD_Result begin(const Server *server, struct MHD_Connection *connection,
                             const char *method, PendingRequest *pending) {
    WebRequest *request = pending->request;
    if (guard_admits(&server->guard, connection, method, request) && request->is_post) {
        pending->form = form_new(connection, request->arena);
        if (!pending->form)
            refuse_form(request, 415);
    }
    return request->status ? respond(connection, request) : MHD_YES;
}

/* Only a browser that is loading a page can be shown progress. It may say how long it would rather
 * wait, with `Prefer: wait=SECONDS` of RFC 7240. */
static Micros patience_of(struct MHD_Connection *connection) {
    const char *mode = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Sec-Fetch-Mode");
    const char *prefer = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Prefer");
    gint64 seconds = PATIENCE_SECONDS;
    if (prefer && g_str_has_prefix(prefer, "wait="))
        g_ascii_string_to_signed(prefer + strlen("wait="), 10, 0, PATIENCE_SECONDS_MAX, &seconds,
                                 NULL);
    return text_equal(mode, "navigate") ? seconds * MICROS_A_SECOND : -1;
}

static void read_query(struct MHD_Connection *connection, WebRequest *request) {
    Fields query = {0};
    form_add_values(connection, MHD_GET_ARGUMENT_KIND, &query, request->arena);
    FOR_EACH (field, query) {
        if (text_equal(field->name, TICKET_FIELD)) {
            request->ticket = field->value;
        } else {
            *LIST_ADD(request->arena, request->query) = *field;
            *LIST_ADD(request->arena, request->fields) = *field;
        }
    }
}

static enum MHD_Result finish(struct MHD_Connection *connection, const char *path,
                              PendingRequest *pending) {
    WebRequest *request = pending->request;
    if (pending->form && !form_finish(g_steal_pointer(&pending->form), &request->fields)) {
        refuse_form(request, 400);
        return respond(connection, request);
    }
    read_query(connection, request);
    form_add_values(connection, MHD_COOKIE_KIND, &request->cookies, request->arena);
    request->timeout = patience_of(connection);
    routes_serve(request, path);
    return respond(connection, request);
}

static enum MHD_Result handle(void *server, struct MHD_Connection *connection, const char *path,
                              const char *method, G_GNUC_UNUSED const char *version,
                              const char *bytes, size_t *length, void **state) {
    PendingRequest *pending = *state;
    if (!pending)
        return begin(server, connection, method, *state = pending_request_new(server, method));
    if (*length == 0)
        return finish(connection, path, pending);
    if (pending->form)
        form_add(pending->form, bytes, *length);
    *length = 0;
    return MHD_YES;
}

/* Raises the limit on open files where it may, and leaves half of them to the runs. */
static unsigned make_room_for_connections(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return CONNECTIONS_MAX;
    struct rlimit raised = {MIN(limit.rlim_max, OPEN_FILES_WANTED), limit.rlim_max};
    if (raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0)
        limit = raised;
    return (unsigned)MIN(limit.rlim_cur / 2, CONNECTIONS_MAX);
}

static bool listen_on(Server *server, unsigned port, Problems *problems) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    server->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, (uint16_t)port,
        NULL, NULL, handle, server, MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_NOTIFY_COMPLETED,
        pending_request_end, server, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS,
        MHD_OPTION_CONNECTION_LIMIT, make_room_for_connections(), MHD_OPTION_END);
    if (!server->daemon)
        return problems_add(problems, RULE_IO, NOWHERE,
                            "Cannot listen on port %u: %s.\nChoose another with " NAME_FIELD(
                                "port") ", or " NAME_FIELD_AS("port", "0") " for a free one.",
                            port, g_strerror(errno));
    server->guard.port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return true;
}

Server *server_start(const char *dir, unsigned port, const char *keys_file, const Job *job) {
    g_autoptr(Server) server = g_new0(Server, 1);
    server->jobs = jobs_new(job->threads);
    server->keys_file = keys_file;
    server->workspace = workspace_new(dir);
    if (!guard_make_token(&server->guard, job->problems) || !listen_on(server, port, job->problems))
        return NULL;
    server->address =
        g_strdup_printf("http://127.0.0.1:%u/?token=%s", server->guard.port, server->guard.token);
    return g_steal_pointer(&server);
}

const char *server_address(const Server *server) {
    return server->address;
}

void server_wait(const atomic_bool *stop) {
    /* A signal ends the pause at once, unless another thread got it. */
    while (!atomic_load(stop))
        poll(NULL, 0, GLANCE_MILLISECONDS);
}

void server_free(Server *server) {
    if (!server)
        return;
    /* First, since the library waits for every connection, and a connection for its job. */
    jobs_close(server->jobs);
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    jobs_free(server->jobs);
    workspace_free(server->workspace);
    g_free(server->address);
    g_free(server);
}
