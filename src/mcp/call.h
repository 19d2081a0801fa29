/* Describing and calling one tool. */
#pragma once

#include "mcp/tools.h"

/* Its entry in the list of tools. The caller owns it. */
json_t *tool_describe(const Tool *tool);

/* Calls it on the served folder, and adds the members of the outcome to the object that is open.
 * `arguments` is an object, or NULL. */
void tool_call(const Tool *tool, const char *dir, json_t *arguments, unsigned threads,
               JsonWriter *json);
