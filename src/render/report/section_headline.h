/* What leads a comparison, and the author's notes. */
#pragma once

#include "render/report/view.h"

Cells headline_sentences(View *view);
void headline_put_notes(View *view);
