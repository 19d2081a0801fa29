/* A panel's questions, and its differences from another, for people to read. */
#pragma once

#include "model/panel_diff.h"
#include "render/page/page.h"

void panel_views_put_questions(Page *page, const Panel *panel);
void panel_views_put_diff(Page *page, const PanelDiff *diff);
