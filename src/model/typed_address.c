#include "model/typed_address.h"

#include "base/os/http.h"
#include "base/url.h"

const Shape TYPED_ADDRESS_SHAPE = {SHAPE_TEXT};

/* A file's name has a dot too, and so have some services' keys. */
static bool names_site(const char *host) {
    Host domain;
    return g_hostname_is_ip_address(host) ||
           (domain_parse(host, &domain) &&
            g_regex_match_simple("\\.(?!(html?|php|aspx?|pdf)$)([a-z]+|xn--[^.]+)$", domain.name, 0,
                                 0));
}

const char *typed_address_complete(const char *typed, Arena *arena) {
    const char *host = arena_strndup(arena, typed, strcspn(typed, ":/?#")),
               *plain = arena_printf(arena, "http://%s", typed), *rest = typed + strlen(host);
    bool has_scheme = *rest == ':' && !g_ascii_isdigit(rest[1]);
    if (!has_scheme && http_is_loopback(plain))
        return plain;
    return arena_printf(arena, "%s%s", !has_scheme && names_site(host) ? "https://" : "", typed);
}
