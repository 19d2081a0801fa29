/* Fetched pages, on the pages that are about something else. */
#pragma once

#include "web/http/request.h"
#include "workflow/claims/groups.h"
#include "workflow/site/action_pages.h"
#include "workflow/site/findings.h"

/* Never NULL. Fetches that cannot be read are a warning here, and count as none. */
const SiteFindings *fetched_view_findings(WebRequest *request, const History *history);

/* For the template "claim_carriers". */
json_t *fetched_view_carriers(WebRequest *request, const History *history, const ClaimGroup *group);

/* For the template "action_copies". Null when the action's page was never fetched for it. */
json_t *fetched_view_action(const WebRequest *request, const ActionPage *page);
/* Empty, with a warning, where they cannot be read. */
Fetches fetched_view_fetches(WebRequest *request);
