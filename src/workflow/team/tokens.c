#include "workflow/team/tokens.h"

#include "base/os/digest.h"
#include "base/os/random_secret.h"
#include "base/text.h"

/* So that a person, or a scanner of leaked secrets, can tell what it is. */
#define PREFIX "geoloop_"

enum { SECRET_BYTES = 32 };

static const char *access_of(const Person *person, Arena *arena) {
    return arena_strdup(arena, digest_of_text(person_access_stamp(person, arena)).hex);
}

const char *tokens_add(People *people, ApiToken token, const Person *person, Arena *arena,
                       Problems *problems) {
    const char *random = random_secret(SECRET_BYTES, arena, problems);
    if (!random)
        return NULL;
    const char *secret = arena_printf(arena, PREFIX "%s", random);
    token.hash = arena_strdup(arena, digest_of_text(secret).hex);
    token.person = person ? person->name : NULL;
    token.access = person ? access_of(person, arena) : NULL;
    ApiTokens tokens = {0};
    FOR_EACH (old, people->tokens)
        *LIST_ADD(arena, tokens) = *old;
    *LIST_ADD(arena, tokens) = token;
    people->tokens = tokens;
    return secret;
}

const ApiToken *tokens_named(const People *people, const char *name) {
    FOR_EACH (token, people->tokens)
        if (text_equal(token->name, name))
            return token;
    return NULL;
}

void tokens_revoke(People *people, const ApiToken *token) {
    ApiTokens *tokens = &people->tokens;
    size_t position = (size_t)(token - tokens->items);
    memmove(&tokens->items[position], token + 1, (--tokens->count - position) * sizeof *token);
}

void tokens_revoke_all_of(People *people, const Person *person) {
    for (size_t i = people->tokens.count; i-- > 0;)
        if (text_equal(people->tokens.items[i].person, person->name))
            tokens_revoke(people, &people->tokens.items[i]);
}

/* NULL for a token of nobody, and for one that is outdated. */
static const Person *holder_of(const People *people, const ApiToken *token, Arena *arena) {
    const Person *person = token->person ? people_find(people, token->person) : NULL;
    return person && text_equal(token->access, access_of(person, arena)) ? person : NULL;
}

void tokens_revoke_outdated(People *people, Arena *arena) {
    for (size_t i = people->tokens.count; i-- > 0;) {
        const ApiToken *token = &people->tokens.items[i];
        if (token->person && !holder_of(people, token, arena))
            tokens_revoke(people, token);
    }
}

const Person *tokens_find_caller(const People *people, const char *secret, bool has_team,
                                 Arena *arena) {
    Digest hash = digest_of_text(secret);
    FOR_EACH (token, people->tokens) {
        if (!text_equal(token->hash, hash.hex))
            continue;
        const Person *holder = holder_of(people, token, arena);
        if (!holder && (token->person || has_team))
            return NULL;
        Person *caller = ARENA_NEW(arena, Person, 1);
        *caller = holder ? *holder : (Person){token->name, ROLE_OWNER, .has_all_clients = true};
        caller->role = MIN(caller->role, token->role);
        return caller;
    }
    return NULL;
}
