/* The language of a request's pages: the one that was chosen in the footer, else the first of the
 * browser's that the workbench speaks, else English. It is the thread's language from then on. */
#pragma once

#include "base/language.h"
#include "web/http/request.h"

#include <microhttpd.h>

/* For request_remember. */
#define LANGUAGE_COOKIE "pages-language"

Language page_language_of(struct MHD_Connection *connection);

/* For the footer: each language's `code` and `name`, whether it is `current`, and the `address`
 * that switches to it and comes back to this page. */
json_t *page_language_choices(const WebRequest *request);
