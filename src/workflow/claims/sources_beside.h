/* Which of an answer's sources it cites beside one of its claims. */
#pragma once

#include "model/capture.h"

/* Those that the service ties to these words, and those that the answer links or numbers within
 * them or right after them. `extract` is an exact extract of the answer. Never missing. */
TextList sources_beside(const Capture *capture, const char *extract, Arena *arena);
