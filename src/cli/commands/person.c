#include "ops/person/person.h"
#include "base/text.h"
#include "cli/operation.h"
#include "cli/output.h"
#include "ops/person/token.h"

#define CLIENTS_OPTION FOLDER_OPTION("the folder of clients")
#define ACCESS_OPTIONS                        \
    {"role", "ROLE"}, {"client", "CLIENT"}, { \
        "all-clients"                         \
    }

static void say_person(Call *call, const void *value) {
    const PersonResult *person = value;
    g_autofree char *clients = text_list_join(person->clients, ", ");
    say(call, "%s: %s of %s, signed in on %s.\n", person->name, ROLE_NAMES[person->role],
        person->has_all_clients ? "all clients"
        : *clients              ? clients
                                : "no client that is here",
        COUNTED((size_t)person->sessions, "browser"));
}

static void say_link(Call *call, const void *value) {
    const PersonResult *person = value;
    say(call, "%s\n", person->link);
    say(call, "Send that link to %s alone. It works once, until %s.\n", person->name,
        DAY_TEXT(time_day(person->link_expires_at.at)));
    if (*person->link == '/')
        say(call, "Put the workbench's https address before it.\n");
}

static void say_removed(Call *call, const void *value) {
    say(call, "%s is off the team, and signed out.\n", ((const PersonResult *)value)->name);
}

static void say_people(Call *call, const void *value) {
    const PeopleResult *result = value;
    FOR_EACH (person, result->people)
        say_person(call, person);
    if (!result->people.count)
        say(call, "Nobody is here yet. To add the first owner: "
                  "geoloop person add NAME --role owner --all-clients\n");
}

const Command COMMAND_PERSON_ADD = {
    .operation = &OPERATION_PERSON_ADD,
    .example = "person add 'Your Name' --role owner --all-clients --dir clients",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS(ACCESS_OPTIONS, {"public-url", "URL"}, CLIENTS_OPTION),
    .say = say_link,
};

const Command COMMAND_PERSON_LINK = {
    .operation = &OPERATION_PERSON_LINK,
    .example = "person link 'Your Name' --dir clients",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS({"sign-out"}, {"public-url", "URL"}, CLIENTS_OPTION),
    .say = say_link,
};

const Command COMMAND_PERSON_EDIT = {
    .operation = &OPERATION_PERSON_EDIT,
    .example = "person edit 'Their Name' --role viewer --client Acme --dir clients",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS(ACCESS_OPTIONS, CLIENTS_OPTION),
    .say = say_person,
};

const Command COMMAND_PERSON_REMOVE = {
    .operation = &OPERATION_PERSON_REMOVE,
    .example = "person remove 'Their Name' --dir clients",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS(CLIENTS_OPTION),
    .say = say_removed,
};

const Command COMMAND_PERSON_LIST = {
    .operation = &OPERATION_PERSON_LIST,
    .example = "person list --dir clients",
    .options = OPTIONS(CLIENTS_OPTION),
    .say = say_people,
};

static void say_secret(Call *call, const void *value) {
    const TokenResult *made = value;
    say(call, "%s\n", made->secret);
    say(call, "That token has the role %s. Keep it like a password: it is not shown again.\n",
        ROLE_NAMES[made->token.role]);
}

const Command COMMAND_TOKEN_ADD = {
    .operation = &OPERATION_TOKEN_ADD,
    .example = "token add Dashboard --role viewer --dir clients",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS({"person", "NAME"}, {"role", "ROLE"}, CLIENTS_OPTION),
    .say = say_secret,
};

static void say_revoked(Call *call, const void *value) {
    say(call, "The token %s no longer works.\n", ((const TokenResult *)value)->token.name);
}

const Command COMMAND_TOKEN_REVOKE = {
    .operation = &OPERATION_TOKEN_REVOKE,
    .example = "token revoke Dashboard --dir clients",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS(CLIENTS_OPTION),
    .say = say_revoked,
};

const Command COMMAND_TOKEN_LIST = {
    .operation = &OPERATION_TOKEN_LIST,
    .example = "token list --dir clients",
    .options = OPTIONS(CLIENTS_OPTION),
};
