/* The figures of one period, for people to read. */
#pragma once

#include "render/report/figures.h"

void report_put_page(View *view);
/* The few lines that a command prints. */
void report_put_headline(View *view);
void report_put_failures(View *view);
