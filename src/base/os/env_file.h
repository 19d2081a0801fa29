/* Files of NAME=value lines, as shells, editors and other programs' .env files have them. Nothing
 * is expanded or run. */
#pragma once

#include <glib.h>

/* Adds each variable to a table that owns its names and values. Gives the number of the first line
 * that sets none, or 0. */
size_t env_file_parse(const char *bytes, size_t length, GHashTable *variables);
