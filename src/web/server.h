/* The workbench's HTTP server: for one person on loopback, or for a team behind a TLS proxy. */
#pragma once

#include "base/job.h"

#include <stdatomic.h>

typedef struct Server Server;

#define LOOPBACK "127.0.0.1"

typedef struct {
    const char *dir;  /* a run, or a folder of runs */
    const char *host; /* the IP address to listen on; only a team's may be other than LOOPBACK */
    unsigned port;    /* 0 picks a free one */
    const char *public_url; /* a team's, from public_url_parse; else NULL */
    const char *keys_file;  /* borrowed; may be NULL */
} ServerOptions;

Server *server_start(const ServerOptions *options, const Job *job);
/* What to open in a browser: the public address, or the local one with its token. */
const char *server_address(const Server *server);
unsigned server_port(const Server *server);
/* Requests are answered on other threads from the start. This starts any tracking that is due, once
 * a minute, and returns once `stop` is set. */
void server_wait(const Server *server, const atomic_bool *stop);

/* Stops every job, and waits for it. */
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)
