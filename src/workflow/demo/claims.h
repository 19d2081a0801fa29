/* The verdicts that the demo's reviewer gives once for a claim. */
#pragma once

#include "base/job.h"
#include "model/observation.h"
#include "store/run.h"
#include "workflow/demo/story.h"

/* Checks the client's sentence of that name, in each of the story's languages. */
bool demo_check_claim(const json_t *story, const Run *run, const char *name, Verdict verdict,
                      const Job *job);
