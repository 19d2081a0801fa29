/* The ids that geoloop makes, like "c-4f7k2m9xqb3d". The first letter says what one names. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

/* One that no other run has. */
const char *made_id_new(char kind, Arena *arena);
/* Whether `text` has the form of such an id. */
bool made_id_fits(char kind, const char *text);
