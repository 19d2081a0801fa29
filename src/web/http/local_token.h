/* The token of the lone local user. Each start makes a new one, and those of the last starts on the
 * same folder keep working, so that a restart signs nobody out. Only their hashes are stored, in
 * geoloop/ under $XDG_STATE_HOME, else under $HOME/.local/state. */
#pragma once

#include "base/list.h"
#include "base/problems.h"

typedef struct {
    const char *token;
    TextList hashes; /* of this token and the earlier ones */
} LocalToken;

/* Where nothing can be stored, the token lasts as long as the process. */
bool local_token_make(LocalToken *local, const char *served_dir, Arena *arena, Problems *problems);
/* `given` may be NULL. */
bool local_token_accepts(const LocalToken *local, const char *given);
