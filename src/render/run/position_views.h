/* Search positions, as tables for people. */
#pragma once

#include "measure/positions.h"
#include "render/page/page.h"

void position_views_put_tables(Page *page, const Positions *positions);
