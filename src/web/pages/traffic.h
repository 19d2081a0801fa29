/* The parts of the Traffic page, each in a file of its own. */
#pragma once

#include "measure/followed_pages.h"
#include "web/parts/client_view.h"

/* traffic/rows: the figures behind those of a page, a crawler, an assistant or a file. */
void traffic_rows_show(WebRequest *request, ClientView *view, const FollowedPages *followed);

/* The questions on offer, or JSON null. */
json_t *traffic_offers_describe(WebRequest *request, const ClientView *view,
                                TrafficImports imports);
void traffic_offers_post(WebRequest *request);

/* The imported files. */
json_t *traffic_files_describe(const WebRequest *request, TrafficImports imports);
/* Imports what was sent, and gives what became of each file. */
json_t *traffic_files_import(WebRequest *request);
void traffic_files_remove(WebRequest *request);
