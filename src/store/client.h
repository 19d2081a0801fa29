/* A client's folder: client.json, and the runs under it. */
#pragma once

#include "model/client.h"
#include "store/run.h"

#define CLIENT_MANIFEST "client.json"
/* In a run that lies outside its client's folder: the way there. */
#define CLIENT_LINK "client.link"

/* How many folders deep a client's runs are sought, and the clients in a folder. */
enum { CLIENT_DEPTH_MAX = 6, CLIENTS_DEPTH_MAX = 3 };

/* Also true where client.json is damaged or the disk fails to give it, so that client_read reports
 * that. Another program's client.json makes no client, nor does one that this user may not read. */
bool client_is_at(const char *dir);
/* Warns of a client.json above `path` that this user may not read, since it may be a client's. */
void client_warn_if_forbidden(const char *path, Problems *problems);
/* The folder of the nearest client that `path` is, or lies in. NULL when there is none.
 * It is relative where `path` allows. The caller frees it. */
char *client_locate(const char *path);

/* Refuses a folder that is not a client, or is of a newer format. */
Client *client_read(const char *dir, Arena *arena, Problems *problems);

/* Only under the lock of the client's folder. */
bool client_write(const Client *client, const char *dir, Problems *problems);

/* The client that the link in a run leads to, or NULL, as also after a problem. The caller frees
 * it. */
char *client_follow_link(const char *run_dir, Problems *problems);
/* Writes into `folder` the link of the run at `run_dir`, unless that finds its client already. */
bool client_link_run(const char *folder, const char *run_dir, const char *client_dir,
                     Problems *problems);

/* What ClientRun.inode holds for that folder. NULL when there is none. */
const char *client_inode_of(const char *run_dir, Arena *arena);

/* The folders of the clients at most `depth` folders under `dir`, and of `dir` if it is one.
 * This and client_runs_under report only a failure of the machine, and may then lack some. */
TextList client_dirs_under(const char *dir, int depth, Arena *arena, Problems *problems);

typedef LIST_OF(const RunHead *) RunHeadList;

/* The runs at most `depth` folders under `dir`, in the order of their paths. It passes over hidden
 * folders, links, unpacked bundles and other clients. */
RunHeadList client_runs_under(const char *dir, int depth, Arena *arena, Problems *problems);
