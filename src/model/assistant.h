/* The AI assistants that send visitors to a site, from data/services/assistants.txt. */
#pragma once

#include "base/list.h"

typedef struct {
    const char *id;   /* "chatgpt" */
    const char *name; /* "ChatGPT" */
    TextList spellings;
} Assistant;

typedef LIST_OF(const Assistant) Assistants;

/* They live as long as the program. */
Assistants assistants_all(void);

/* The one that a host, a utm_source or a tool's name for a source stands for. NULL for any other,
 * and so for direct traffic and for search engines. `source` need not end in a NUL. */
const Assistant *assistant_of_source(const char *source, size_t length);

/* The name for a stored id, or else that id. */
const char *assistant_name(const char *id);
