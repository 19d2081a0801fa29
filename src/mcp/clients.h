/* The clients in the served folder. A tool names one by its id or name, so that no path from a
 * caller reaches the file system. A run that has no client stands as one. */
#pragma once

#include "base/job.h"
#include "base/json/shape.h"

typedef struct {
    const char *id, *name;
    bool is_archived;
    Maybe is_sample;
    TextList cycles; /* their names, the latest first */

    const char *dir;
    TextList cycle_dirs;
} ServedClient;

typedef struct {
    LIST_OF(ServedClient) clients;
} ServedClients;

extern const Shape SERVED_CLIENTS_SHAPE;

/* A client that cannot be read is a warning. */
ServedClients served_clients(const char *dir, Arena *arena, const Job *job);
/* The folder of that client or of its cycle. Either name may be NULL, for the only client and for
 * the latest cycle. NULL after a problem, which lists the right names. */
const char *served_find(ServedClients served, const char *client, const char *cycle, Arena *arena,
                        Problems *problems);
