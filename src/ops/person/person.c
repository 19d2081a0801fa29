#include "ops/person/person.h"

#include "base/text.h"
#include "ops/context.h"
#include "store/client.h"
#include "store/people.h"
#include "workflow/team/access.h"
#include "workflow/team/sign_in.h"
#include "workflow/team/tokens.h"

static const Member MEMBERS[] = {
    MEMBER(PersonResult, name, "name", &TEXT_SHAPE, "the person's name"),
    MEMBER(PersonResult, role, "role", CHOICE_OF(ROLE_NAMES), "their role"),
    MEMBER(PersonResult, has_all_clients, "allClients", &BOOL_SHAPE, "true for every client"),
    MEMBER(PersonResult, clients, "clients", &TEXTS_SHAPE, "else the names of their clients"),
    MEMBER(PersonResult, sessions, "sessions", &TALLY_SHAPE, "the browsers that are signed in"),
    MEMBER(PersonResult, link_expires_at, "linkExpiresAt", &TIME_OR_NULL_SHAPE,
           "when their unused link stops working"),
    MEMBER(PersonResult, link, "link", &TEXT_OR_NULL_SHAPE, "a new link, which is shown only once",
           .optional = true),
};
const Shape PERSON_RESULT_SHAPE = {OBJECT_OF(PersonResult, MEMBERS)};

static bool is_plain_name(const char *name) {
    size_t length = 0;
    for (const char *cursor = name; *cursor; length++)
        if (text_is_control(text_next(&cursor)))
            return false;
    return !text_is_blank(name) && length <= PERSON_NAME_CHARACTERS_MAX;
}

const char *op_plain_name(OpCall *call, const char *typed) {
    const char *name = g_strstrip(arena_strdup(call->arena, typed));
    if (is_plain_name(name))
        return name;
    op_refuse(call, "name", TR("That cannot be a name.\nGive one line of at most %d characters."),
              PERSON_NAME_CHARACTERS_MAX);
    return NULL;
}

/* A client or a run stands for the folder above it that has people. */
static const char *folder_of(OpCall *call) {
    const char *named = op_named_folder(call);
    bool is_to_be_made = named && call->operation->writes && !fs_exists(named);
    if (!is_to_be_made && !op_clients_folder(call))
        return NULL;
    g_autofree char *run = fs_find_above(named, run_is_at);
    g_autofree char *client = client_locate(named);
    const char *folder =
        run || client ? arena_take(call->arena, fs_find_above(named, people_are_at)) : named;
    if (!folder)
        op_refuse(call, NULL,
                  TR("People belong to a folder of clients, and this is one client or cycle.\n"
                     "Use the folder that holds your clients."));
    return folder;
}

bool op_open_people(OpCall *call, OpenPeople *open) {
    *open = (OpenPeople){folder_of(call)};
    if (!open->folder || (call->operation->writes &&
                          !OP_OWN(call, people_lock(open->folder, call->problems), folder_unlock)))
        return false;
    open->people = people_read(open->folder, call->arena, call->problems);
    open->clients = clients_find(open->folder, NULL, call->arena, call->problems);
    return open->people && !problems_errors(call->problems);
}

Person *op_find_person(OpCall *call, const OpenPeople *open, const char *field, const char *name) {
    Person *person = people_find(open->people, name);
    if (!person)
        problems_add(call->problems, RULE_RECORD_UNKNOWN, AT_FIELD(field),
                     TR("Nobody here is called %s.\nCheck the name in the list of people."),
                     QUOTE(name));
    return person;
}

Person *op_open_person(OpCall *call, OpenPeople *open) {
    const char *name = ((const PersonInput *)call->input)->name;
    return op_open_people(call, open) ? op_find_person(call, open, "name", name) : NULL;
}

/* A folder names one client. A name or an id may fit several. */
static const FoundClient *find_client(OpCall *call, const OpenPeople *open, const char *typed) {
    FOR_EACH (client, open->clients)
        if (text_equal(client->key, typed))
            return client;
    FoundClients called = clients_called(open->clients, typed, call->arena);
    if (called.count > 1)
        op_refuse(call, "client", TR("Several clients are called %s.\nName its folder instead."),
                  QUOTE(typed));
    else if (!called.count)
        op_refuse(call, "client",
                  TR("There is no client %s here.\nGive a client's name or its folder."),
                  QUOTE(typed));
    return called.count == 1 ? called.items : NULL;
}

bool op_set_access(OpCall *call, const OpenPeople *open, Person *person) {
    const PersonInput *input = call->input;
    if (op_given(call, "role"))
        person->role = (Role)(ROLE_VIEWER + input->role);
    if (input->has_all_clients && input->clients.count)
        return op_refuse(call, "client",
                         TR("A role is for all clients or for some.\nChoose only one of the two."));
    if (input->has_all_clients || input->clients.count) {
        person->has_all_clients = input->has_all_clients;
        person->clients = (GrantedClients){0};
    }
    FOR_EACH (typed, input->clients) {
        const FoundClient *client = find_client(call, open, *typed);
        if (client && !access_covers(person, client->id, client->dir))
            *LIST_ADD(call->arena, person->clients) = (GrantedClient){client->id, client->key};
    }
    if (problems_errors(call->problems))
        return false;
    return person->has_all_clients || person->clients.count ||
           op_refuse(call, "client",
                     TR("No client is chosen.\nChoose this person's clients, or all clients."));
}

bool op_keep_an_owner(OpCall *call, const OpenPeople *open, bool had_owner) {
    return !had_owner || people_have_owner(open->people) ||
           problems_add(call->problems, RULE_NOT_ALLOWED, NOWHERE,
                        TR("This is the last owner of all clients, and a team needs one.\n"
                           "Make somebody else such an owner first."));
}

PersonResult op_describe_person(OpCall *call, const OpenPeople *open, const Person *person) {
    PersonResult result = {person->name, person->role, person->has_all_clients};
    FOR_EACH (client, open->clients)
        if (!person->has_all_clients && access_covers(person, client->id, client->dir)) {
            *LIST_ADD(call->arena, result.clients) = client->name;
            *LIST_ADD(call->arena, result.client_keys) = client->key;
        }
    if (!result.clients.count)
        LIST_SET_EMPTY(call->arena, result.clients);
    FOR_EACH (session, person->sessions)
        result.sessions += hashed_secret_is_live(session, call->job->now);
    if (hashed_secret_is_live(person->link, call->job->now))
        result.link_expires_at = person->link->expires_at;
    return result;
}

bool op_save_person(OpCall *call, const OpenPeople *open, const Person *person,
                    PersonResult *result) {
    *result = op_describe_person(call, open, person);
    tokens_revoke_outdated(open->people, call->arena);
    return people_write(open->people, open->folder, call->problems);
}

bool op_save_person_with_link(OpCall *call, const OpenPeople *open, Person *person,
                              PersonResult *result) {
    const char *typed = ((const PersonInput *)call->input)->public_url;
    if (typed && !(open->people->public_url = public_url_parse(typed, call->arena)))
        return op_refuse(call, "publicUrl",
                         "%s cannot be the workbench's address.\nGive https and a host, with no "
                         "path, like https://geo.example.com.",
                         QUOTE(typed));
    const char *link =
        sign_in_make_link(open->people, person, call->job->now, call->arena, call->problems);
    if (!link || !op_save_person(call, open, person, result))
        return false;
    result->link = link;
    return true;
}
