/* What the Hand over page shares with the downloads that it leads to. */
#pragma once

#include "web/http/request.h"

/* What this browser last took: the language of a document, and the digest of a bundle. */
#define HANDOVER_LANGUAGE_COOKIE "document-language"
#define HANDOVER_DIGEST_COOKIE "bundle"

void handover_show(WebRequest *request);
