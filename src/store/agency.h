/* agency.json, in a folder of clients. The nearest one at or above a client counts for it. */
#pragma once

#include "model/agency.h"

#define AGENCY_FILE "agency.json"

/* The folder whose file counts for `dir`, or NULL. */
const char *agency_locate(const char *dir, Arena *arena);
/* The folder of a run's client, and for a run with no client the one that it lies in. NULL after a
 * problem. */
const char *agency_base_of_run(const char *run_dir, Arena *arena, Problems *problems);

/* The agency that counts for `dir`, which is blank where there is none. NULL after a problem. */
Agency *agency_read(const char *dir, Arena *arena, Problems *problems);
/* The same for a run. */
Agency *agency_read_for_run(const char *run_dir, Arena *arena, Problems *problems);

/* Both only under the lock of the folder. */
bool agency_write(const Agency *agency, const char *dir, Problems *problems);
bool agency_remove(const char *dir, Problems *problems);
