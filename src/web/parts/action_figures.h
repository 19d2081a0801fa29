/* An open action's before, after and expectation, as the report has them, for its decision. */
#pragma once

#include "model/action_state.h"
#include "web/http/request.h"

/* By the ref of each action that is live and not closed: its `html`, and whether it is
 * `provisional`. One whose report cannot be made is left out. The caller owns it. */
json_t *action_figures_describe(const WebRequest *request, ActionStates states);
