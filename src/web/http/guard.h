/* Who may reach the workbench at all: from its own pages, either the browser that was given its
 * address, or the people of its team. */
#pragma once

#include "web/http/form.h"
#include "web/http/local_token.h"

typedef struct {
    LocalToken local; /* unless there is a team */
    atomic_uint port; /* known only once the server listens */
} Guard;

/* Decides from the headers alone, before any body is read. Where it turns a request away, or trades
 * the token in the address for a cookie, the request has its response and the result is false.
 * Of a team's requests it admits small ones from anybody, and their routes decide. */
bool guard_admits(const Guard *guard, struct MHD_Connection *connection, const char *method,
                  WebRequest *request);

/* NULL where the request is meant for another host than this workbench. */
const char *guard_own_origin(const Guard *guard, struct MHD_Connection *connection,
                             const WebRequest *request);

/* The headers that every response carries. */
void guard_add_headers(WebRequest *request);
