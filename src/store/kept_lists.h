/* RUN/lists.cache/: the codes of lists of answers that are too long for an address, each in a file
 * that is named by its digest. The folder is disposable, and no fault in it is reported. */
#pragma once

#include "base/arena.h"

/* A short name for the code. The code itself where it is short, or cannot be kept. */
const char *kept_lists_shorten(const char *run_dir, const char *code, Arena *arena);
/* The code that such a name stands for. Anything else is given back. */
const char *kept_lists_resolve(const char *run_dir, const char *name, Arena *arena);
