#include "ops/person/person.h"

static const Member MEMBERS[] = {
    MEMBER(PeopleResult, public_url, "publicUrl", &TEXT_OR_NULL_SHAPE,
           "the address that links begin with", .label = "Address"),
    MEMBER(PeopleResult, people, "people", LIST_SHAPE_OF(&PERSON_RESULT_SHAPE), "the people"),
};
static const Shape RESULT = {OBJECT_OF(PeopleResult, MEMBERS)};

static bool run(OpCall *call, const void *input G_GNUC_UNUSED, void *value) {
    PeopleResult *result = value;
    OpenPeople open;
    if (!op_open_people(call, &open))
        return false;
    *result = (PeopleResult){open.people->public_url, .clients = open.clients};
    FOR_EACH (person, open.people->people)
        *LIST_ADD(call->arena, result->people) = op_describe_person(call, &open, person);
    if (!result->people.count)
        LIST_SET_EMPTY(call->arena, result->people);
    return true;
}

const Operation OPERATION_PERSON_LIST = {
    "person.list",
    "List the team's people, with their roles and clients",
    .result = &RESULT,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .run = run,
};
