/* The corrected estimate, beside the reviewed rate, and the agreement that it rests on. */
#pragma once

#include "render/report/figures.h"

void estimates_put(View *view);
