/* Each subject's rates over several cycles. */
#pragma once

#include "render/report/figures.h"

void trend_put_page(View *view);
/* The few lines that a command prints. */
void trend_put_headline(View *view);
/* The trend as a section of another document. */
void trend_put(View *view);
