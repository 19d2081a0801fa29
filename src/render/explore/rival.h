/* One brand: its history and engines, where it is ahead of the client, and what it gained or lost.
 */
#pragma once

#include "render/explore/explorer.h"

/* Of a subject that explorer_brand_name knows, which may be the client. */
void explore_rival(Explorer *explorer, const char *subject_id);
