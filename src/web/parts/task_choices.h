/* What the general forms under "All tasks" offer and show in place of ids and codes. */
#pragma once

#include "web/http/request.h"

/* An object from each value that the field can take to its words, in their order. NULL for a field
 * that is typed. The caller owns it. */
json_t *task_choices_of(const WebRequest *request, const Operation *operation, const Member *field);
/* Whether the field's help speaks of the ids or codes that those words replace. */
bool task_choices_replace_help(const Operation *operation, const Member *field);
/* A field that only a script can fill, such as the digest of what it last read. */
bool task_field_is_for_scripts(const Member *field);
/* The `names` of result_view_put. The caller owns it. */
json_t *task_result_names(const WebRequest *request);
