/* One action on the Actions page: its next steps, its corrections, and the form that corrects it.
 */
#pragma once

#include "ops/action/action.h"
#include "web/http/request.h"

/* For the template "action_card". */
json_t *action_card_describe(const WebRequest *request, const Action *action,
                             const ActionDetails *details);

/* The call of action.amend, with only what was changed in that form. */
OpCall *action_card_prepare_amendment(WebRequest *request);
