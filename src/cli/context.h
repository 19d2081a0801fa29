/* The run and the panel that a command works on. The call owns both. */
#pragma once

#include "cli/command.h"

/* Sets `call->run`, to NULL when there is none, and `call->panel`.
 *
 * The run is --dir, else the one that the first of `paths` to lie in a run lies in, else the one
 * that the user is in. The panel is --panel, else the run's, else v2. A path may be NULL. */
bool context_open(Call *call, TextList paths);
#define PATHS(...)                             \
    ((TextList){(const char *[]){__VA_ARGS__}, \
                sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)})

/* The same, for a command that makes no sense without a run. */
bool context_open_run(Call *call);

/* The value of `option`, else the file `name` in the run. NULL when there is neither. */
const char *context_file(Call *call, const char *option, const char *name);
/* The value of --out, else a free path in the run like "reports/2026-09-10". NULL with neither. */
const char *context_output(Call *call, const char *folder, const char *ending);

/* Sets `call->open_run` too: for the run of the context, or for the one at `dir`. */
bool context_load_run(Call *call);
bool context_load_run_at(Call *call, const char *dir);

bool context_use_run(Call *call, const char *dir);

/* " --dir RUN", for a command that the user is told to run next; empty from inside the run. */
const char *context_dir_flag(const Call *call);
