#include "web/server.h"

#include "base/text.h"
#include "web/http/guard.h"
#include "web/http/routes.h"

#include <arpa/inet.h>
#include <errno.h>

enum { IDLE_SECONDS = 60, CONNECTIONS_MAX = 64, GLANCE_MILLISECONDS = 200 };

struct Server {
    struct MHD_Daemon *daemon;
    Guard guard;
    Workspace *workspace;
    Job job; /* every open run borrows it; its problems and its clock are the current request's */
    const char *keys_file;
    char *address;
};

/* A request between two calls of the handler. */
typedef struct {
    WebRequest request;
    Form *form;
} Arrival;

static Arrival *arrival_new(Server *server, const char *method) {
    Arena *arena = arena_new();
    Arrival *arrival = ARENA_NEW(arena, Arrival, 1);
    arrival->request = (WebRequest){
        server->workspace,          .job = &server->job, .keys_file = server->keys_file,
        .problems = problems_new(), .arena = arena,      .is_post = text_equal(method, "POST"),
        .body = g_string_new("")};
    return arrival;
}

static void arrival_end(G_GNUC_UNUSED void *server, G_GNUC_UNUSED struct MHD_Connection *connection,
                        void **state, G_GNUC_UNUSED enum MHD_RequestTerminationCode code) {
    Arrival *arrival = g_steal_pointer(state);
    if (!arrival)
        return;
    if (arrival->form)
        form_finish(arrival->form, &arrival->request.fields);
    g_string_free(arrival->request.body, TRUE);
    problems_free(arrival->request.problems);
    arena_free(arrival->request.arena);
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
                             const char *method, Arrival *arrival) {
    WebRequest *request = &arrival->request;
    if (guard_admits(&server->guard, connection, method, request) && request->is_post) {
        arrival->form = form_new(connection, request->arena);
        if (!arrival->form)
            refuse_form(request, 415);
    }
    return request->status ? respond(connection, request) : MHD_YES;
}

static enum MHD_Result finish(Server *server, struct MHD_Connection *connection, const char *path,
                              Arrival *arrival) {
    WebRequest *request = &arrival->request;
    if (arrival->form && !form_finish(g_steal_pointer(&arrival->form), &request->fields)) {
        refuse_form(request, 400);
        return respond(connection, request);
    }
    form_add_values(connection, MHD_GET_ARGUMENT_KIND, &request->fields, request->arena);
    form_add_values(connection, MHD_COOKIE_KIND, &request->cookies, request->arena);
    server->job.problems = request->problems;
    server->job.now = time_now();
    routes_serve(request, path);
    server->job.problems = NULL;
    return respond(connection, request);
}

static enum MHD_Result handle(void *server, struct MHD_Connection *connection, const char *path,
                              const char *method, G_GNUC_UNUSED const char *version,
                              const char *bytes, size_t *length, void **state) {
    Arrival *arrival = *state;
    if (!arrival)
        return begin(server, connection, method, *state = arrival_new(server, method));
    if (*length == 0)
        return finish(server, connection, path, arrival);
    if (arrival->form)
        form_add(arrival->form, bytes, *length);
    *length = 0;
    return MHD_YES;
}

static bool listen_on(Server *server, unsigned port, Problems *problems) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    server->daemon = MHD_start_daemon(
        MHD_USE_AUTO, (uint16_t)port, NULL, NULL, handle, server, MHD_OPTION_SOCK_ADDR, &address,
        MHD_OPTION_NOTIFY_COMPLETED, arrival_end, server, MHD_OPTION_CONNECTION_TIMEOUT,
        IDLE_SECONDS, MHD_OPTION_CONNECTION_LIMIT, CONNECTIONS_MAX, MHD_OPTION_END);
    if (!server->daemon)
        return problems_add(problems, RULE_IO, NOWHERE,
                            "Cannot listen on port %u: %s.\nChoose another with --port, or --port "
                            "0 for a free one.",
                            port, g_strerror(errno));
    server->guard.port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return true;
}

Server *server_start(const char *dir, unsigned port, const char *keys_file, const Job *job) {
    g_autoptr(Server) server = g_new0(Server, 1);
    server->job = *job;
    server->keys_file = keys_file;
    server->workspace = workspace_new(dir, &server->job);
    if (!guard_make_token(&server->guard, job->problems) || !listen_on(server, port, job->problems))
        return NULL;
    server->address =
        g_strdup_printf("http://127.0.0.1:%u/?token=%s", server->guard.port, server->guard.token);
    return g_steal_pointer(&server);
}

const char *server_address(const Server *server) {
    return server->address;
}

void server_run(Server *server, const atomic_bool *stop) {
    while (!atomic_load(stop))
        MHD_run_wait(server->daemon, GLANCE_MILLISECONDS);
}

void server_free(Server *server) {
    if (!server)
        return;
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    workspace_free(server->workspace);
    g_free(server->address);
    g_free(server);
}
