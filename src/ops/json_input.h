/* The input of an operation as one JSON object, which is how other programs give it. */
#pragma once

#include "ops/input.h"

/* Sets a field for each member, and reports each one that is unknown or of the wrong type. Null and
 * an empty list count as left out. A file is {"name", "text"} or {"name", "base64"}. The call keeps
 * nothing of `object`. False after a problem. */
bool op_set_json(OpCall *call, const json_t *object);

/* The JSON Schema of what a remote caller may give there. The caller owns it. */
json_t *op_remote_input_schema(const Operation *operation);

/* Words a message's references as the bare names of fields and operations. It leaves out those
 * that no remote caller can use. `operation` may be NULL. */
Wording op_json_wording(const Operation *operation);
