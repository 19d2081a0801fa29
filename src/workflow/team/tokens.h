/* The tokens of the HTTP API. Like a session, each is a random secret of 256 bits, of which only
 * the SHA-256 is stored, and nothing is kept in memory. */
#pragma once

#include "model/person.h"

/* Adds a token for `person`, who may be NULL, and gives its secret. NULL after a problem. */
const char *tokens_add(People *people, ApiToken token, const Person *person, Arena *arena,
                       Problems *problems);
/* NULL when none has that name. */
const ApiToken *tokens_named(const People *people, const char *name);
void tokens_revoke(People *people, const ApiToken *token);
void tokens_revoke_all_of(People *people, const Person *person);
/* Revokes the tokens of all who have left, or whose access has changed. */
void tokens_revoke_outdated(People *people, Arena *arena);

/* Who a secret stands for, with the token's role, or NULL. A token of nobody stands for somebody
 * with its own name and all clients, but not on a team's workbench. */
const Person *tokens_find_caller(const People *people, const char *secret, bool has_team,
                                 Arena *arena);
