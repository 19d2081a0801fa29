/* Tracking by the workbench itself, as a job like any other, which stops with the server. */
#pragma once

#include "web/jobs/jobs.h"

/* Starts a pass over the clients in `folder` that are due, unless the folder's switch is off or a
 * pass is under way. It borrows both texts; `keys_file` may be NULL. */
void tracker_start(Jobs *jobs, const char *folder, const char *keys_file);
void tracker_stop(Jobs *jobs);
bool tracker_is_at_work(Jobs *jobs);
