/* Classes of ASCII bytes, in one look-up, for the scanners that see every byte of a journal. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    BYTE_PLAIN_IN_JSON = 1 << 0, /* needs no escape in a string */
    BYTE_PLAIN_IN_URL = 1 << 1,
    BYTE_PLAIN_IN_HOST = 1 << 2, /* a lower-case letter, a digit, - or _ */
    BYTE_PLAIN_IN_LINK = 1 << 3, /* is never percent-encoded, and starts no such code */
    BYTE_PLAIN_IN_HTML = 1 << 4,
} ByteClass;

extern const uint8_t BYTE_CLASSES[256];

static inline bool byte_is(char byte, ByteClass class) {
    return BYTE_CLASSES[(unsigned char)byte] & class;
}
