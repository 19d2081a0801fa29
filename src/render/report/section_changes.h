/* What moved between two periods, and on each action's questions. */
#pragma once

#include "render/report/figures.h"

void changes_put_chart(View *view);
void changes_put_why_none(View *view);
void changes_put_summary(View *view);
/* Unless it `prints_all`, paper has only the few latest that have a result. */
void changes_put_actions(View *view, bool prints_all);
/* Before, after and what would usually happen; or why there are none. */
void changes_put_action_figures(View *view, const ActionMovement *action_movement);
const char *changes_status_text(const Action *action, Arena *arena);
