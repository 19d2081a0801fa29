/* Secrets that cannot be guessed, from the system's source of randomness. */
#pragma once

#include "base/problems.h"

/* `bytes` of them, at most 64, in lower-case hexadecimal. NULL after a problem. */
const char *random_secret(size_t bytes, Arena *arena, Problems *problems);
