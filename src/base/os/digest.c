#include "base/os/digest.h"

#include <string.h>

enum { BLOCK = 64 * 1024 };

Digest digest_finish(GChecksum *sum) {
    Digest digest;
    g_strlcpy(digest.hex, g_checksum_get_string(sum), sizeof digest.hex);
    return digest;
}

Digest digest_of_bytes(const char *bytes, size_t length) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)bytes, (gssize)length);
    return digest_finish(sum);
}

Digest digest_of_text(const char *text) {
    return digest_of_bytes(text, strlen(text));
}

bool digest_of_file(const char *path, Digest *digest, Problems *problems) {
    g_auto(Fd) fd = fs_open_input(path, problems);
    if (fd < 0)
        return false;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree guchar *block = g_malloc(BLOCK);
    for (ssize_t got = BLOCK; got == BLOCK;) {
        got = fs_read(fd, block, BLOCK);
        if (got < 0)
            return fs_fail(problems, "read", path);
        g_checksum_update(sum, block, got);
    }
    *digest = digest_finish(sum);
    return true;
}

bool digest_equal(Digest a, Digest b) {
    return strcmp(a.hex, b.hex) == 0;
}

bool digest_parse(const char *text, Digest *digest) {
    if (strspn(text, "0123456789abcdefABCDEF") != DIGEST_LENGTH)
        return false;
    for (size_t i = 0; i < DIGEST_LENGTH; i++)
        digest->hex[i] = g_ascii_tolower(text[i]);
    digest->hex[DIGEST_LENGTH] = '\0';
    return true;
}
