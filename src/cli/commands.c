#include "cli/command.h"

extern const Command COMMAND_DEMO, COMMAND_INIT, COMMAND_DRAFT, COMMAND_VALIDATE, COMMAND_IMPORT,
    COMMAND_REPORT, COMMAND_COMPARE, COMMAND_ACTION_ADD, COMMAND_ACTION_IMPLEMENT,
    COMMAND_ACTION_RETEST, COMMAND_ACTION_CLOSE, COMMAND_ACTION_LIST, COMMAND_VALIDATE_ACTIONS,
    COMMAND_SCHEMA, COMMAND_REPAIR;

#define COMMANDS(...) ((const Command *const[]){__VA_ARGS__, NULL})

const CommandGroup COMMAND_GROUPS[] = {
    {"Start", COMMANDS(&COMMAND_DEMO, &COMMAND_INIT)},
    {"Record", COMMANDS(&COMMAND_DRAFT, &COMMAND_VALIDATE, &COMMAND_IMPORT)},
    {"Measure", COMMANDS(&COMMAND_REPORT, &COMMAND_COMPARE)},
    {"Act", COMMANDS(&COMMAND_ACTION_ADD, &COMMAND_ACTION_IMPLEMENT, &COMMAND_ACTION_RETEST,
                     &COMMAND_ACTION_CLOSE, &COMMAND_ACTION_LIST, &COMMAND_VALIDATE_ACTIONS)},
    {"Tools", COMMANDS(&COMMAND_SCHEMA, &COMMAND_REPAIR)},
    {NULL},
};

const Option *const COMMON_OPTIONS =
    OPTIONS({"json", NULL, "print the result and any problems as one JSON object"},
            {"threads", "N", "how many threads read journals (default: one a core)"},
            {"help", NULL, "show this help"});
