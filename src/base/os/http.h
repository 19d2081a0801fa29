/* Many HTTP requests at once, on libcurl's multi interface. TLS is always verified, and a redirect
 * is never followed, so a request's credentials reach no other address. A request has a
 * connection of its own and is sent once: only the caller repeats it. One thread uses a pool. */
#pragma once

#include "base/list.h"
#include "base/moment.h"

typedef struct HttpPool HttpPool;

typedef struct {
    const char *url;
    TextList headers;
    const char *body; /* NULL for a GET */
    int64_t timeout;  /* seconds, for the whole transfer */
    size_t bytes_max;
} HttpRequest;

typedef enum { HTTP_DONE, HTTP_BROKEN, HTTP_TOO_LARGE, HTTP_UNTRUSTED } HttpEnd;

typedef struct {
    void *tag;
    HttpEnd end;
    char *fault; /* in words, unless it is done */
    int status;  /* 0 when none came */
    GString *body;
    GHashTable *headers; /* by their names in lower case */
} HttpReply;

void http_reply_free(HttpReply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpReply, http_reply_free)

HttpPool *http_pool_new(void);
/* Abandons what is in flight. */
void http_pool_free(HttpPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpPool, http_pool_free)

/* Copies the request. `tag` comes back with its reply. */
void http_start(HttpPool *pool, const HttpRequest *request, void *tag);
/* The next finished transfer, which the caller frees. NULL when none ends within `timeout`; it may
 * also give up sooner. */
HttpReply *http_wait(HttpPool *pool, Micros timeout);

/* Whether `url` names this machine. Such a request never goes through a proxy. */
bool http_is_loopback(const char *url);

/* How long the service asks to be left alone, or -1 when it does not say. */
Micros http_retry_after(const HttpReply *reply, Micros now);
