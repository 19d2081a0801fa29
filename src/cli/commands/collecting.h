/* What the commands that ask engines share. */
#pragma once

#include "cli/command.h"

#define QUIET_OPTION \
    { "quiet", NULL, "print only problems, as cron likes" }

/* Lets Ctrl-C stop the work cleanly, and shows its progress and problems as they come. */
void collecting_prepare(Call *call);
