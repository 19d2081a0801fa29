/* Links as they are found in answers: with spaces and accents, behind redirects, and tracked. */
#pragma once

#include "base/arena.h"
#include "base/url.h"

enum { LINK_BYTES_MAX = 16 * 1024 };

typedef struct {
    const char *url;  /* in ASCII, and accepted by url_parse_web; NULL when there is no web link */
    const char *host; /* of the real destination; NULL when that is unknown */
    bool opaque;      /* `url` is a redirect that does not say where it leads */
} Destination;

/* Where `link` leads, with redirect wrappers taken off offline. `shown` is the address or host
 * that was displayed with it, and is used only when the link names no destination. Either may be
 * NULL. */
Destination link_resolve(const char *link, const char *shown, Arena *arena);

/* What two resolved links to one page share: no tracking parameter, no text fragment.
 * The caller frees it. */
char *link_page(const char *url);

/* What people call that page, like "acme.example/café?v=2": also without its scheme, "www.", a
 * closing slash or a place within it. `host` is the link's. The caller frees it. */
char *link_page_name(const char *url, const char *host);

/* The registrable domain, like "acme.co.uk", as the end of `host`; or all of it, where it has none.
 */
const char *host_site(const char *host);

/* Whether unrelated owners have their sites under `host`, as under "co.uk" or "github.io". */
bool host_is_shared(const char *host);

/* Whether `host` is Google's search site in some country. */
bool host_is_google(const char *host);
