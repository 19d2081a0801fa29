#include "base/text.h"
#include "ops/person/token.h"
#include "store/people.h"
#include "workflow/team/tokens.h"

static const Member FIELDS[] = {TOKEN_NAME_FIELD};
static const Shape INPUT = {OBJECT_OF(TokenInput, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    const char *name = ((const TokenInput *)input)->name;
    OpenPeople open;
    if (!op_open_people(call, &open))
        return false;
    const ApiToken *token = tokens_named(open.people, name);
    if (!token)
        return problems_add(call->problems, RULE_RECORD_UNKNOWN, AT_FIELD("name"),
                            TR("No token is called %s.\nCheck the name in the list of tokens."),
                            QUOTE(name));
    *(TokenResult *)result = (TokenResult){*token};
    tokens_revoke(open.people, token);
    return people_write(open.people, open.folder, call->problems);
}

const Operation OPERATION_TOKEN_REVOKE = {
    "token.revoke",
    "Revoke a token",
    "It stops working at once.",
    .input = &INPUT,
    .result = &TOKEN_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .run = run,
};
