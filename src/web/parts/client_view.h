/* The frame of a client's pages: the brief, and the pages that it leads to. They share the results
 * of one run, which is the last cycle of their span, and a filter that is in the address.
 * Their routes have `.is_client_view = true`. */
#pragma once

#include "measure/scope.h"
#include "web/http/request.h"
#include "workflow/report/results_cache.h"

typedef struct {
    const Results *results;
    Scope scope;
    const char *query; /* "" or like "?basis=suggested&topic=pricing", to keep on links */
    Basis basis;
    const History *history;
    LentResults *lent;
    bool is_unfiltered; /* set by a page that the filter does not apply to */
} ClientView;

/* The results of the request's run on the asked or the best basis, with the workbench's addresses.
 * They hold until the page returns, as does the request's `open_run`, which is to be read only.
 * NULL after a problem, or when the request has been sent on to another cycle. */
ClientView *client_view_open(WebRequest *request);
/* As request_show, below the client's name, the links to its other pages and the filter. The
 * template also has `query`. */
void client_view_show(WebRequest *request, ClientView *view, const char *template,
                      const char *title, json_t *values);
