/* Fact checks, and each claim that was found incorrect. */
#pragma once

#include "render/report/figures.h"

void facts_put(View *view);
