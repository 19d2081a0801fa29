/* A group of claims as the Claims pages show it, and the verdicts that Review fills in. */
#pragma once

#include "web/parts/answer_view.h"
#include "workflow/claims/groups.h"

/* The values of the template claim_row. */
json_t *claim_describe(const WebRequest *request, const ClaimGroups *groups,
                       const ClaimGroup *group);
/* The values of the template claim_check. */
json_t *claim_describe_check(const WebRequest *request, const ClaimCheck *check);
/* Each link that is cited beside it, up to `most`, with its count. */
json_t *claim_describe_sources(const WebRequest *request, const ClaimGroup *group, size_t most);
const char *claim_state_name(ClaimState state);

/* The values of the template known_claims, or null where no verdict is filled in. */
json_t *claim_describe_known(const WebRequest *request, const ShownAnswer *answer);
