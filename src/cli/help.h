/* Help, made from the tables of commands and options. */
#pragma once

#include "cli/command.h"

#define HELP_PURPOSE "measures whether AI answer engines mention, recommend, cite and rank a brand"
#define HELP_EXIT_STATUS \
    "0 done; 1 refused, with nothing written; 2 wrong usage; 3 the machine or a service failed."

/* Like "geoloop void --reason TEXT [OPTIONS] ID", "--out FILE", and what that option does. */
const char *help_usage(const Command *command, Arena *arena);
const char *help_option_term(const Option *option, Arena *arena);
const char *help_option_text(const Option *option, Arena *arena);

/* Lists the commands whose names begin with `prefix`, or with NULL those of everyday work. */
void help_overview(const Call *call, const char *prefix);
void help_command(const Call *call);
