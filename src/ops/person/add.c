#include "base/text.h"
#include "ops/person/person.h"

static const Member FIELDS[] = {PERSON_NAME_FIELD, PERSON_ACCESS_FIELDS(false), PUBLIC_URL_FIELD};
static const Shape INPUT = {OBJECT_OF(PersonInput, FIELDS)};

static bool has_room(OpCall *call, const People *people, const char *name) {
    if (people_find(people, name))
        return problems_add(call->problems, RULE_NOT_ALLOWED, AT_FIELD("name"),
                            TR("Somebody is already called %s, and a review must name one person.\n"
                               "Make them a new link, or add an initial to tell the two apart."),
                            QUOTE(name));
    return people->people.count < PEOPLE_MAX ||
           problems_add(call->problems, RULE_NOT_ALLOWED, NOWHERE,
                        TR("A team has at most %d people.\nRemove somebody first."), PEOPLE_MAX);
}

static bool run(OpCall *call, const void *input, void *result) {
    const char *name = op_plain_name(call, ((const PersonInput *)input)->name);
    OpenPeople open;
    if (!name || !op_open_people(call, &open) || !has_room(call, open.people, name))
        return false;
    People old = *open.people;
    open.people->people = (People){0}.people;
    FOR_EACH (person, old.people)
        *LIST_ADD(call->arena, open.people->people) = *person;
    Person *person = LIST_ADD(call->arena, open.people->people);
    *person = (Person){name, .folder = open.folder};
    return op_set_access(call, &open, person) &&
           op_save_person_with_link(call, &open, person, result);
}

const Operation OPERATION_PERSON_ADD = {
    "person.add",
    "Add a person to the team, and make their sign-in link",
    "An owner does everything. A reviewer captures and reviews. A viewer only reads the reports. "
    "The link works once, within 7 days.",
    .input = &INPUT,
    .result = &PERSON_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .run = run,
};
