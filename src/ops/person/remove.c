#include "ops/person/person.h"

#include <string.h>

static const Member FIELDS[] = {PERSON_NAME_FIELD};
static const Shape INPUT = {OBJECT_OF(PersonInput, FIELDS)};

static bool run(OpCall *call, const void *input G_GNUC_UNUSED, void *result) {
    OpenPeople open;
    Person *person = op_open_person(call, &open);
    if (!person)
        return false;
    Person removed = {person->name, ROLE_NONE};
    bool was_owner = person_owns_server(person);
    const Person *last = &open.people->people.items[--open.people->people.count];
    memmove(person, person + 1, (size_t)(last - person) * sizeof *person);
    return op_keep_an_owner(call, &open, was_owner) &&
           op_save_person(call, &open, &removed, result);
}

const Operation OPERATION_PERSON_REMOVE = {
    "person.remove",
    "Take a person off the team",
    "Their sessions and their link stop working at once. Their reviews keep their name.",
    .input = &INPUT,
    .result = &PERSON_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .run = run,
};
