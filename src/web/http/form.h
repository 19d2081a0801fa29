/* Reads a request's fields as they arrive: from its query, its cookies, or a form in either of the
 * two encodings. */
#pragma once

#include "web/http/form_body.h"

#include <microhttpd.h>

typedef struct Form Form;

/* NULL when the body is not a form. */
Form *form_new(struct MHD_Connection *connection, Arena *arena);
void form_add(Form *form, const char *bytes, size_t length);
/* Frees the form. False when it was malformed, or had no fields or too many. */
bool form_finish(Form *form, Fields *fields);

void form_add_values(struct MHD_Connection *connection, enum MHD_ValueKind kind, Fields *fields,
                     Arena *arena);
