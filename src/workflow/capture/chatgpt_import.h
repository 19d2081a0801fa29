/* Filing the answers of a ChatGPT data export that the run does not hold yet. */
#pragma once

#include "workflow/capture/submission.h"

typedef struct {
    const char *path; /* or NULL for the upload */
    Upload upload;
    Micros since;
    StatedConditions stated; /* its context applies to first turns only */

    Filings filed;
    size_t conversations;
    size_t too_early;
    size_t already_held; /* filed before, pasted by hand, or voided */
} ChatgptImport;

bool chatgpt_import_file(OpenRun *open_run, ChatgptImport *import, Arena *arena);
