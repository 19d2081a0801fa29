#include "ops/person/person.h"
#include "workflow/team/tokens.h"

static const Member FIELDS[] = {
    PERSON_NAME_FIELD,
    MEMBER(PersonInput, signs_out, "signOut", &BOOL_SHAPE,
           "also sign them out everywhere, as after a lost laptop", .optional = true),
    PUBLIC_URL_FIELD,
};
static const Shape INPUT = {OBJECT_OF(PersonInput, FIELDS)};

static bool run(OpCall *call, const void *input, void *result) {
    OpenPeople open;
    Person *person = op_open_person(call, &open);
    if (person && ((const PersonInput *)input)->signs_out) {
        person->sessions.count = 0;
        tokens_revoke_all_of(open.people, person);
    }
    return person && op_save_person_with_link(call, &open, person, result);
}

const Operation OPERATION_PERSON_LINK = {
    "person.link",
    "Make a fresh sign-in link for a person",
    "It works once, within 7 days, and their earlier link stops working.",
    .input = &INPUT,
    .result = &PERSON_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .run = run,
};
