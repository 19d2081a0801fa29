#include "web/parts/explore_page.h"

#include "web/parts/fetched_view.h"

ExplorePage *explore_page_open(WebRequest *request) {
    ClientView *view = client_view_open(request);
    if (!view)
        return NULL;
    ExplorePage *page = g_new(ExplorePage, 1);
    *page = (ExplorePage){request, view, g_string_new("")};
    page->explorer = explorer_new(view->results, view->scope, view->query, page->html);
    return page;
}

void explore_page_free(ExplorePage *page) {
    if (!page)
        return;
    explorer_free(page->explorer);
    g_string_free(page->html, TRUE);
    g_free(page);
}

void explore_page_add_examined(ExplorePage *page) {
    page->explorer->examined = fetched_view_findings(page->request, page->view->history)->pages;
}

void explore_page_show(ExplorePage *page, const char *title, json_t *values) {
    json_t *all = json_pack("{s:o, s:o}", "title", template_text(title), "html",
                            template_text(page->html->str));
    if (values)
        json_object_update_new(all, values);
    client_view_show(page->request, page->view, "explore", title, all);
}
