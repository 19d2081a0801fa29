#include "model/person.h"

#include "base/text.h"
#include "base/url.h"

enum { HTTPS_PORT = 443 };

static const Member SECRET_MEMBERS[] = {
    MEMBER(HashedSecret, hash, "hash", &FILLED_TEXT_SHAPE, "the SHA-256 of the secret"),
    MEMBER(HashedSecret, expires_at, "expiresAt", &TIME_SHAPE, "when it stops working"),
};
#define SECRET OBJECT_OF(HashedSecret, SECRET_MEMBERS), KEEPING_UNKNOWN(HashedSecret)
static const Shape SECRET_SHAPE = {SECRET};
static const Shape SECRET_OR_NULL_SHAPE = {SECRET, .nullable = true};

static const Member CLIENT_MEMBERS[] = {
    MEMBER(GrantedClient, id, "id", &FILLED_TEXT_SHAPE, "the client's lasting id"),
    MEMBER(GrantedClient, dir, "dir", &FILLED_TEXT_SHAPE, "its folder, when it was granted"),
};
static const Shape GRANTED_SHAPE = {OBJECT_OF(GrantedClient, CLIENT_MEMBERS),
                                    KEEPING_UNKNOWN(GrantedClient)};

static const Member PERSON_MEMBERS[] = {
    MEMBER(Person, name, "name", &FILLED_TEXT_SHAPE, "the person's name"),
    MEMBER(Person, role, "role", CHOICE_OF(ROLE_NAMES), "their role"),
    MEMBER(Person, has_all_clients, "allClients", &BOOL_SHAPE, "true for every client"),
    MEMBER(Person, clients, "clients", LIST_SHAPE_OF(&GRANTED_SHAPE), "else a list of clients",
           .optional = true),
    MEMBER(Person, link, "link", &SECRET_OR_NULL_SHAPE, "their unused link", .optional = true),
    MEMBER(Person, sessions, "sessions", LIST_SHAPE_OF(&SECRET_SHAPE), "a list of sessions",
           .optional = true),
};
static const Shape PERSON_SHAPE = {OBJECT_OF(Person, PERSON_MEMBERS), KEEPING_UNKNOWN(Person)};

static const Member TOKEN_MEMBERS[] = {
    MEMBER(ApiToken, name, "name", &FILLED_TEXT_SHAPE, "the token's name"),
    MEMBER(ApiToken, hash, "hash", &FILLED_TEXT_SHAPE, "the SHA-256 of the secret"),
    MEMBER(ApiToken, person, "person", &TEXT_OR_NULL_SHAPE, "the person's name", .optional = true),
    MEMBER(ApiToken, access, "access", &TEXT_OR_NULL_SHAPE, "a digest of their access",
           .optional = true),
    MEMBER(ApiToken, role, "role", CHOICE_OF(ROLE_NAMES), "its role"),
    MEMBER(ApiToken, created_at, "createdAt", &TIME_SHAPE, "when it was made"),
};
static const Shape TOKEN_SHAPE = {OBJECT_OF(ApiToken, TOKEN_MEMBERS), KEEPING_UNKNOWN(ApiToken)};

static const Member MEMBERS[] = {
    MEMBER(People, format, "format", &TEXT_SHAPE, "\"" PEOPLE_FORMAT "\""),
    MEMBER(People, public_url, "publicUrl", &TEXT_OR_NULL_SHAPE, "the workbench's address",
           .optional = true),
    MEMBER(People, people, "people", LIST_SHAPE_OF(&PERSON_SHAPE), "a list of people",
           .optional = true),
    MEMBER(People, tokens, "tokens", LIST_SHAPE_OF(&TOKEN_SHAPE), "a list of tokens",
           .optional = true),
};
const Shape PEOPLE_SHAPE = {OBJECT_OF(People, MEMBERS), KEEPING_UNKNOWN(People)};

bool people_have_owner(const People *people) {
    FOR_EACH (person, people->people)
        if (person_owns_server(person))
            return true;
    return false;
}

static char *name_key(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return text_normalize(folded, G_NORMALIZE_ALL);
}

Person *people_find(const People *people, const char *name) {
    g_autofree char *wanted = name_key(name);
    FOR_EACH (person, people->people) {
        g_autofree char *key = name_key(person->name);
        if (text_equal(key, wanted))
            return person;
    }
    return NULL;
}

const char *person_access_stamp(const Person *person, Arena *arena) {
    GString *stamp = g_string_new("");
    g_string_printf(stamp, "%s\n%s\n%d", person->name, ROLE_NAMES[person->role],
                    person->has_all_clients);
    FOR_EACH (client, person->clients)
        g_string_append_printf(stamp, "\n%s", client->id);
    return arena_take(arena, g_string_free(stamp, FALSE));
}

const char *public_url_parse(const char *typed, Arena *arena) {
    Host host;
    if (!url_parse_web(typed, &host) ||
        !g_regex_match_simple("^https://[^/?#@]+/?$", typed, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return NULL;
    g_autoptr(GUri) uri = g_uri_parse(typed, G_URI_FLAGS_NONE, NULL);
    if (!uri)
        return NULL;
    int port = g_uri_get_port(uri);
    return port < 0 || port == HTTPS_PORT ? arena_printf(arena, "https://%s", host.name)
                                          : arena_printf(arena, "https://%s:%d", host.name, port);
}
