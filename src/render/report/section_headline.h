/* The first screen: a few plain sentences, one chart, and the author's notes. Each sentence is
 * about one surface, or says that it counts across them. */
#pragma once

#include "render/report/figures.h"

Cells headline_sentences(View *view);
void headline_put_chart(View *view);
void headline_put_notes(View *view);
