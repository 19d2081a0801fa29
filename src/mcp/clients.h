/* The clients in the served folder. A tool names one by its id or name, so that no path from a
 * caller reaches the file system. A run that has no client stands as one. */
#pragma once

#include "ops/operation.h"

/* Only a tool calls it, on the served folder. */
extern const Operation LIST_CLIENTS;

/* The folder of that client or of its cycle. Either name may be NULL, for the only client and for
 * the latest cycle. NULL after a problem, which lists the right names. */
const char *served_find(const char *folder, const char *client, const char *cycle, Arena *arena,
                        Problems *problems);
