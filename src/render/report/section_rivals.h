/* Who wins instead, and on which questions. */
#pragma once

#include "render/report/figures.h"

void rivals_put(View *view);
