#pragma once

#include "measure/followed_pages.h"

/* A row for each page, for a spreadsheet. Each title names its column's origin and period, and a
 * blank cell is not measured. The caller frees it. */
GString *followed_pages_csv(const FollowedPages *followed);
