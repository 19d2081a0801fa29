#include "ops/agency/agency.h"
#include "cli/operation.h"
#include "cli/output.h"

#define CLIENTS_OPTION FOLDER_OPTION("the folder of clients")

static void say_agency(Call *call, const void *value) {
    const AgencyResult *result = value;
    const Agency *agency = &result->agency;
    if (!result->dir) {
        say(call, "No agency is set here. `geoloop agency set --help` shows how to set one.\n");
        return;
    }
    say(call, "The reports of all clients in %s have:\n", result->dir);
    say(call, "  name: %s\n", agency->name ? agency->name : "none");
    say(call, "  colour: %s\n", agency->colour ? agency->colour : "the usual one");
    say(call, "  logo: %s\n", agency->logo ? "yes" : "none");
}

const Command COMMAND_AGENCY_SET = {
    .operation = &OPERATION_AGENCY_SET,
    .example = "agency set --name 'North Star' --colour 0a7d5c --logo logo.svg --dir clients",
    .options = OPTIONS({"name"}, {"colour", "CODE"}, {"logo"}, {"no-name"}, {"no-colour"},
                       {"no-logo"}, CLIENTS_OPTION),
    .say = say_agency,
};

const Command COMMAND_AGENCY_SHOW = {
    .operation = &OPERATION_AGENCY_SHOW,
    .example = "agency show --dir clients",
    .options = OPTIONS(CLIENTS_OPTION),
    .say = say_agency,
};

const Command COMMAND_AGENCY_CLEAR = {
    .operation = &OPERATION_AGENCY_CLEAR,
    .example = "agency clear --dir clients",
    .options = OPTIONS(CLIENTS_OPTION),
    .say = say_agency,
};
