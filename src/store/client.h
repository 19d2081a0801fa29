/* A client's folder: client.json, and the runs under it. */
#pragma once

#include "model/client.h"
#include "store/run.h"

#define CLIENT_MANIFEST "client.json"

bool client_is_at(const char *dir);
/* The folder of the nearest client that `path` is, or lies in. NULL when there is none.
 * It is relative where `path` allows. The caller frees it. */
char *client_locate(const char *path);

/* Refuses a folder that is not a client, or is of a newer format. */
Client *client_read(const char *dir, Arena *arena, Problems *problems);

typedef LIST_OF(const RunHead *) RunHeadList;

/* The runs at most `depth` folders under `dir`, in the order of their paths. It passes over hidden
 * folders, links, unpacked bundles and other clients. */
RunHeadList client_runs_under(const char *dir, int depth, Arena *arena);
