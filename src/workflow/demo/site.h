/* The demo's fetched pages, which data/demo/site.json invents. Nothing is fetched. */
#pragma once

#include "workflow/site/fetches.h"

/* Records a check of the site and of the cited pages, at the job's time. */
bool demo_check_site(const Run *run, const Job *job);
/* Records an action's page as it is at that stage. */
bool demo_keep_action_page(const Run *run, const char *action_id, FetchStage stage, const Job *job);
