/* The questions of a comparison that have a valid answer in only one period. */
#pragma once

#include "render/view.h"

/* Names the surfaces that have no pair at all, and so no row in the summary. */
void unmatched_put_surfaces(View *view, const Comparison *comparison);
void unmatched_put_questions(View *view, const Comparison *comparison);
