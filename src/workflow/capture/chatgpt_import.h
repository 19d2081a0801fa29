/* Filing the answers of a ChatGPT data export that the run does not hold yet. */
#pragma once

#include "workflow/capture/intake.h"

typedef struct {
    const char *path; /* or NULL for the upload */
    Upload upload;
    Micros since;
    Circumstances circumstances; /* its context applies to first turns only */

    Filings filed;
    size_t conversations;
    size_t too_early;
    size_t already_held; /* filed before, pasted by hand, or voided */
} ExportIntake;

bool export_intake_file(OpenRun *open_run, ExportIntake *intake, Arena *arena);
