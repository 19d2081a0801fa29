#pragma once

#include "cli/command.h"
#include "ops/site/show.h"

/* What was found, as `site show` prints it. */
void say_site_findings(Call *call, const SiteShown *shown);
