/* One GET of an address that a stranger chose. It connects only to a public address, sends no
 * credential or cookie, uses no proxy, and follows no redirect.
 *
 * For tests, the variable GEOLOOP_TEST_SITES holds words like "shop.example:443=8443". That host
 * and port are then reached at 127.0.0.1:8443. While the variable is set, even to nothing, every
 * other host is refused without a look-up. */
#pragma once

#include "base/job.h"
#include "base/list.h"

#define PUBLIC_GET_TOKEN "geoloop"

typedef enum { GET_REPLIED, GET_NOT_PUBLIC, GET_NO_HOST, GET_FAILED } GetEnd;

typedef struct {
    GetEnd end;
    const char *fault; /* a PHRASE, unless it replied */
    int status;
    const char *location; /* absolute; NULL unless it redirects */
    const char *content_type, *mitigated;
    TextList robots_tags, links;
    const char *body; /* decompressed, and closed by a NUL */
    size_t length;
    bool is_cut;
} PublicReply;

/* Keeps at most `bytes_max` of the body. It fails soon after the job is stopped, and reports no
 * problem. The reply lives in `arena`. */
PublicReply public_get(const char *url, size_t bytes_max, Arena *arena, const Job *job);

bool public_get_has_test_sites(void);
