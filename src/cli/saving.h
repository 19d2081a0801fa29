/* What `report` and `compare` share: where and how their files are saved. */
#pragma once

#include "cli/command.h"
#include "workflow/results.h"

#define OUT_OPTION \
    { "out", "FOLDER", "the folder to make (default: a dated one in the run)", OPTION_PATH }
#define FORMAT_OPTION \
    { "format", "FORMAT", "write only one file", .choices = RESULT_FORMAT_NAMES }

#define BASIS_OPTION                                                                             \
    {                                                                                            \
        "basis", "BASIS",                                                                        \
            "suggested gives a provisional result at once, with the labeller's labels for what " \
            "awaits review",                                                                     \
            .choices = BASIS_NAMES                                                               \
    }

/* The folder to make, refused before any long work when it is taken. */
const char *saving_folder(Call *call, const char *default_parent);
ResultFormat saving_format(const Call *call);
/* Prints the headline, and names the files `stem`.* that were saved in `dir`. */
void saving_announce(Call *call, const GString *headline, const char *dir, const char *stem);
