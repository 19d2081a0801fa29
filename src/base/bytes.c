#include "base/bytes.h"

#define IN_JSON(c) ((c) >= ' ' && (c) < 0x7F && (c) != '"' && (c) != '\\')
#define IN_URL(c) (IN_JSON(c) && (c) != ' ' && (c) != '<' && (c) != '>')
#define IN_LINK(c) \
    (IN_URL(c) && (c) != '%' && (c) != '^' && (c) != '`' && (c) != '{' && (c) != '|' && (c) != '}')
#define IN_HTML(c)                                                                       \
    ((c) >= ' ' && (c) < 0x7F && (c) != '&' && (c) != '<' && (c) != '>' && (c) != '"' && \
     (c) != '\'')
#define IN_HOST(c) \
    (((c) >= 'a' && (c) <= 'z') || ((c) >= '0' && (c) <= '9') || (c) == '-' || (c) == '_')

#define ONE(c)                                                           \
    (IN_JSON(c) * BYTE_PLAIN_IN_JSON | IN_URL(c) * BYTE_PLAIN_IN_URL |   \
     IN_HOST(c) * BYTE_PLAIN_IN_HOST | IN_LINK(c) * BYTE_PLAIN_IN_LINK | \
     IN_HTML(c) * BYTE_PLAIN_IN_HTML)
#define FOUR(c) ONE(c), ONE((c) + 1), ONE((c) + 2), ONE((c) + 3)
#define ROW(c) FOUR(c), FOUR((c) + 4), FOUR((c) + 8), FOUR((c) + 12)

const uint8_t BYTE_CLASSES[256] = {[0x20] = ROW(0x20), ROW(0x30), ROW(0x40),
                                   ROW(0x50),          ROW(0x60), ROW(0x70)};
