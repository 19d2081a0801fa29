/* Names for a list of clients, in which two may be called the same. */
#pragma once

#include "workflow/client/found_clients.h"

/* A copy in which a name that several share is followed by the client's site, and where they share
 * that too, by its folder. */
FoundClients clients_named_apart(FoundClients clients, Arena *arena);
