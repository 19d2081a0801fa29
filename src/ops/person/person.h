/* What the operations on a team's people share, and their results. */
#pragma once

#include "model/person.h"
#include "ops/input.h"
#include "ops/table.h"
#include "workflow/client/found_clients.h"

/* Each of these operations takes some of these. */
typedef struct {
    const char *name;
    int role; /* in GRANTED_ROLE_NAMES */
    TextList clients;
    bool has_all_clients;
    const char *public_url;
    bool signs_out;
} PersonInput;

/* The names of the roles from ROLE_VIEWER on. */
#define GRANTED_ROLE_NAMES (ROLE_NAMES + ROLE_VIEWER)

#define PERSON_NAME_FIELD MEMBER(PersonInput, name, "name", &FILLED_TEXT_SHAPE, "the person's name")
#define PERSON_ACCESS_FIELDS(is_role_optional)                                                \
    MEMBER(PersonInput, role, "role", CHOICE_OF(GRANTED_ROLE_NAMES), "what they may do",      \
           .optional = (is_role_optional)),                                                   \
        MEMBER(PersonInput, clients, "client", &TEXTS_SHAPE,                                  \
               "a client that the role is for, by its name or its folder", .optional = true), \
        MEMBER(PersonInput, has_all_clients, "allClients", &BOOL_SHAPE,                       \
               "the role is for every client, later ones too", .optional = true)
#define PUBLIC_URL_FIELD                                                                           \
    MEMBER(PersonInput, public_url, "publicUrl", &TEXT_SHAPE,                                      \
           "the workbench's https address, if it has not been served there yet", .optional = true, \
           .is_local = true)

typedef struct {
    const char *name;
    Role role;
    bool has_all_clients;
    TextList clients; /* their names */
    int64_t sessions;
    Moment link_expires_at;
    const char *link;     /* only when it was just made */
    TextList client_keys; /* no member: the `key` of each */
} PersonResult;
extern const Shape PERSON_RESULT_SHAPE;

typedef struct {
    const char *public_url;
    LIST_OF(PersonResult) people;
    FoundClients clients; /* no member: all that can be granted */
} PeopleResult;

/* The people of the call's folder, and its clients. The call owns them, and any lock. */
typedef struct {
    const char *folder;
    People *people;
    FoundClients clients;
} OpenPeople;

/* Without surrounding space. NULL after a problem. */
const char *op_plain_name(OpCall *call, const char *typed);
/* Takes the lock for an operation that writes. */
bool op_open_people(OpCall *call, OpenPeople *open);
/* The same, and then the person with the input's name. NULL after a problem. */
Person *op_open_person(OpCall *call, OpenPeople *open);
/* NULL after a problem, which is about `field`. */
Person *op_find_person(OpCall *call, const OpenPeople *open, const char *field, const char *name);
/* Gives the person the role and the clients of the input, as far as it has them. */
bool op_set_access(OpCall *call, const OpenPeople *open, Person *person);
/* Refuses to leave people who had an owner of all clients without one. */
bool op_keep_an_owner(OpCall *call, const OpenPeople *open, bool had_owner);
/* Writes the people, and describes this one. */
bool op_save_person(OpCall *call, const OpenPeople *open, const Person *person,
                    PersonResult *result);
/* The same, with a new link. */
bool op_save_person_with_link(OpCall *call, const OpenPeople *open, Person *person,
                              PersonResult *result);
PersonResult op_describe_person(OpCall *call, const OpenPeople *open, const Person *person);
