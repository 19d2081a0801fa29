/* The run and the panel that a call works on. The call owns what these open. */
#pragma once

#include "ops/operation.h"

/* For a front end that keeps a run open: the call then works on that one. */
void op_lend_run(OpCall *call, OpenRun *open_run);

/* Sets `call->run`, to NULL when there is none, and `call->panel`.
 *
 * The run is the named one, else the one that the first of `paths` to lie in a run lies in, else
 * the one that a local caller is in. The panel is the named one, else the run's, else v2. A path
 * may be NULL. */
bool op_open(OpCall *call, TextList paths);
#define PATHS(...)                             \
    ((TextList){(const char *[]){__VA_ARGS__}, \
                sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)})
/* The same, for work that makes no sense without a run. */
bool op_open_run(OpCall *call);
/* Makes the run at `dir` the call's. */
bool op_open_run_at(OpCall *call, const char *dir);
/* Sets `call->open_run` too, for the run that is open or else for that of op_open_run. */
bool op_load_run(OpCall *call);

/* `path`, which is the value of `field`, else the file `name` in the run. NULL after a problem. */
const char *op_path_or_run_file(OpCall *call, const char *path, const char *field,
                                const char *name);
/* `out`, else a free path in the run like "reports/2026-09-10". NULL after a problem. */
const char *op_output_path(OpCall *call, const char *out, const char *folder, const char *ending);

/* The folder that was named, else for a local caller the one that they are in, else NULL. */
const char *op_named_folder(const OpCall *call);
/* The same, for a folder of clients that must be there. NULL after a problem. */
const char *op_clients_folder(OpCall *call);
/* For a remote call that needs a client or a cycle, and names none. Returns false. */
bool op_refuse_unnamed(OpCall *call);
