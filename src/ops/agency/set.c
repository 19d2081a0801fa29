#include "base/os/folder_lock.h"
#include "base/text.h"
#include "ops/agency/agency.h"
#include "ops/logo.h"

typedef struct {
    const char *name;
    const char *colour;
    InputFile logo;
    bool no_name;
    bool no_colour;
    bool no_logo;
} Input;

#define FIELD(...) MEMBER(Input, __VA_ARGS__, .optional = true)
static const Member FIELDS[] = {
    FIELD(name, "name", &AGENCY_NAME_SHAPE, "the agency's name"),
    FIELD(colour, "colour", &TEXT_SHAPE, "its colour, like 0a7d5c"),
    FIELD(logo, "logo", &FILE_SHAPE, LOGO_HELP),
    FIELD(no_name, "noName", &BOOL_SHAPE, "take the name away"),
    FIELD(no_colour, "noColour", &BOOL_SHAPE, "take the colour away"),
    FIELD(no_logo, "noLogo", &BOOL_SHAPE, "take the logo away"),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

/* The parts that were given, as they are stored. */
static bool read_given(OpCall *call, const Input *input, Agency *given) {
    if (!call->given)
        return op_refuse(call, NULL,
                         "There is nothing to set.\nGive " NAME_FIELD("name") ", " NAME_FIELD(
                             "colour") " or " NAME_FIELD("logo") ".");
    *given = (Agency){AGENCY_FORMAT, input->name};
    given->colour = input->colour ? agency_colour_of(input->colour, call->arena) : NULL;
    if (input->colour && !given->colour)
        op_refuse(call, "colour",
                  "%s is not a colour's code.\nWrite its six hexadecimal digits, like 0a7d5c.",
                  QUOTE(input->colour));
    if (input_file_is_given(input->logo))
        given->logo = op_read_logo(call, &input->logo);
    Check check = {call->problems, AT_FIELD("name"), call->arena};
    return !problems_errors(call->problems) && shape_check(&AGENCY_SHAPE, given, &check);
}

static void change(const char **part, const char *given, bool is_taken_away) {
    if (given || is_taken_away)
        *part = given;
}

static bool run(OpCall *call, const void *value, void *result) {
    const Input *input = value;
    Agency given = {0};
    const char *folder = read_given(call, input, &given) ? op_agency_folder(call) : NULL;
    g_autoptr(FolderLock) lock = folder ? folder_lock_exclusive(folder, call->problems) : NULL;
    Agency *agency = lock ? agency_read(folder, call->arena, call->problems) : NULL;
    if (!agency)
        return false;
    change(&agency->name, given.name, input->no_name);
    change(&agency->colour, given.colour, input->no_colour);
    change(&agency->logo, given.logo, input->no_logo);
    return agency_write(agency, folder, call->problems) && agency_result_fill(call, folder, result);
}

const Operation OPERATION_AGENCY_SET = {
    "agency.set",
    "Put your agency's name, logo and colour on reports",
    "They count for every client in the folder. What you leave out stays as it is.",
    .input = &INPUT,
    .result = &AGENCY_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .run = run,
};
