/* A file that is written before it has a name. Nobody else can see it, so it needs no lock, and it
 * goes with its process, so nothing is ever left to clean up. */
#pragma once

#include "base/os/fs.h"

/* One that can take the place of the file at `path`, for reading and writing. -1 on failure, and
 * where the system or the disk has no such files. */
Fd nameless_file_open(const char *path);

/* Under the folder's lock: puts it in that place, as fs_publish does with FS_REPLACE. */
bool nameless_file_publish(Fd fd, const char *path, Problems *problems);
