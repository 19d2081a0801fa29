/* The fields of a plan, which the Start form and the Overview share:
 * data/web/parts/plan_fields.html. */
#pragma once

#include "web/http/request.h"
#include "workflow/setup/planning.h"

/* The plan, or the usual one for NULL; but what was typed, where these fields were just sent. */
json_t *plan_form_describe(const WebRequest *request, const Plan *plan);
bool plan_form_read(WebRequest *request, PlanChange *change);
