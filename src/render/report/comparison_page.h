/* What moved between two periods, for people to read. */
#pragma once

#include "render/report/figures.h"

void comparison_put_page(View *view);
/* The few lines that a command prints. */
void comparison_put_headline(View *view);
