/* sources, site/HOST and page?url=NAME: what the answers cite. */
#include "render/explore/sources.h"
#include "base/link.h"
#include "render/explore/source.h"
#include "web/parts/explore_page.h"

static void get_sources(WebRequest *request) {
    g_autoptr(ExplorePage) page = explore_page_open(request);
    if (!page)
        return;
    explore_page_add_examined(page);
    explore_sources(page->explorer);
    explore_page_show(page, TR("Sources"), NULL);
}

static void show_source(ExplorePage *page, SourceKind kind, const char *name) {
    explore_page_add_examined(page);
    explore_source(page->explorer, kind, name);
    explore_page_show(page, name, NULL);
}

/* A host within a site stands for the site, since only that is counted. */
static void get_site(WebRequest *request) {
    g_autoptr(ExplorePage) page = *request->rest ? explore_page_open(request) : NULL;
    if (!page)
        return;
    Host host;
    CaptureSource source = {.host = domain_parse(request->rest, &host) ? host.name : request->rest};
    show_source(page, SOURCE_SITE,
                citations_place(page->view->results->citations, &source, request->arena).site);
}

/* It also takes a link as it is copied from a browser. */
static void get_page(WebRequest *request) {
    const Field *given = request_text(request, "url") ? request_field(request, "url") : NULL;
    g_autoptr(ExplorePage) page = given ? explore_page_open(request) : NULL;
    if (!page)
        return;
    Host host;
    show_source(page, SOURCE_PAGE,
                url_parse_web(given->value, &host)
                    ? arena_take(request->arena, link_page_name(given->value, host.name))
                    : given->value);
}

const Route ROUTE_SOURCES = {"sources", .role = ROLE_VIEWER, .is_client_view = true,
                             .get = get_sources};
const Route ROUTE_SITE = {"site", .role = ROLE_VIEWER, .takes_rest = true, .is_client_view = true,
                          .get = get_site};
const Route ROUTE_PAGE = {"page", .role = ROLE_VIEWER, .is_client_view = true, .get = get_page};
