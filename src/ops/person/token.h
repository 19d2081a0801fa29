/* What the operations on the API's tokens share, and their results. */
#pragma once

#include "ops/person/person.h"

typedef struct {
    const char *name;
    const char *person;
    int role; /* in GRANTED_ROLE_NAMES */
} TokenInput;

#define TOKEN_NAME_FIELD MEMBER(TokenInput, name, "name", &FILLED_TEXT_SHAPE, "the token's name")

typedef struct {
    ApiToken token;
    const char *secret; /* only when it was just made */
} TokenResult;
extern const Shape TOKEN_RESULT_SHAPE;

typedef struct {
    LIST_OF(TokenResult) tokens;
    TextList people; /* no member: the names of all who can have one */
} TokensResult;
