/* Taking existing runs into a client. No run is moved, and none of its own files is changed. */
#pragma once

#include "base/job.h"
#include "base/list.h"

typedef struct {
    const char *dir;  /* of the client, which is made if need be */
    const char *name; /* by default the one it has, else its brand's */
    TextList runs;    /* runs, or folders of runs; by default `dir` */
    bool other_brand; /* a run of another brand is only warned of */
} Adoption;

/* Each run brings the other cycles of its history. All join, or none does. `added` gets the number
 * that are new to the client. */
bool adoption_perform(const Adoption *adoption, size_t *added, const Job *job);
