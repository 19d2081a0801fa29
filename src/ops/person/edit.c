#include "ops/person/person.h"

static const Member FIELDS[] = {PERSON_NAME_FIELD, PERSON_ACCESS_FIELDS(true)};
static const Shape INPUT = {OBJECT_OF(PersonInput, FIELDS)};

static bool run(OpCall *call, const void *input G_GNUC_UNUSED, void *result) {
    OpenPeople open;
    Person *person = op_open_person(call, &open);
    bool was_owner = person && person_owns_server(person);
    return person && op_set_access(call, &open, person) &&
           op_keep_an_owner(call, &open, was_owner) && op_save_person(call, &open, person, result);
}

const Operation OPERATION_PERSON_EDIT = {
    "person.edit",
    "Change a person's role or clients",
    "It counts at once. The clients that you give replace theirs, and what you leave out stays.",
    .input = &INPUT,
    .result = &PERSON_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .run = run,
};
