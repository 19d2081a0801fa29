/* One site or page: its history, and the engines, questions and answers that cite it. */
#pragma once

#include "render/explore/explorer.h"

/* `name` is the site's or the page's as the counters have it. It need not be cited. */
void explore_source(Explorer *explorer, SourceKind kind, const char *name);
