/* language/CODE?back=ADDRESS: the footer's switch. This browser keeps the choice. */
#include "base/text.h"
#include "base/workbench_language.h"
#include "web/http/page_language.h"

static bool is_own_address(const char *address) {
    return address && g_regex_match_simple("^/(?![/\\\\])[!-~]*\\z", address, G_REGEX_RAW, 0);
}

static void get(WebRequest *request) {
    Language language = language_named(request->rest);
    if (!text_equal(LANGUAGE_NAMES[language], request->rest) || !language_has_workbench(language))
        return;
    const char *back = request_text(request, "back");
    request_remember(request, LANGUAGE_COOKIE, request->rest);
    request_redirect(request, is_own_address(back) ? back : "/", NULL);
}

const Route ROUTE_LANGUAGE = {"language", .is_public = true, .takes_rest = true, .is_instant = true,
                              .get = get};
