/* Every conversation pays for the list of tools, so its schemas say no more than they must. */
#pragma once

#include <jansson.h>

/* Leaves the names, the types, the choices and what is required, and gives an object that recurs
 * only once. Returns `schema`. */
json_t *schema_keep_types(json_t *schema);
