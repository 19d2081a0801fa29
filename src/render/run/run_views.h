/* Tables of a run's subjects, plan and progress. */
#pragma once

#include "measure/progress.h"
#include "model/roster.h"
#include "render/page/page.h"

void run_views_put_roster(Page *page, const Roster *roster);
void run_views_put_planned(Page *page, PlannedList attempts);
void run_views_put_progress(Page *page, const Progress *progress);
