/* The clients in a folder, and which of them a name or an id stands for. */
#pragma once

#include "store/cycles.h"

typedef struct {
    const char *id, *name;
    const char *dir;
    const Client *client; /* NULL for a run that has none, and stands as one */
    const char *key;      /* the way to it from the folder of clients */
} FoundClient;
typedef LIST_OF(FoundClient) FoundClients;

/* In the order of their folders. It reports only a failure of the machine. The folders of those
 * that are damaged go to `damaged`, which may be NULL. */
FoundClients clients_find(const char *folder, TextList *damaged, Arena *arena, Problems *problems);

/* Several where a folder was copied. */
FoundClients clients_with_id(FoundClients clients, const char *id, Arena *arena);
/* Whether that is its id, or its name to the letter. */
bool found_client_is(const FoundClient *found, const char *typed);
/* Those that are so called, or else those whose name differs only in case, accents or
 * punctuation. */
FoundClients clients_called(FoundClients clients, const char *typed, Arena *arena);

/* Its cycles that are not missing, oldest first and unopened. It reports only a failure of the
 * machine. */
Cycles found_client_cycles(const FoundClient *found, Arena *arena, Problems *problems);
/* Of a client's cycles, oldest first, the latest in use that opens tells. It reports only a failure
 * of the machine. */
Maybe cycles_are_sample(Cycles cycles, Problems *problems);
