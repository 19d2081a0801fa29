/* The input of an operation as one JSON object, which is how other programs give it. */
#pragma once

#include "ops/input.h"

/* The members by which a call names its client or its cycle. */
#define PLACE_CLIENT "clientId"
#define PLACE_RUN "runId"

/* Sets a field for each member, and reports each one that is unknown or of the wrong type. Null and
 * an empty list count as left out. A file is {"name", "text"} or {"name", "base64"}. The call keeps
 * nothing of `object`. `besides` names the members that the front end took out of it, for a refusal
 * to offer too. False after a problem. */
bool op_set_json(OpCall *call, const json_t *object, TextList besides);
/* Refuses a member, and lists the `names` that there are. Returns false. */
bool op_refuse_unknown(OpCall *call, const char *name, TextList names);

/* The JSON Schema of what a remote caller may give there. The caller owns it. */
json_t *op_remote_input_schema(const Operation *operation);

/* Words a message's references as the bare names of fields and operations. It leaves out those
 * that no remote caller can use. `operation` may be NULL. */
Wording op_json_wording(const Operation *operation);
