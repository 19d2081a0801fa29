/* Between commands and operations: a command's options fill the operation's fields, and the result
 * is printed. */
#pragma once

#include "base/message.h"
#include "cli/command.h"

/* The command with all that it leaves out taken from its operation. It lives in `arena`. */
const Command *command_complete(const Command *command, Arena *arena);
/* Runs the operation of the call's command, and prints its result. */
void command_run_operation(Call *call);
/* Words a field as its flag, and an operation as its command. It borrows the call. */
Wording command_wording(const Call *call);
/* " --dir RUN", for a command that the user is told to run next; empty from inside the run. */
const char *dir_flag(const Call *call);
