#include "base/os/public_address.h"

#include <glib.h>
#include <netinet/in.h>
#include <string.h>

typedef struct {
    uint8_t bytes[16];
    unsigned bits;
} Prefix;

/* From IANA's registries of special-purpose addresses. */
static const Prefix RESERVED_4[] = {
    {{0}, 8},
    {{10}, 8},
    {{100, 64}, 10},
    {{127}, 8},
    {{168, 63, 129, 16}, 32}, /* not in the registry: by it an Azure machine reaches its host */
    {{169, 254}, 16},
    {{172, 16}, 12},
    {{192, 0, 0}, 24},
    {{192, 0, 2}, 24},
    {{192, 88, 99}, 24},
    {{192, 168}, 16},
    {{198, 18}, 15},
    {{198, 51, 100}, 24},
    {{203, 0, 113}, 24},
    {{224}, 3},
};
static const Prefix GLOBAL_6 = {{0x20}, 3};
static const Prefix RESERVED_6[] = {
    {{0x20, 0x01}, 23}, /* Teredo and other protocols */
    {{0x20, 0x01, 0x0d, 0xb8}, 32},
    {{0x3f, 0xff}, 20},
};
/* An IPv4 address follows each of these: mapped, NAT64 and 6to4. */
static const Prefix CARRIERS[] = {
    {{[10] = 0xff, 0xff}, 96},
    {{0x00, 0x64, 0xff, 0x9b}, 96},
    {{0x20, 0x02}, 16},
};

static bool has_prefix(const uint8_t *bytes, const Prefix *prefix) {
    unsigned whole = prefix->bits / 8, rest = prefix->bits % 8;
    return memcmp(bytes, prefix->bytes, whole) == 0 &&
           (!rest || (bytes[whole] ^ prefix->bytes[whole]) >> (8 - rest) == 0);
}

static const Prefix *find_prefix(const uint8_t *bytes, const Prefix *prefixes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (has_prefix(bytes, &prefixes[i]))
            return &prefixes[i];
    return NULL;
}

static bool is_public_4(const uint8_t *bytes) {
    return !find_prefix(bytes, RESERVED_4, G_N_ELEMENTS(RESERVED_4));
}

static bool is_public_6(const uint8_t *bytes) {
    const Prefix *carrier = find_prefix(bytes, CARRIERS, G_N_ELEMENTS(CARRIERS));
    if (carrier)
        return is_public_4(bytes + carrier->bits / 8);
    return has_prefix(bytes, &GLOBAL_6) &&
           !find_prefix(bytes, RESERVED_6, G_N_ELEMENTS(RESERVED_6));
}

bool address_is_public(const struct sockaddr *address) {
    if (address->sa_family == AF_INET)
        return is_public_4((const uint8_t *)&((const struct sockaddr_in *)address)->sin_addr);
    return address->sa_family == AF_INET6 &&
           is_public_6(((const struct sockaddr_in6 *)address)->sin6_addr.s6_addr);
}
