/* Search positions, as tables for people and as JSON. */
#pragma once

#include "measure/positions.h"
#include "render/page/page.h"

void position_views_put_tables(Page *page, const Positions *positions);
/* Adds members to the object that is open. */
void position_views_put_json(JsonWriter *json, const Positions *positions);
