/* Tells whether a file is in use, by any thread or process. It never waits, and a mark lasts until
 * its descriptor is closed. */
#pragma once

#include "base/os/fs.h"

/* Marks a file that is open for reading as in use. */
void file_use_mark(Fd fd);
/* For a file that is open for writing: true where it has no such mark. False also where the system
 * cannot tell. */
bool file_use_is_sole(Fd fd);
