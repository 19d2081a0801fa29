/* The people who may sign in to a team's workbench, as people.json holds them. */
#pragma once

#include "base/json/shape.h"
#include "model/role.h"

#define PEOPLE_FORMAT "geoloop-people/1"

enum { PEOPLE_MAX = 500, TOKENS_MAX = 500, PERSON_NAME_CHARACTERS_MAX = 100 };

/* A sign-in link or a session. The secret itself is never stored. */
typedef struct {
    const char *hash;
    Moment expires_at;
    UnknownMembers unknown;
} HashedSecret;

typedef struct {
    const char *id;
    const char *dir; /* from the folder of clients. It tells the client from a copy of its folder */
    UnknownMembers unknown;
} GrantedClient;

typedef LIST_OF(GrantedClient) GrantedClients;

struct Person {
    const char *name; /* no other person has it, so that a review's signature names one */
    Role role;
    bool has_all_clients;
    GrantedClients clients;
    HashedSecret *link;             /* the one that is not used yet, or NULL */
    LIST_OF(HashedSecret) sessions; /* oldest first */
    UnknownMembers unknown;
    const char *folder; /* of clients, where the person was read from; not stored */
};

/* What a program shows to the HTTP API. The secret itself is never stored. */
typedef struct {
    const char *name; /* no other token has it */
    const char *hash;
    const char *person; /* whose it is; NULL for the user of a workbench with no team */
    const char *access; /* the SHA-256 of that person's access stamp when it was made */
    Role role;          /* at most theirs */
    Moment created_at;
    UnknownMembers unknown;
} ApiToken;
typedef LIST_OF(ApiToken) ApiTokens;

typedef struct {
    const char *format;
    const char *public_url; /* what links begin with, or NULL */
    LIST_OF(Person) people;
    ApiTokens tokens;
    UnknownMembers unknown;
} People;

extern const Shape PEOPLE_SHAPE;

static inline bool person_owns_server(const Person *person) {
    return person->role == ROLE_OWNER && person->has_all_clients;
}
static inline bool hashed_secret_is_live(const HashedSecret *stored, Micros now) {
    return stored && now < stored->expires_at.at;
}

bool people_have_owner(const People *people);
/* Case makes no difference. NULL when nobody has that name. */
Person *people_find(const People *people, const char *name);
/* A text that differs for another person, and once this one's role or clients change. */
const char *person_access_stamp(const Person *person, Arena *arena);

/* "https://HOST" or "https://HOST:PORT", as a browser states its origin. NULL for an address that
 * is not https, or that holds more than a host and a port. */
const char *public_url_parse(const char *typed, Arena *arena);
