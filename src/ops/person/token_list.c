#include "ops/person/token.h"

static const Member TOKEN_MEMBERS[] = {
    MEMBER(TokenResult, token.name, "name", &TEXT_SHAPE, "its name"),
    MEMBER(TokenResult, token.person, "person", &TEXT_OR_NULL_SHAPE, "the person's name"),
    MEMBER(TokenResult, token.role, "role", CHOICE_OF(ROLE_NAMES), "its role"),
    MEMBER(TokenResult, token.created_at, "createdAt", &TIME_SHAPE, "when it was made"),
    MEMBER(TokenResult, secret, "token", &TEXT_OR_NULL_SHAPE,
           "a new token, which is shown only once", .optional = true),
};
const Shape TOKEN_RESULT_SHAPE = {OBJECT_OF(TokenResult, TOKEN_MEMBERS)};

static const Member MEMBERS[] = {
    MEMBER(TokensResult, tokens, "tokens", LIST_SHAPE_OF(&TOKEN_RESULT_SHAPE), "the tokens"),
};
static const Shape RESULT = {OBJECT_OF(TokensResult, MEMBERS)};

static bool run(OpCall *call, const void *input G_GNUC_UNUSED, void *value) {
    TokensResult *result = value;
    OpenPeople open;
    if (!op_open_people(call, &open))
        return false;
    FOR_EACH (token, open.people->tokens)
        *LIST_ADD(call->arena, result->tokens) = (TokenResult){*token};
    if (!result->tokens.count)
        LIST_SET_EMPTY(call->arena, result->tokens);
    FOR_EACH (person, open.people->people)
        *LIST_ADD(call->arena, result->people) = person->name;
    return true;
}

const Operation OPERATION_TOKEN_LIST = {
    "token.list",       "List the tokens of other programs", .result = &RESULT,
    .role = ROLE_OWNER, .is_for_server_owner = true,         .run = run,
};
