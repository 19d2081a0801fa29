#include "workflow/report/run_captures.h"

#include "base/text.h"

bool run_captures_each(const Periods *runs, CaptureVisit visit, void *context) {
    g_autoptr(Arena) scratch = arena_new();
    for (size_t run = 0; run < runs->list.count; run++) {
        const OpenRun *open_run = runs->list.items[run].loaded->open_run;
        for (size_t i = 0; i < captures_count(open_run->captures); i++) {
            arena_reset(scratch);
            const Capture *capture =
                open_run_read_capture(open_run, captures_get(open_run->captures, i), scratch);
            if (!capture || !visit(capture, open_run->panel, run, context))
                return false;
        }
    }
    return true;
}

static TrackedList gather_subjects(const Periods *runs, const char *wanted) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    TrackedList subjects = {0};
    for (size_t steps = 0; steps < runs->list.count; steps++)
        FOR_EACH (tracked, periods_back(runs, steps)->loaded->open_run->roster->subjects)
            if ((!wanted || text_equal(tracked->subject.id, wanted)) &&
                g_hash_table_add(seen, (char *)tracked->subject.id))
                *LIST_ADD(runs->arena, subjects) = tracked;
    return subjects;
}

static bool add_search(const Capture *capture, const Panel *panel G_GNUC_UNUSED, size_t run,
                       void *positions) {
    if (capture_is_search(capture))
        positions_add(positions, run, capture);
    return true;
}

Positions *run_captures_positions(const Periods *runs, const char *subject_id) {
    const OpenRun *latest = periods_back(runs, 0)->loaded->open_run;
    TrackedList subjects = gather_subjects(runs, subject_id);
    Check check = {runs->job->problems, AT_FIELD("subject"), .arena = runs->arena};
    if (subject_id && !subjects.count && !roster_check_find(latest->roster, subject_id, &check))
        return NULL;
    TextList dirs = {0};
    FOR_EACH (entry, runs->list)
        *LIST_ADD(runs->arena, dirs) = entry->run->dir;
    g_autoptr(Positions) positions = positions_new(latest->panel, dirs, subjects);
    if (!run_captures_each(runs, add_search, positions))
        return NULL;
    positions_finish(positions);
    return g_steal_pointer(&positions);
}
