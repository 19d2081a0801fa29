/* Exactly what an amendment changed in an observation. */
#pragma once

#include "model/observation.h"

/* A list of statements, each with `text`, and `gone` for one that only `old` makes. With no `fresh`
 * record, the links and checked claims that went with it. Empty with no `old` one. */
json_t *answer_changes_describe(const Observation *old, const Observation *fresh, Arena *arena);
