#include "base/os/random_secret.h"

#include "base/os/fs.h"

#include <sys/random.h>
#include <unistd.h>

const char *random_secret(size_t bytes, Arena *arena, Problems *problems) {
    unsigned char drawn[64];
    g_assert(bytes <= sizeof drawn);
    if (getentropy(drawn, bytes) != 0) {
        fs_fail(problems, "read", "the system's random numbers");
        return NULL;
    }
    char *text = arena_alloc(arena, 2 * bytes + 1);
    for (size_t i = 0; i < bytes; i++)
        g_snprintf(text + 2 * i, 3, "%02x", drawn[i]);
    return text;
}
