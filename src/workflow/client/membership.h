/* Making a client, and changing which runs it has. Only this rewrites client.json. */
#pragma once

#include "base/os/folder_lock.h"
#include "workflow/client/history.h"

/* A client that is being changed, under its folder's lock. Its runs in `history->client` and
 * `history->cycles` stay side by side. */
typedef struct {
    History *history;
    FolderLock *lock;
    const Job *job;
} Membership;

/* With a `new_name`, a folder that is not a client yet becomes one at the save. NULL after a
 * problem. */
Membership *membership_open(const char *dir, const char *new_name, const Job *job);
void membership_free(Membership *membership);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Membership, membership_free)

void membership_insert(Membership *membership, size_t position, const char *dir, const char *id);
void membership_remove(Membership *membership, size_t position);
/* Says that the cycle at `position` is the run in `dir`. */
void membership_confirm(Membership *membership, size_t position, const char *dir);
/* Writes client.json, with each cycle where it is now. */
bool membership_save(Membership *membership);

/* Renames the folder of the cycle at `position`, and saves. */
bool membership_rename_cycle(Membership *membership, size_t position, const char *name);

/* Commits `folder`, which holds the new run `id` for `dir`, as the client's latest cycle. */
bool membership_commit_run(Membership *membership, NewFolder *folder, const char *dir,
                           const char *id);

/* Makes a client with no run in `dir`, which may hold other things already. */
bool membership_create_client(const char *dir, const char *name, const Job *job);
