/* Who may use the workbench: the browser that was given its address, from its own pages. */
#pragma once

#include "web/http/form.h"

typedef struct {
    char token[33];
    atomic_uint port; /* known only once the server listens */
} Guard;

bool guard_make_token(Guard *guard, Problems *problems);

/* Decides from the headers alone, before any body is read. Where it turns a request away, or trades
 * the token in the address for a cookie, the request has its response and the result is false. */
bool guard_admits(const Guard *guard, struct MHD_Connection *connection, const char *method,
                  WebRequest *request);

/* The headers that every response carries. */
void guard_add_headers(WebRequest *request);
