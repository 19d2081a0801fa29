/* The HTTP API: the table of operations, for programs. It goes by a bearer token alone, and never
 * reads a cookie. Any thread may call these. */
#pragma once

#include "web/http/guard.h"

#define API_ROOT "/api/"

typedef struct Api Api;
typedef struct ApiRequest ApiRequest;

/* It borrows the guard. */
Api *api_new(const Guard *guard, unsigned threads);
/* Stops its jobs, and refuses new ones. */
void api_close(Api *api);
void api_free(Api *api);

/* Decides from the headers alone. NULL once `request` has its response. */
ApiRequest *api_admit(Api *api, struct MHD_Connection *connection, const char *method,
                      const char *path, WebRequest *request);
void api_add_body(ApiRequest *asked, const char *bytes, size_t length);
/* Gives the request its response. */
void api_serve(ApiRequest *asked);
void api_request_free(ApiRequest *asked);
