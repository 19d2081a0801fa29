#include "sources/common/own_search.h"

#include "base/text.h"

bool link_is_own_search(const Builder *builder, const char *link) {
    if (!link)
        return false;
    g_autoptr(Arena) scratch = arena_new();
    Destination to = link_resolve(link, NULL, scratch);
    const char *path = to.url ? strchr(strstr(to.url, "://") + strlen("://"), '/') : link;
    if (!path)
        return false;
    if (text_equal(builder->capture->conditions.surface, "chatgpt_search"))
        return to.host && host_is_within(to.host, "chatgpt.com") && g_str_has_prefix(path, "/?");
    return (!to.url || (to.host && host_is_google(to.host))) &&
           (g_str_has_prefix(path, "/search?") || g_str_has_prefix(path, "/shopping/product/") ||
            g_str_has_prefix(path, "/viewer/"));
}
