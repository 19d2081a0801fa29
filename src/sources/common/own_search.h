/* An engine's links to itself, which every reader passes over alike. */
#pragma once

#include "sources/common/capture_builder.h"

/* Whether a link only leads to another search, or a product viewer, of the engine that showed it.
 * Such a link is never a source. */
bool link_is_own_search(const Builder *builder, const char *link);
