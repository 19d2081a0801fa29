/* The addresses here are only bytes in memory: nothing opens a socket. */
#include "base/os/public_address.h"

#include <arpa/inet.h>
#include <glib.h>

static bool is_public(const char *text) {
    struct sockaddr_in four = {.sin_family = AF_INET};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6};
    if (inet_pton(AF_INET, text, &four.sin_addr) == 1)
        return address_is_public((struct sockaddr *)&four);
    g_assert_cmpint(inet_pton(AF_INET6, text, &six.sin6_addr), ==, 1);
    return address_is_public((struct sockaddr *)&six);
}

static void expect(const char *text, bool wanted) {
    if (is_public(text) != wanted)
        g_error("%s is %s", text, wanted ? "refused" : "allowed");
}

/* Each IPv4 address is judged alike by itself, mapped, behind NAT64 and in 6to4. */
static void expect_in_every_form(uint32_t number, bool wanted) {
    g_autofree char *plain = g_strdup_printf("%u.%u.%u.%u", number >> 24, number >> 16 & 255,
                                             number >> 8 & 255, number & 255);
    g_autofree char *mapped = g_strconcat("::ffff:", plain, NULL);
    g_autofree char *translated = g_strconcat("64:ff9b::", plain, NULL);
    g_autofree char *tunnelled = g_strdup_printf("2002:%x:%x::1", number >> 16, number & 0xffff);
    expect(plain, wanted);
    expect(mapped, wanted);
    expect(translated, wanted);
    expect(tunnelled, wanted);
}

static void test_both_ends_of_each_range(void) {
    static const char *const RANGES[][2] = {
        {"0.0.0.0", "0.255.255.255"},       {"10.0.0.0", "10.255.255.255"},
        {"100.64.0.0", "100.127.255.255"},  {"127.0.0.0", "127.255.255.255"},
        {"168.63.129.16", "168.63.129.16"}, {"169.254.0.0", "169.254.255.255"},
        {"172.16.0.0", "172.31.255.255"},   {"192.0.0.0", "192.0.0.255"},
        {"192.0.2.0", "192.0.2.255"},       {"192.88.99.0", "192.88.99.255"},
        {"192.168.0.0", "192.168.255.255"}, {"198.18.0.0", "198.19.255.255"},
        {"198.51.100.0", "198.51.100.255"}, {"203.0.113.0", "203.0.113.255"},
        {"224.0.0.0", "255.255.255.255"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(RANGES); i++) {
        uint32_t first = ntohl(inet_addr(RANGES[i][0])), last = ntohl(inet_addr(RANGES[i][1]));
        expect_in_every_form(first, false);
        expect_in_every_form(last, false);
        if (first)
            expect_in_every_form(first - 1, true);
        if (last < G_MAXUINT32)
            expect_in_every_form(last + 1, true);
    }
}

static void test_ipv6(void) {
    static const char *const REFUSED[] = {"::",
                                          "::1",
                                          "::11.0.0.1",
                                          "::ffff:0:11.0.0.1",
                                          "64:ff9b:1::11.0.0.1",
                                          "100::1",
                                          "1fff::1",
                                          "2001::1",
                                          "2001:1ff::1",
                                          "2001:db8::1",
                                          "3fff::1",
                                          "3fff:fff::1",
                                          "4000::1",
                                          "5f00::1",
                                          "fc00::1",
                                          "fdff::1",
                                          "fe80::1",
                                          "fec0::1",
                                          "ff02::1"};
    static const char *const ALLOWED[] = {"2000::1", "2001:200::1", "2001:db9::1", "2a00::1",
                                          "3fff:1000::1"};
    for (size_t i = 0; i < G_N_ELEMENTS(REFUSED); i++)
        expect(REFUSED[i], false);
    for (size_t i = 0; i < G_N_ELEMENTS(ALLOWED); i++)
        expect(ALLOWED[i], true);
    g_assert_false(address_is_public(&(struct sockaddr){.sa_family = AF_UNIX}));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/public-address/ranges", test_both_ends_of_each_range);
    g_test_add_func("/public-address/ipv6", test_ipv6);
    return g_test_run();
}
