/* Help, made from the tables of commands and options. */
#pragma once

#include "cli/command.h"

/* Lists the commands: all of them, or with `family` those whose names begin with that word. */
void help_overview(const Call *call, const char *family);
void help_command(const Call *call);
