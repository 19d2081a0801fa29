/* Where the answers come from: the sites and pages that they cite, and what the engines searched.
 */
#pragma once

#include "render/report/figures.h"

void cited_put(View *view);
