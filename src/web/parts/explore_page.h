/* What the pages of questions, rivals and sources share: a client's view, and the HTML that
 * render/explore/ writes for it. */
#pragma once

#include "render/explore/explorer.h"
#include "web/parts/client_view.h"

typedef struct {
    WebRequest *request;
    ClientView *view;
    GString *html;
    Explorer *explorer;
} ExplorePage;

/* NULL where client_view_open gives that. */
ExplorePage *explore_page_open(WebRequest *request);
void explore_page_free(ExplorePage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExplorePage, explore_page_free)

/* Lets its tables say what the cited pages say. */
void explore_page_add_examined(ExplorePage *page);

/* Responds with what has been written. It takes over `values`, which may be NULL, and are for the
 * parts of the template "explore" that only some pages have. */
void explore_page_show(ExplorePage *page, const char *title, json_t *values);
