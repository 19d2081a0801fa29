/* The brands on the same answers. */
#pragma once

#include "measure/brand_board.h"
#include "render/explore/explorer.h"

void explore_rivals(Explorer *explorer);

/* "Quillfern is mentioned in 34% of answers, 2nd of 6 brands." */
void rivals_say_place(Explorer *explorer, Cells *sentences, const BrandBoard *board,
                      const BoardRow *row);
/* It follows that sentence, and adds nothing where there is no change to tell. */
void rivals_say_change(Explorer *explorer, Cells *sentences, const BoardRow *row);
