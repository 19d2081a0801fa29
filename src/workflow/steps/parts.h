/* What the rules that find next steps share. */
#pragma once

#include "measure/results.h"
#include "workflow/claims/groups.h"
#include "workflow/site/findings.h"

/* Of the pages, names and searches that are kept as a step's evidence. */
enum { STEP_EVIDENCE_MAX = 8 };

typedef struct {
    const Results *results;
    const ObservationSet *attempts;
    const Panel *panel;
    const Roster *roster;
    ObservationEntries answers; /* one attempt for each */
    const ClaimGroups *claims;  /* NULL where none is wrong */
    SiteFindings site;          /* empty where nothing was fetched */
    RankedSteps steps;
    Arena *arena;
} StepSearch;

void steps_find_site_faults(StepSearch *search);
void steps_find_wrong_claims(StepSearch *search);
void steps_find_listings(StepSearch *search);
void steps_find_topics(StepSearch *search);
void steps_find_losses(StepSearch *search);
