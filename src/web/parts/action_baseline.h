/* What the Actions page says of a baseline, and the way from there to Review and back. */
#pragma once

#include "web/http/request.h"
#include "workflow/action/baseline.h"

/* For the form that plans an action, on the questions that the request has ticked: `cautions`,
 * `awaiting`, and `answers` where there is a baseline. Null when there is nothing to say. */
json_t *action_baseline_preview(const WebRequest *request);

/* Adds `baseline` and `unreviewed` to an action's card. `attempts` may be NULL. */
void action_baseline_add_to_card(const WebRequest *request, const Action *action,
                                 const ObservationSet *attempts, json_t *card);

/* The questions that a visit to Review is for, and all that was typed for an action, as a query
 * with no "?". NULL when the request names no question. */
const char *action_draft_query(const WebRequest *request);
