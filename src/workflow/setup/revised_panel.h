/* Makes the panel that an edited table of questions stands for. It writes nothing. */
#pragma once

#include "workflow/setup/panel_making.h"

/* `shown` is the panel that was edited. `asked` is the last one that was put to the engines: the
 * same, its parent, or NULL. However often `shown` was edited since, the result is the next version
 * of `asked`, so that their common questions can be compared; or a copy of it, where nothing
 * differs. The request has a list, and no parent. The caller owns the panel. NULL after a problem.
 */
Panel *revised_panel_make(const Panel *shown, const Panel *asked, PanelRequest request,
                          const Job *job);
