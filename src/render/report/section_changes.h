/* What moved between two periods, and on each action's questions. */
#pragma once

#include "render/report/figures.h"

void changes_put_chart(View *view);
void changes_put_why_none(View *view);
void changes_put_summary(View *view);
void changes_put_actions(View *view);
const char *changes_status_text(const Action *action, Arena *arena);
