/* The dated copy of an action's page. */
#pragma once

#include "model/action.h"
#include "ops/operation.h"

#define KEEP_PAGE_FIELD_NAME "keepPage"

/* Fetches it where that field says yes, or is left out and the client checks its site. `is_asked`
 * is the field's value. */
void op_keep_action_page(OpCall *call, const Action *action, bool is_asked);
