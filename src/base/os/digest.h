/* SHA-256, in lower-case hexadecimal. */
#pragma once

#include "base/os/spool.h"

enum { DIGEST_LENGTH = 64 };

typedef struct {
    char hex[DIGEST_LENGTH + 1];
} Digest;

Digest digest_of_bytes(const char *bytes, size_t length);
Digest digest_of_text(const char *text);
/* Nothing can be added to `sum` afterwards. */
Digest digest_finish(GChecksum *sum);
/* In bounded memory. */
bool digest_of_file(const char *path, Digest *digest, Problems *problems);

bool digest_equal(Digest a, Digest b);
/* Reads the digest, in either case, that `text` starts with. */
bool digest_parse(const char *text, Digest *digest);
