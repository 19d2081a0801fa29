/* Passwords and the like, in one file that only its owner can read. It lies outside every client
 * and run: geoloop/secrets.json in $XDG_CONFIG_HOME, else in $HOME/.config.
 *
 * A secret is stored with the one destination that it may be sent to, and is lent for no other. So
 * changing a server's address, by whatever means, cannot send its password somewhere else. No
 * problem that is reported here holds any part of the file. */
#pragma once

#include "base/list.h"
#include "base/problems.h"

/* NULL after a problem. */
const char *secrets_path(Arena *arena, Problems *problems);

/* Sets `value`, to NULL when that id has no secret for this destination. */
bool secrets_get(const char *id, const char *destination, const char **value, Arena *arena,
                 Problems *problems);
typedef struct {
    const char *id;
    const char *destination;
    const char *value;
} LentSecret;
typedef LIST_OF(LentSecret) LentSecrets;
/* Adds every secret whose id has this prefix. There are none where there is no folder for them. */
bool secrets_list(const char *prefix, LentSecrets *found, Arena *arena, Problems *problems);
/* Replaces whatever the id had. */
bool secrets_put(const char *id, const char *destination, const char *value, Problems *problems);
/* It is no fault if there is none. */
bool secrets_remove(const char *id, Problems *problems);
