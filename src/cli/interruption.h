/* Ctrl-C, for commands that stop in good order. */
#pragma once

#include <stdatomic.h>

/* From now on SIGINT and SIGTERM only set this flag. A second one ends the program at once. */
const atomic_bool *interruption_watch(void);
