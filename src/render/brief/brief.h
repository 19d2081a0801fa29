/* The brief: what a client reads in two minutes. It opens every report, and stands alone too. */
#pragma once

#include "render/report/view.h"

enum { BRIEF_WORDS_MAX = 700 };

/* Opens the view's document, and writes the whole brief. */
void brief_put(View *view);
/* The same, as far as the big numbers and what stands behind them. */
void brief_put_opening(View *view);
/* The headline and the big numbers, for another document to hold. */
void brief_put_summary(View *view);
