/* The result of the operation "positions". */
#pragma once

#include "measure/positions.h"

typedef struct PositionRow PositionRow;

typedef struct {
    const char *panel_version;
    LIST_OF(PositionRow) rows;
    Positions positions; /* its runs and uncollected questions are members too */
} PositionsResult;
