/* Order of mention: the report's section, and the cells and notes that the workbench shares. */
#pragma once

#include "render/report/figures.h"

void order_add_columns(Table *table);
/* "33%", with "12 of 36" and its range. `place` says whose answers they are, or is NULL. */
Cell order_first_cell(View *view, const NamedFirst *named, const char *place);
/* "2", with "in 20 answers". */
Cell order_place_cell(View *view, const NamedFirst *named, const char *place);
/* Makes the next "12 of 36" in a cell lead to its answers. */
void order_link_counts(View *view, Cell *cell, const NamedFirst *named, const char *place);
/* What the two figures mean, and which answers they leave out. */
void order_put_notes(View *view);

void order_put(View *view);
