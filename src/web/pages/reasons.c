/* reasons: how answers speak of each brand, and why. */
#include "render/explore/reasons.h"
#include "web/parts/explore_page.h"

static void get(WebRequest *request) {
    g_autoptr(ExplorePage) page = explore_page_open(request);
    if (!page)
        return;
    ToneGaps gaps = explore_reasons(page->explorer);
    explore_page_show(page, TR("Reasons"),
                      gaps.tone || gaps.reasons
                          ? json_pack("{s:{s:b}}", "toneGaps", "lacksTone", gaps.tone)
                          : NULL);
}

const Route ROUTE_REASONS = {"reasons", .role = ROLE_VIEWER, .is_client_view = true, .get = get};
