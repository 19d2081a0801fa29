/* A fetched body as UTF-8. */
#pragma once

#include "base/arena.h"

/* By its byte-order mark, else its Content-Type, else its <meta>. What does not fit becomes U+FFFD.
 * NULL for what is not text. `content_type` may be NULL. */
const char *page_charset_decode(const char *bytes, size_t length, const char *content_type,
                                Arena *arena);
