#include "base/text.h"
#include "ops/person/token.h"
#include "store/people.h"
#include "workflow/team/tokens.h"

static const Member FIELDS[] = {
    TOKEN_NAME_FIELD,
    MEMBER(TokenInput, person, "person", &FILLED_TEXT_SHAPE,
           "on a team, the person whose clients and role it has", .optional = true),
    MEMBER(TokenInput, role, "role", CHOICE_OF(GRANTED_ROLE_NAMES), "a lesser role than theirs",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(TokenInput, FIELDS)};

static bool has_room(OpCall *call, const People *people, const char *name) {
    if (tokens_named(people, name))
        return problems_add(call->problems, RULE_DUPLICATE_ID, AT_FIELD("name"),
                            TR("A token is already called %s.\nGive this one another name."),
                            QUOTE(name));
    return people->tokens.count < TOKENS_MAX ||
           problems_add(call->problems, RULE_LIMIT, NOWHERE,
                        TR("There are already %d tokens.\nRevoke some."), TOKENS_MAX);
}

static bool run(OpCall *call, const void *given, void *value) {
    const TokenInput *input = given;
    const char *name = op_plain_name(call, input->name);
    OpenPeople open;
    if (!name || !op_open_people(call, &open) || !has_room(call, open.people, name))
        return false;
    if (!input->person && open.people->people.count)
        return op_refuse(call, "person",
                         "On a team, a token is somebody's.\nGive " NAME_FIELD("person") ".");
    const Person *person =
        input->person ? op_find_person(call, &open, "person", input->person) : NULL;
    if (input->person && !person)
        return false;
    Role most = person ? person->role : ROLE_OWNER;
    ApiToken token = {name,
                      .role = op_given(call, "role") ? (Role)(ROLE_VIEWER + input->role) : most,
                      .created_at = moment_from(call->job->now, call->arena)};
    if (token.role > most)
        return op_refuse(call, "role",
                         TR("A token cannot do more than its person.\nChoose a lesser role."));
    const char *secret = tokens_add(open.people, token, person, call->arena, call->problems);
    if (!secret)
        return false;
    *(TokenResult *)value = (TokenResult){*tokens_named(open.people, name), secret};
    return people_write(open.people, open.folder, call->problems);
}

const Operation OPERATION_TOKEN_ADD = {
    "token.add",
    "Make a token for another program",
    "It is shown only once. It works until it is revoked, or its person's role or clients change.",
    .input = &INPUT,
    .result = &TOKEN_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .run = run,
};
