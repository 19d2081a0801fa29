/* Order of mention on the pages about rivals. Each writes nothing where it is not measured. */
#pragma once

#include "measure/brand_board.h"
#include "measure/brand_profile.h"
#include "render/explore/explorer.h"

/* "It is the first tracked brand named in 3 of 15 answers." */
void explore_say_order(Explorer *explorer, Cells *sentences, const BoardRow *row);
void explore_put_order(Explorer *explorer, const BrandBoard *board);
/* Of one brand, whose page is at `path`. */
void explore_put_order_by_engine(Explorer *explorer, Contrasts surfaces, const char *path);
