#include "workflow/report/series.h"

#include "base/text.h"

static bool add_cycle(Series *series, const char *dir) {
    Problems *problems = series->job->problems;
    Cycle *cycle = LIST_ADD(series->arena, series->cycles);
    cycle->run = run_open(dir, problems);
    if (!cycle->run)
        return false;
    series->panel = series->panel ? series->panel : cycle->run->panel;
    if (!panel_check_same(series->panel, cycle->run->panel, run_path(cycle->run, RUN_PANEL),
                          problems))
        return false;
    cycle->open_run = open_run_new_on(cycle->run, series->panel, series->job);
    cycle->began = cycle->open_run ? open_run_began(cycle->open_run) : 0;
    return cycle->open_run != NULL;
}

static int compare_cycles(const void *first, const void *second, void *unused G_GNUC_UNUSED) {
    const Cycle *a = first, *b = second;
    return ORDER(a->began, b->began);
}

static void gather_subjects(Series *series) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = series->cycles.count; i-- > 0;)
        FOR_EACH (tracked, series->cycles.items[i].open_run->roster->subjects)
            if (g_hash_table_add(seen, (char *)tracked->subject.id))
                *LIST_ADD(series->arena, series->subjects) = tracked;
}

Series *series_open(TextList dirs, const Job *job) {
    g_autoptr(Series) series = g_new(Series, 1);
    *series = (Series){.job = job, .arena = arena_new()};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (dir, dirs)
        if (g_hash_table_add(seen, fs_real_path(*dir)) && !add_cycle(series, *dir))
            return NULL;
    g_qsort_with_data(series->cycles.items, (int)series->cycles.count, sizeof(Cycle),
                      compare_cycles, NULL);
    FOR_EACH (cycle, series->cycles)
        *LIST_ADD(series->arena, series->dirs) = cycle->run->dir;
    gather_subjects(series);
    return g_steal_pointer(&series);
}

void series_free(Series *series) {
    if (!series)
        return;
    /* Every open run borrows the panel of one run. */
    FOR_EACH (cycle, series->cycles)
        open_run_free(cycle->open_run);
    FOR_EACH (cycle, series->cycles)
        run_free(cycle->run);
    arena_free(series->arena);
    g_free(series);
}

bool series_keep_subject(Series *series, const char *id) {
    FOR_EACH (tracked, series->subjects) {
        if (text_equal((*tracked)->subject.id, id)) {
            series->subjects = (TrackedList){tracked, 1};
            return true;
        }
    }
    Check check = {series->job->problems, .arena = series->arena};
    const Roster *latest = series->cycles.items[series->cycles.count - 1].open_run->roster;
    return roster_check_find(latest, id, &check) != NULL;
}

bool series_each_capture(const Series *series, CaptureVisit visit, void *context) {
    g_autoptr(Arena) scratch = arena_new();
    for (size_t run = 0; run < series->cycles.count; run++) {
        const OpenRun *open_run = series->cycles.items[run].open_run;
        for (size_t i = 0; i < captures_count(open_run->captures); i++) {
            arena_reset(scratch);
            const Capture *capture =
                open_run_read_capture(open_run, captures_get(open_run->captures, i), scratch);
            if (!capture || !visit(capture, run, context))
                return false;
        }
    }
    return true;
}

static bool add_search(const Capture *capture, size_t run, void *positions) {
    if (capture_is_search(capture))
        positions_add(positions, run, capture);
    return true;
}

Positions *series_positions(const Series *series) {
    g_autoptr(Positions) positions = positions_new(series->panel, series->dirs, series->subjects);
    if (!series_each_capture(series, add_search, positions))
        return NULL;
    positions_finish(positions);
    return g_steal_pointer(&positions);
}
