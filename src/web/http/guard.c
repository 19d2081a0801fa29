#include "web/http/guard.h"

#include "base/text.h"
#include "model/person.h"
#include "web/http/caller.h"
#include "web/http/team.h"

/* All that somebody who has not signed in may send. */
enum { ANONYMOUS_BYTES_MAX = 4096 };

static bool turn_away(WebRequest *request, unsigned status, const char *why) {
    request_send(request, status, "text/plain; charset=utf-8", why, strlen(why));
    return false;
}

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* The library cannot answer in the middle of a body, so the length has to be known first. */
static bool admits_body(struct MHD_Connection *connection, WebRequest *request) {
    const char *length = header(connection, "Content-Length");
    if ((request->is_post && !length) || header(connection, "Transfer-Encoding"))
        return turn_away(request, 411, "A form must state its length.\n");
    if (length && g_ascii_strtoull(length, NULL, 10) > FORM_BYTES_MAX)
        return turn_away(
            request, 413,
            TR("That is more than 64 MiB, and nothing was saved. Go back, and send less.\n"));
    return true;
}

static void set_token_cookie(const Guard *guard, const char *name, WebRequest *request) {
    request_add_header(request, "Set-Cookie",
                       arena_printf(request->arena, "%s=%s; Path=/; HttpOnly; SameSite=Strict",
                                    name, guard->local.token));
}

static bool admits_local_user(const Guard *guard, struct MHD_Connection *connection,
                              WebRequest *request) {
    /* Cookies are shared between ports, so each workbench has one of its own. */
    const char *name = arena_printf(request->arena, "geoloop-token-%u", guard->port);
    const char *cookie = MHD_lookup_connection_value(connection, MHD_COOKIE_KIND, name);
    const char *in_address =
        MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "token");
    if (!request->is_post && local_token_accepts(&guard->local, in_address)) {
        set_token_cookie(guard, name, request);
        request_redirect(request, "/", NULL);
        return false;
    }
    if (!local_token_accepts(&guard->local, cookie))
        return turn_away(
            request, 403,
            TR("This browser has not been let in yet. Open the whole address that geoloop showed "
               "when it started, with the part after the question mark.\n"));
    if (!text_equal(cookie, guard->local.token))
        set_token_cookie(guard, name, request);
    return true;
}

static bool admits_to_team(struct MHD_Connection *connection, WebRequest *request) {
    const char *length = header(connection, "Content-Length");
    if (!length || g_ascii_strtoull(length, NULL, 10) <= ANONYMOUS_BYTES_MAX ||
        (caller_identify(request) && request->caller))
        return true;
    caller_refuse(request);
    return false;
}

/* What a browser states as the origin of our pages. NULL for any other host than ours, against DNS
 * rebinding. */
static const char *own_origin(const Guard *guard, const char *host, const WebRequest *request) {
    const char *origin =
        arena_printf(request->arena, "%s://%s", request->team ? "https" : "http", host ? host : "");
    if (request->team)
        return text_equal(public_url_parse(origin, request->arena), team_public_url(request->team))
                   ? team_public_url(request->team)
                   : NULL;
    return text_equal(host, arena_printf(request->arena, "127.0.0.1:%u", guard->port)) ||
                   text_equal(host, arena_printf(request->arena, "localhost:%u", guard->port))
               ? origin
               : NULL;
}

const char *guard_own_origin(const Guard *guard, struct MHD_Connection *connection,
                             const WebRequest *request) {
    return own_origin(guard, header(connection, "Host"), request);
}

bool guard_admits(const Guard *guard, struct MHD_Connection *connection, const char *method,
                  WebRequest *request) {
    const char *origin = guard_own_origin(guard, connection, request);
    if (!origin)
        return turn_away(request, 403,
                         request->team ? "This is not the workbench's public address. A proxy must "
                                         "pass the Host header on.\n"
                                       : TR("This is not the workbench's address. Open the one "
                                            "that geoloop showed when it started.\n"));
    if (!request->is_post && !text_equal(method, "GET") && !text_equal(method, "HEAD"))
        return turn_away(request, 405, "Only GET and POST are served.\n");
    if (request->team ? !admits_to_team(connection, request)
                      : !admits_local_user(guard, connection, request))
        return false;
    if (request->is_post && !text_equal(header(connection, "Origin"), origin))
        return turn_away(request, 403,
                         "A change can be made only from the workbench's own pages.\n");
    return admits_body(connection, request);
}

void guard_add_headers(WebRequest *request) {
    request_add_header(request, "Content-Type", request->type);
    request_add_header(
        request, "Content-Security-Policy",
        request->is_foreign ? "sandbox; default-src 'none'; frame-ancestors 'none'"
        : request->has_own_policy
            /* A browser holds a page to both policies, so only the page's own style sheet passes.
             */
            ? "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; img-src data:; "
              "form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
            : "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' blob:; "
              "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'");
    request_add_header(request, "X-Content-Type-Options", "nosniff");
    request_add_header(request, "Referrer-Policy", "same-origin");
    request_add_header(request, "Cross-Origin-Resource-Policy", "same-origin");
    request_add_header(request, "X-DNS-Prefetch-Control", "off");
    request_add_header(request, "Cache-Control", "no-store");
}
