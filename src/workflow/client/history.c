#include "workflow/client/history.h"

#include "base/text.h"

/* How many folders deep in its client a moved cycle is sought. */
enum { SEARCH_DEPTH = 6 };

static History *history_new(void) {
    return g_memdup2(&(History){.arena = arena_new()}, sizeof(History));
}

void history_free(History *history) {
    if (!history)
        return;
    FOR_EACH (cycle, history->cycles)
        run_free(cycle->run);
    arena_free(history->arena);
    g_free(history);
}

static Cycle cycle_at(const char *dir, const char *id, Arena *arena) {
    g_autofree char *real = fs_real_path(dir);
    return (Cycle){arena_take(arena, g_path_get_basename(real)),
                   arena_take(arena, fs_path_from_here(real)), id, .missing = !run_is_at(dir)};
}

/* The cycle with that id among `runs`. Of several copies none is taken: any could be the stale one.
 */
static Cycle find_cycle(const char *last_seen, const char *id, RunHeadList runs, Arena *arena) {
    TextList copies = {0};
    FOR_EACH (run, runs)
        if (text_equal((*run)->id, id))
            *LIST_ADD(arena, copies) = (*run)->dir;
    Cycle cycle = cycle_at(copies.count == 1 ? copies.items[0] : last_seen, id, arena);
    cycle.missing = copies.count != 1;
    cycle.copies = cycle.missing ? copies : (TextList){0};
    return cycle;
}

/* A run whose run.json cannot be read is taken to be the one expected, so that opening says why. */
static bool holds_run(const char *dir, const char *id, Arena *arena) {
    const RunHead *head = run_read_head(dir, arena);
    return head ? text_equal(head->id, id) : run_is_at(dir);
}

History *history_of_client(const char *dir, const Job *job) {
    g_autoptr(History) history = history_new();
    Arena *arena = history->arena;
    history->client_dir = arena_strdup(arena, dir);
    history->client = client_read(dir, arena, job->problems);
    if (!history->client)
        return NULL;
    g_autofree char *real = fs_real_path(dir);
    RunHeadList under = {0};
    FOR_EACH (run, history->client->runs) {
        g_autofree char *last_seen = g_canonicalize_filename(run->dir, real);
        bool stayed = holds_run(last_seen, run->id, arena);
        if (!stayed && !under.count)
            under = client_runs_under(dir, SEARCH_DEPTH, arena);
        history->position = history->cycles.count;
        *LIST_ADD(arena, history->cycles) = stayed ? cycle_at(last_seen, run->id, arena)
                                                   : find_cycle(last_seen, run->id, under, arena);
    }
    return g_steal_pointer(&history);
}

static ptrdiff_t position_of(const History *history, const char *dir) {
    g_autofree char *real = fs_real_path(dir);
    g_autofree char *sought = fs_path_from_here(real);
    for (size_t i = 0; i < history->cycles.count; i++)
        if (!history->cycles.items[i].missing && text_equal(history->cycles.items[i].dir, sought))
            return (ptrdiff_t)i;
    return -1;
}

static void warn_of_unread_client(const Problem *why, Problems *problems) {
    for (size_t i = 0; i < problems_count(problems); i++)
        if (text_equal(problems_get(problems, i)->place.file, why->place.file))
            return;
    problems_add(problems, RULE_CYCLE_LEFT_OUT, why->place,
                 "The client cannot be read, so some of its cycles may be left out. %s\n%s",
                 why->what, why->remedy);
}

/* NULL unless the client that the run lies in has it as a cycle. */
static History *history_in_client(const Run *run, const Job *job) {
    g_autofree char *dir = client_locate(run->dir);
    if (!dir)
        return NULL;
    g_autoptr(Problems) found = problems_new();
    g_autoptr(History) history = history_of_client(dir, &(Job){found});
    if (!history && problems_pass_failures(job->problems, found))
        warn_of_unread_client(problems_get(found, 0), job->problems);
    ptrdiff_t position = history ? position_of(history, run->dir) : -1;
    if (position < 0)
        return NULL;
    history->position = (size_t)position;
    return g_steal_pointer(&history);
}

static RunHeadList runs_beside(const char *dir, Arena *arena) {
    g_autofree char *real = fs_real_path(dir);
    g_autofree char *parent = g_path_get_dirname(real);
    return client_runs_under(parent, 1, arena);
}

static Cycle cycle_before(const RunHead *later, Arena *arena) {
    const RunHead *head = run_read_head(later->previous, arena);
    if (later->previous_id && !holds_run(later->previous, later->previous_id, arena)) {
        Cycle found =
            find_cycle(later->previous, later->previous_id, runs_beside(later->dir, arena), arena);
        if (!found.missing || !head)
            return found;
    }
    return cycle_at(later->previous, head ? head->id : NULL, arena);
}

/* Puts before the only cycle those that led to it. */
static void add_earlier(History *history, const RunHead *head) {
    Arena *arena = history->arena;
    while (head && head->previous) {
        Cycle cycle = cycle_before(head, arena);
        if (position_of(history, cycle.dir) >= 0)
            break;
        LIST_ADD(arena, history->cycles);
        memmove(history->cycles.items + 1, history->cycles.items,
                ++history->position * sizeof cycle);
        history->cycles.items[0] = cycle;
        head = cycle.missing ? NULL : run_read_head(cycle.dir, arena);
    }
}

/* Of two runs that follow one cycle, the first by name is taken: a copy's name is the longer. */
static void add_later(History *history) {
    Arena *arena = history->arena;
    RunHeadList beside = runs_beside(history->cycles.items[history->position].dir, arena);
    TextList followed = {0};
    FOR_EACH (run, beside)
        *LIST_ADD(arena, followed) = (*run)->previous ? cycle_before(*run, arena).dir : NULL;
    for (size_t i = 0; i < beside.count;) {
        const RunHead *run = beside.items[i];
        const char *last = history->cycles.items[history->cycles.count - 1].dir;
        if (text_equal(followed.items[i++], last) && position_of(history, run->dir) < 0) {
            *LIST_ADD(arena, history->cycles) = cycle_at(run->dir, run->id, arena);
            i = 0;
        }
    }
}

History *history_of_run(const Run *run, const Job *job) {
    History *history = run->stands_alone ? NULL : history_in_client(run, job);
    if (history)
        return history;
    history = history_new();
    *LIST_ADD(history->arena, history->cycles) =
        cycle_at(run->dir, arena_strdup(history->arena, run->id), history->arena);
    if (!run->stands_alone) {
        add_earlier(history, run_read_head(run->dir, history->arena));
        add_later(history);
    }
    return history;
}

static int compare_beginnings(const void *a, const void *b, void *unused) {
    (void)unused;
    return ORDER(((const Cycle *)a)->run->created_at.at, ((const Cycle *)b)->run->created_at.at);
}

History *history_of_dirs(TextList dirs, const Job *job) {
    g_autoptr(History) history = history_new();
    FOR_EACH (dir, dirs) {
        if (position_of(history, *dir) >= 0)
            continue;
        Run *run = run_open(*dir, job->problems);
        if (!run)
            return NULL;
        history->position = history->cycles.count;
        Cycle *cycle = LIST_ADD(history->arena, history->cycles);
        *cycle = cycle_at(*dir, run->id, history->arena);
        cycle->run = run;
    }
    g_qsort_with_data(history->cycles.items, (int)history->cycles.count, sizeof(Cycle),
                      compare_beginnings, NULL);
    return g_steal_pointer(&history);
}

Cycle *history_before(const History *history) {
    return history->position ? &history->cycles.items[history->position - 1] : NULL;
}

Cycle *history_after(const History *history) {
    size_t next = history->position + 1;
    return next < history->cycles.count ? &history->cycles.items[next] : NULL;
}

static void refuse_missing(const History *history, const Cycle *cycle, Problems *problems) {
    g_autofree char *copies = text_list_join(cycle->copies, " and ");
    if (cycle->copies.count)
        problems_add(problems, RULE_INPUT_MISSING, IN_FILE(cycle->dir),
                     "The cycle %s is no longer there, and %s are copies of it.\n"
                     "Remove the copies that you do not want, or adopt the right one.",
                     QUOTE(cycle->name), copies);
    else
        problems_add(problems, RULE_INPUT_MISSING, IN_FILE(cycle->dir),
                     "The cycle %s is missing.\nPut it back%s, or adopt it from where it is now.",
                     QUOTE(cycle->name), history->client ? " in the client's folder" : "");
}

const Run *history_open(const History *history, Cycle *cycle, Problems *problems) {
    if (cycle->missing)
        refuse_missing(history, cycle, problems);
    else if (!cycle->run)
        cycle->run = run_open(cycle->dir, problems);
    return cycle->run;
}
