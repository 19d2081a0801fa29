#include "workflow/report/draft_memo.h"

#include "render/report/memo.h"
#include "workflow/traffic/store.h"

bool draft_memo(const ResultsOwner *owner, Presentation presentation, GString *out,
                const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    TrafficImports traffic = {0};
    if (!presentation.is_public && !traffic_read(owner->periods->history, &traffic, arena, job))
        return false;
    render_memo(&owner->results, traffic, presentation, out);
    return true;
}
