/* The two encodings in which a browser sends a form. libmicrohttpd's own reader announces an empty
 * field just as it does the start of the next, so fields of one name would run together. */
#pragma once

#include "web/http/request.h"

enum { FORM_BYTES_MAX = 64 * 1024 * 1024, FORM_FIELDS_MAX = 20000 };

/* `type` is a Content-Type, or NULL. */
bool form_body_is_known(const char *type);
/* Adds the fields of a body of a known type, which a NUL follows. False when it is malformed, or
 * has no fields or too many. */
bool form_body_read(const char *type, const char *bytes, size_t length, Fields *fields,
                    Arena *arena);

/* A field of text, made UTF-8 with \n for a line break. */
Field form_text_field(const char *name, const char *bytes, size_t length, Arena *arena);
