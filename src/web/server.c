#include "web/server.h"

#include "base/text.h"
#include "web/api/api.h"
#include "web/http/guard.h"
#include "web/http/page_language.h"
#include "web/http/page_words.h"
#include "web/http/routes.h"
#include "web/http/team.h"
#include "web/jobs/jobs.h"
#include "web/jobs/tracker.h"
#include "web/jobs/waiting.h"

#include <errno.h>
#include <netdb.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

enum { IDLE_SECONDS = 60, CONNECTIONS_MAX = 1000, GLANCE_MILLISECONDS = 200 };
enum { OPEN_FILES_WANTED = 16384, PATIENCE_SECONDS = 1, PATIENCE_SECONDS_MAX = 600 };

/* Each connection has a thread, and all of them read this. */
struct Server {
    struct MHD_Daemon *daemon;
    Guard guard;
    Workspace *workspace;
    Jobs *jobs;
    Api *api;
    const char *keys_file;
    Team *team; /* or NULL */
    Arena *arena;
    const char *address;
};

/* A request between two calls of the handler. */
typedef struct {
    WebRequest *request;
    Form *form;
    ApiRequest *api_request; /* NULL for a page */
} PendingRequest;

static PendingRequest *pending_request_new(Server *server, const char *method) {
    WebRequest *request = request_new(server->workspace, server->jobs, server->keys_file);
    request->team = server->team;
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
    api_request_free(pending->api_request);
    request_free(pending->request);
}

static struct MHD_Response *response_of(WebRequest *request) {
    if (request->file < 0)
        return MHD_create_response_from_buffer(request->body->len, request->body->str,
                                               MHD_RESPMEM_MUST_COPY);
    Fd file = request->file;
    request->file = -1;
    return MHD_create_response_from_fd64((uint64_t)lseek(file, 0, SEEK_END), file);
}

static enum MHD_Result respond(struct MHD_Connection *connection, WebRequest *request) {
    struct MHD_Response *response = response_of(request);
    guard_add_headers(request);
    for (size_t i = 0; i < request->headers.count; i += 2)
        MHD_add_response_header(response, request->headers.items[i], request->headers.items[i + 1]);
    enum MHD_Result result = MHD_queue_response(connection, request->status, response);
    MHD_destroy_response(response);
    return result;
}

static void refuse_form(WebRequest *request, unsigned status) {
    const char *why = TR("That is not a whole form, and nothing was saved.\n");
    request_send(request, status, "text/plain; charset=utf-8", why, strlen(why));
}

static enum MHD_Result begin(const Server *server, struct MHD_Connection *connection,
                             const char *method, PendingRequest *pending) {
    WebRequest *request = pending->request;
    language_use(page_language_of(connection));
    form_add_values(connection, MHD_COOKIE_KIND, &request->cookies, request->arena);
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

/* The proxy adds the address that it saw to the end of the list. Without one, all count as one. */
static const char *peer_of(struct MHD_Connection *connection, Arena *arena) {
    const char *list = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "X-Forwarded-For");
    const char *last = list && strchr(list, ',') ? strrchr(list, ',') + 1 : list;
    return last ? g_strstrip(arena_strndup(arena, last, MIN(strlen(last), INET6_ADDRSTRLEN))) : "";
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
    request->peer = peer_of(connection, request->arena);
    request->timeout = patience_of(connection);
    routes_serve(request, path);
    return respond(connection, request);
}

static enum MHD_Result handle_api(Server *server, struct MHD_Connection *connection,
                                  const char *path, const char *method, PendingRequest *pending) {
    WebRequest *request = pending->request;
    if (pending->api_request) {
        api_serve(pending->api_request);
    } else {
        request->peer = request->team ? peer_of(connection, request->arena) : "";
        pending->api_request = api_admit(server->api, connection, method, path, request);
    }
    return request->status ? respond(connection, request) : MHD_YES;
}

static enum MHD_Result handle(void *server, struct MHD_Connection *connection, const char *path,
                              const char *method, G_GNUC_UNUSED const char *version,
                              const char *bytes, size_t *length, void **state) {
    bool is_first = !*state;
    if (is_first)
        *state = pending_request_new(server, method);
    PendingRequest *pending = *state;
    if (g_str_has_prefix(path, API_ROOT) && (is_first || *length == 0))
        return handle_api(server, connection, path, method, pending);
    if (is_first)
        return begin(server, connection, method, pending);
    if (*length == 0)
        return finish(connection, path, pending);
    if (pending->api_request)
        api_add_body(pending->api_request, bytes, *length);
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

static bool start_daemon(Server *server, const struct addrinfo *address) {
    server->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC |
            (address->ai_family == AF_INET6 ? MHD_USE_DUAL_STACK : 0),
        0, NULL, NULL, handle, server, MHD_OPTION_SOCK_ADDR, address->ai_addr,
        MHD_OPTION_NOTIFY_COMPLETED, pending_request_end, server, MHD_OPTION_CONNECTION_TIMEOUT,
        IDLE_SECONDS, MHD_OPTION_CONNECTION_LIMIT, make_room_for_connections(), MHD_OPTION_END);
    return server->daemon != NULL;
}

static bool listen_on(Server *server, const char *host, unsigned port, Problems *problems) {
    struct addrinfo wanted = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV,
                              .ai_socktype = SOCK_STREAM};
    struct addrinfo *address = NULL;
    if (getaddrinfo(host, arena_printf(server->arena, "%u", port), &wanted, &address) != 0)
        return problems_add(problems, RULE_USAGE, NOWHERE,
                            NAME_FIELD("listen") " cannot be %s.\nGive an IP address of this "
                                                 "computer, or 0.0.0.0 for all of them.",
                            QUOTE(host));
    bool listens = start_daemon(server, address);
    int error = errno;
    freeaddrinfo(address);
    if (!listens)
        return problems_add(problems, RULE_IO, NOWHERE,
                            "Cannot listen on port %u of %s: %s.\nChoose another with " NAME_FIELD(
                                "port") ", or " NAME_FIELD_AS("port", "0") " for a free one.",
                            port, host, g_strerror(error));
    server->guard.port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return true;
}

static bool prepare_sign_in(Server *server, const ServerOptions *options, Problems *problems) {
    if (options->public_url) {
        server->team = team_open(options->dir, options->public_url, problems);
        return server->team != NULL;
    }
    if (!text_equal(options->host, LOOPBACK))
        return problems_add(problems, RULE_USAGE, NOWHERE,
                            "Without a public address, the workbench listens on " LOOPBACK
                            " only.\nPut a TLS proxy in front of it, and give that proxy's address "
                            "as " NAME_FIELD("publicUrl") ".");
    return local_token_make(&server->guard.local, options->dir, server->arena, problems);
}

Server *server_start(const ServerOptions *options, const Job *job) {
    g_autoptr(Server) server = g_new0(Server, 1);
    server->arena = arena_new();
    server->jobs = jobs_new(job->threads);
    server->api = api_new(&server->guard, job->threads);
    server->keys_file = options->keys_file;
    server->workspace = workspace_new(options->dir);
    page_words_hide_folder(options->dir);
    if (!prepare_sign_in(server, options, job->problems) ||
        !listen_on(server, options->host, options->port, job->problems))
        return NULL;
    server->address = server->team ? team_public_url(server->team)
                                   : arena_printf(server->arena, "http://" LOOPBACK ":%u/?token=%s",
                                                  server->guard.port, server->guard.local.token);
    return g_steal_pointer(&server);
}

const char *server_address(const Server *server) {
    return server->address;
}

unsigned server_port(const Server *server) {
    return server->guard.port;
}

void server_wait(const Server *server, const atomic_bool *stop) {
    const char *folder = workspace_folder(server->workspace);
    for (int64_t tracked_minute = -1; !atomic_load(stop);) {
        int64_t minute = time_now() / MICROS_A_MINUTE;
        if (folder && minute != tracked_minute)
            tracker_start(server->jobs, folder, server->keys_file);
        tracked_minute = minute;
        /* A signal ends the pause at once, unless another thread got it. */
        poll(NULL, 0, GLANCE_MILLISECONDS);
    }
}

void server_free(Server *server) {
    if (!server)
        return;
    /* First, since the library waits for every connection, and a connection for its job. */
    jobs_close(server->jobs);
    api_close(server->api);
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    api_free(server->api);
    jobs_free(server->jobs);
    workspace_free(server->workspace);
    team_free(server->team);
    arena_free(server->arena);
    g_free(server);
}
