/* A small file that is one JSON object of a known shape, and is only ever replaced whole. */
#pragma once

#include "base/json/shape.h"
#include "base/os/fs.h"

/* The shape's first member must be `format`. Refuses a file that states another format than this
 * one. NULL after a problem. */
void *json_file_read(const char *path, const Shape *shape, const char *format, Arena *arena,
                     Problems *problems);
/* The text of such a file. The caller frees it. */
GString *json_file_text(const Shape *shape, const void *record);
/* Only under the lock of the file's folder. */
bool json_file_write(const char *path, const Shape *shape, const void *record, Problems *problems);
