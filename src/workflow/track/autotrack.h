/* The switch by which the workbench tracks the clients of the folder that it serves.
 *
 * It holds only for the very folder in which it was set. Serving a copy, or a folder that someone
 * handed over, must not spend this user's keys unasked. */
#pragma once

#include "base/problems.h"

bool autotrack_is_on(const char *folder, Problems *problems);
bool autotrack_set(const char *folder, bool on, Problems *problems);
