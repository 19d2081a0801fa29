/* Where a web address ends when it is written out in a sentence, in any script. */
#pragma once

#include <stddef.h>

/* The bytes of the "http://…" or "https://…" at `at`, or 0 when no address starts there. It
 * reads no further than about `most` bytes. */
size_t bare_address_length(const char *at, size_t most);

/* The bytes of the path, query and fragment at `at`, which follows a host. */
size_t bare_address_path_length(const char *at, size_t most);
