/* The field `secret`: a password or a key, which comes as a file so that no command line holds it.
 */
#pragma once

#include "ops/input.h"

/* Its text, or NULL after a problem. `what` is what it should hold, like "the key". */
char *op_read_secret(OpCall *call, const InputFile *given, const char *what);
