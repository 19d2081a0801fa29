/* The workbench's HTTP server, on the loopback address only. */
#pragma once

#include "base/job.h"

#include <stdatomic.h>

typedef struct Server Server;

/* Serves the run or the folder of runs at `dir`. Port 0 picks a free one. It borrows `keys_file`,
 * which may be NULL. */
Server *server_start(const char *dir, unsigned port, const char *keys_file, const Job *job);
/* With the token. */
const char *server_address(const Server *server);
/* Requests are answered on other threads from the start. This returns once `stop` is set. */
void server_wait(const atomic_bool *stop);

/* Stops every job, and waits for it. */
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)
