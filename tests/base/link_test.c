#include "base/link.h"

/* A link that needs no change takes a shorter way, which a space before it closes. */
static void test_plain_links_resolve_as_others_do(void) {
    static const char *const STARTS[] = {"https://", "http://", "HTTP://", "https://u@", "ftp://"};
    static const char *const HOSTS[] = {"a.example",    "A.example",  "a.example.",
                                        "a.example:80", "a.example:", "bü.example",
                                        "[::1]",        "",           "www.google.com"};
    static const char *const PARTS[] = {"/", "/url?q=https://b.example/",
                                        "?", "#",
                                        "%", "%4a",
                                        "|", "^",
                                        "é", "x",
                                        "&", " ",
                                        "{", "\"",
                                        "~"};
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 5000; i++) {
        g_autoptr(GString) spaced = g_string_new(" ");
        g_string_append(spaced, STARTS[g_rand_int(random) % G_N_ELEMENTS(STARTS)]);
        g_string_append(spaced, HOSTS[g_rand_int(random) % G_N_ELEMENTS(HOSTS)]);
        for (int parts = i % 4; parts > 0; parts--)
            g_string_append(spaced, PARTS[g_rand_int(random) % G_N_ELEMENTS(PARTS)]);
        Destination wanted = link_resolve(spaced->str, NULL, arena);
        Destination found = link_resolve(spaced->str + 1, NULL, arena);
        g_assert_cmpstr(found.url, ==, wanted.url);
        g_assert_cmpstr(found.host, ==, wanted.host);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/link/plain", test_plain_links_resolve_as_others_do);
    return g_test_run();
}
