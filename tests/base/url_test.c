#include "base/url.h"

#include <glib.h>

static void test_hosts(void) {
    static const char *const CASES[][2] = {
        {"HTTP://Shop.Example.:80/x", "shop.example"},
        {"https://name:secret@shop.example?a@b", "shop.example"},
        {"https://bücher.example/ü", "xn--bcher-kva.example"},
        {"https://[2001:DB8::1]:8443/", "[2001:db8::1]"},
        {"https://shop.example#:~:text=a,b", "shop.example"},
        {"https://other.example\\.shop.example/", NULL},
        {"https:///path", NULL},
        {"https://shop..example/", NULL},
        {"https://shop.example:99999/", NULL},
        {"https://shop.example/a b", NULL},
        {"https://shop.example/a\u00a0b", NULL},
        {"https://[", NULL},
        {"https:shop.example", NULL},
        {"ftp://shop.example/", NULL},
        {"htt", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Host host;
        g_assert_cmpstr(url_parse_web(CASES[i][0], &host) ? host.name : NULL, ==, CASES[i][1]);
    }
}

static void test_domains(void) {
    static const char *const CASES[][2] = {{"WWW.Shop.Example.", "shop.example"},
                                           {"a-b.co.uk", "a-b.co.uk"},
                                           {"localhost", NULL},
                                           {"192.0.2.1", NULL},
                                           {"shop.example/", NULL},
                                           {"shop.example:80", NULL},
                                           {"-shop.example", NULL},
                                           {" shop.example", NULL},
                                           {"", NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Host domain;
        g_assert_cmpstr(domain_parse(CASES[i][0], &domain) ? domain.name : NULL, ==, CASES[i][1]);
    }
    g_assert_true(host_is_within("docs.shop.example", "shop.example"));
    g_assert_false(host_is_within("workshop.example", "shop.example"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/url/hosts", test_hosts);
    g_test_add_func("/url/domains", test_domains);
    return g_test_run();
}
