/* The addresses in a sitemap or a sitemap index: XML or one address a line, gzipped or not. */
#pragma once

#include "base/list.h"

/* The protocol's own limits. The bytes are counted after decompression. */
enum { SITEMAP_ADDRESSES_MAX = 50000, SITEMAP_BYTES_MAX = 50 * 1024 * 1024 };

typedef enum {
    SITEMAP_NONE, /* something else, such as an error page */
    SITEMAP_PAGES,
    SITEMAP_INDEX, /* its addresses are those of other sitemaps */
} SitemapKind;

typedef struct {
    SitemapKind kind;
    TextList urls;   /* in order, as link_resolve gives them; on any host */
    size_t skipped;  /* entries that are not web addresses */
    bool is_partial; /* it is damaged or passes a limit, and `urls` has what came before */
} Sitemap;

Sitemap sitemap_read(const char *bytes, size_t length, Arena *arena);
