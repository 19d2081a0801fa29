#include "web/http/guard.h"

#include "base/text.h"

#define RANDOM "/dev/urandom"

bool guard_make_token(Guard *guard, Problems *problems) {
    unsigned char bytes[sizeof guard->token / 2];
    g_auto(Fd) source = fs_open_input(RANDOM, problems);
    if (source < 0)
        return false;
    if (fs_read(source, bytes, sizeof bytes) != sizeof bytes)
        return fs_fail(problems, "read", RANDOM);
    for (size_t i = 0; i < sizeof bytes; i++)
        g_snprintf(guard->token + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

/* Compares in constant time. */
static bool is_token(const Guard *guard, const char *given) {
    if (!given || strlen(given) != strlen(guard->token))
        return false;
    int difference = 0;
    for (size_t i = 0; given[i]; i++)
        difference |= given[i] ^ guard->token[i];
    return difference == 0;
}

static bool turn_away(WebRequest *request, unsigned status, const char *why) {
    request_send(request, status, "text/plain; charset=utf-8", why, strlen(why));
    return false;
}

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Refuses any other host name, against DNS rebinding. */
static bool is_own_host(const Guard *guard, const char *host, Arena *arena) {
    return text_equal(host, arena_printf(arena, "127.0.0.1:%u", guard->port)) ||
           text_equal(host, arena_printf(arena, "localhost:%u", guard->port));
}

/* The library cannot answer in the middle of a body, so the length has to be known first. */
static bool admits_body(struct MHD_Connection *connection, WebRequest *request) {
    const char *length = header(connection, "Content-Length");
    if ((request->is_post && !length) || header(connection, "Transfer-Encoding"))
        return turn_away(request, 411, "A form must state its length.\n");
    if (length && g_ascii_strtoull(length, NULL, 10) > FORM_BYTES_MAX)
        return turn_away(
            request, 413,
            "That is more than 64 MiB, and nothing was saved. Go back, and send less.\n");
    return true;
}

bool guard_admits(const Guard *guard, struct MHD_Connection *connection, const char *method,
                  WebRequest *request) {
    /* Cookies are shared between ports, so each workbench has one of its own. */
    const char *cookie = arena_printf(request->arena, "geoloop-token-%u", guard->port);
    if (!is_own_host(guard, header(connection, "Host"), request->arena))
        return turn_away(request, 403, "Use the address that `geoloop serve` printed.\n");
    if (!request->is_post && !text_equal(method, "GET") && !text_equal(method, "HEAD"))
        return turn_away(request, 405, "Only GET and POST are served.\n");
    if (!request->is_post &&
        is_token(guard, MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "token"))) {
        request_add_header(request, "Set-Cookie",
                           arena_printf(request->arena, "%s=%s; Path=/; HttpOnly; SameSite=Strict",
                                        cookie, guard->token));
        request_redirect(request, "/", NULL);
        return false;
    }
    if (!is_token(guard, MHD_lookup_connection_value(connection, MHD_COOKIE_KIND, cookie)))
        return turn_away(request, 403,
                         "Open the whole address that `geoloop serve` printed, with its token.\n");
    if (request->is_post &&
        !text_equal(header(connection, "Origin"),
                    arena_printf(request->arena, "http://%s", header(connection, "Host"))))
        return turn_away(request, 403,
                         "A change can be made only from the workbench's own pages.\n");
    return admits_body(connection, request);
}

void guard_add_headers(WebRequest *request) {
    request_add_header(request, "Content-Type", request->type);
    request_add_header(
        request, "Content-Security-Policy",
        request->is_foreign
            ? "sandbox; default-src 'none'; frame-ancestors 'none'"
            : "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' blob:; "
              "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'");
    request_add_header(request, "X-Content-Type-Options", "nosniff");
    request_add_header(request, "Referrer-Policy", "same-origin");
    request_add_header(request, "Cross-Origin-Resource-Policy", "same-origin");
    request_add_header(request, "X-DNS-Prefetch-Control", "off");
    request_add_header(request, "Cache-Control", "no-store");
}
