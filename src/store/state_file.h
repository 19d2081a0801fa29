/* A small JSON file that geoloop keeps for itself, and replaces whole. */
#pragma once

#include "base/json/shape.h"

/* In a client's folder: where tracking keeps such files. */
#define TRACKING_FOLDER "tracking-state"

/* The record in `arena`, zeroed where there is no file yet. NULL after a problem. */
void *state_file_read(const char *path, const Shape *shape, Arena *arena, Problems *problems);
/* Only under a lock that every writer of this file takes. It makes missing folders. */
bool state_file_write(const char *path, const Shape *shape, const void *record, Problems *problems);
