/* What a comparison could not pair. */
#pragma once

#include "render/report/figures.h"

void unmatched_put_surfaces(View *view);
void unmatched_put_unpaired(View *view);
void unmatched_put_questions(View *view);
