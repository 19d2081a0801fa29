/* The Site page's tables of what robots.txt allows. */
#pragma once

#include "render/explore/explorer.h"
#include "workflow/site/findings.h"

/* The one sentence that sums them up. */
void site_access_say(Explorer *explorer, Cells *sentences, const SiteFindings *findings);
void site_access_put(Explorer *explorer, const SiteFindings *findings);

/* Its name, which leads to its page among the sources. */
Cell own_page_cell(const Explorer *explorer, const OwnPage *page);
/* How many answers cite it, which opens them. */
Cell own_page_answers_cell(Explorer *explorer, const OwnPage *page);
