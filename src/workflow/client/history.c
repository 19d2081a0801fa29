#include "workflow/client/history.h"

#include "base/interner.h"
#include "base/os/probe.h"
#include "base/text.h"
#include "store/run_stamp.h"

History *history_new(void) {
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

void history_insert(History *history, size_t position, Cycle cycle) {
    LIST_ADD(history->arena, history->cycles);
    Cycle *place = &history->cycles.items[position];
    memmove(place + 1, place, (history->cycles.count - 1 - position) * sizeof cycle);
    *place = cycle;
}

History *history_of_client(const char *dir, const Job *job) {
    g_autoptr(History) history = history_new();
    history->client_dir = arena_strdup(history->arena, dir);
    history->client = client_read(dir, history->arena, job->problems);
    if (!history->client)
        return NULL;
    size_t errors = problems_errors(job->problems);
    history->cycles = cycles_of_client(history->client, dir, history->arena, job->problems);
    if (problems_errors(job->problems) != errors)
        return NULL;
    const Cycle *latest = history_latest(history);
    history->position = latest ? (size_t)(latest - history->cycles.items) : 0;
    return g_steal_pointer(&history);
}

/* Each thing is said once, however many histories one piece of work asks for. */
static void pass_as_warnings(const Problems *found, Problems *problems) {
    for (size_t i = 0; i < problems_count(found); i++) {
        const Problem *why = problems_get(found, i);
        Rule rule = why->rule == RULE_CYCLE_COPY ? why->rule : RULE_CYCLE_LEFT_OUT;
        if (!problems_has(problems, rule, why->place.file))
            problems_add(problems, rule, why->place, "%s%s\n%s",
                         rule == why->rule ? ""
                                           : "The client cannot be read, so some of its cycles "
                                             "may be left out. ",
                         why->what, why->remedy);
    }
}

/* It takes over `dir`. NULL unless that is a client which has the run as a cycle. */
static History *history_in_client(char *dir, const Run *run, const Job *job) {
    g_autofree char *client_dir = dir;
    if (!client_dir)
        return NULL;
    g_autoptr(Problems) found = problems_new();
    g_autoptr(History) history = history_of_client(client_dir, &(Job){found});
    if (problems_pass_failures(job->problems, found))
        pass_as_warnings(found, job->problems);
    ptrdiff_t position = history ? cycles_find_dir(history->cycles, run->dir) : -1;
    if (position < 0)
        return NULL;
    history->position = (size_t)position;
    return g_steal_pointer(&history);
}

static RunHeadList runs_beside(const char *dir, Arena *arena, Problems *problems) {
    g_autofree char *real = fs_real_path(dir);
    g_autofree char *parent = g_path_get_dirname(real);
    return client_runs_under(parent, 1, arena, problems);
}

static Cycle cycle_before(const RunHead *later, Arena *arena, Problems *problems) {
    const RunHead *head = run_read_head(later->previous, arena, problems);
    if (later->previous_id && !cycle_is_at(later->previous, later->previous_id, arena, problems)) {
        Cycle found = cycle_among(runs_beside(later->dir, arena, problems), later->previous_id,
                                  later->previous, arena);
        if (!found.missing || !head)
            return found;
    }
    return cycle_at(later->previous, head ? head->id : NULL, arena);
}

/* Puts before the only cycle those that led to it. */
static void add_earlier(History *history, const RunHead *head, Problems *problems) {
    Arena *arena = history->arena;
    while (head && head->previous) {
        Cycle cycle = cycle_before(head, arena, problems);
        if (cycles_find_dir(history->cycles, cycle.dir) >= 0)
            break;
        history_insert(history, 0, cycle);
        history->position++;
        head = cycle.missing ? NULL : run_read_head(cycle.dir, arena, problems);
    }
}

/* Of two runs that follow one cycle, the first by name is taken: a copy's name is the longer. */
static void add_later(History *history, Problems *problems) {
    Arena *arena = history->arena;
    RunHeadList beside = runs_beside(history->cycles.items[history->position].dir, arena, problems);
    TextList followed = {0};
    FOR_EACH (run, beside)
        *LIST_ADD(arena, followed) =
            (*run)->previous ? cycle_before(*run, arena, problems).dir : NULL;
    for (size_t i = 0; i < beside.count;) {
        const RunHead *run = beside.items[i];
        const char *last = history->cycles.items[history->cycles.count - 1].dir;
        if (text_equal(followed.items[i++], last) &&
            cycles_find_dir(history->cycles, run->dir) < 0) {
            *LIST_ADD(arena, history->cycles) = cycle_at(run->dir, run->id, arena);
            i = 0;
        }
    }
}

History *history_of_run(const Run *run, const Job *job) {
    History *history =
        run->stands_alone ? NULL : history_in_client(client_locate(run->dir), run, job);
    if (!history && !run->stands_alone)
        history = history_in_client(client_follow_link(run->dir, job->problems), run, job);
    if (history)
        return history;
    history = history_new();
    history->stands_alone = run->stands_alone;
    *LIST_ADD(history->arena, history->cycles) =
        cycle_at(run->dir, arena_strdup(history->arena, run->id), history->arena);
    if (!run->stands_alone) {
        g_autoptr(Problems) found = problems_new();
        add_earlier(history, run_read_head(run->dir, history->arena, found), found);
        add_later(history, found);
        problems_pass_failures(job->problems, found);
        client_warn_if_forbidden(run->dir, job->problems);
    }
    return history;
}

History *history_of_run_whole(const Run *run, const Job *job) {
    size_t errors = problems_errors(job->problems);
    g_autoptr(History) history = history_of_run(run, job);
    return problems_errors(job->problems) == errors ? g_steal_pointer(&history) : NULL;
}

static int compare_beginnings(const void *a, const void *b, void *unused) {
    (void)unused;
    return ORDER(((const Cycle *)a)->run->created_at.at, ((const Cycle *)b)->run->created_at.at);
}

History *history_of_dirs(TextList dirs, const Job *job) {
    g_autoptr(History) history = history_new();
    FOR_EACH (dir, dirs) {
        g_autoptr(Run) run = run_open(*dir, job->problems);
        if (!run)
            return NULL;
        if (cycles_find_dir(history->cycles, run->dir) >= 0)
            continue;
        history->position = history->cycles.count;
        Cycle *cycle = LIST_ADD(history->arena, history->cycles);
        *cycle = cycle_at(run->dir, run->id, history->arena);
        cycle->run = g_steal_pointer(&run);
    }
    g_qsort_with_data(history->cycles.items, (int)history->cycles.count, sizeof(Cycle),
                      compare_beginnings, NULL);
    return g_steal_pointer(&history);
}

Cycle *history_before(const History *history) {
    return cycles_last_in_use(history->cycles, history->position);
}

Cycle *history_latest(const History *history) {
    return cycles_last_in_use(history->cycles, history->cycles.count);
}

const Cycle *history_first_later(const History *history) {
    for (size_t i = history->position + 1; i < history->cycles.count; i++)
        if (!history->cycles.items[i].missing && !history->cycles.items[i].archived)
            return &history->cycles.items[i];
    return NULL;
}

static bool has_answers(const Cycle *cycle, Arena *arena) {
    return probe_has_bytes(arena_printf(arena, "%s/" RUN_CAPTURES, cycle->dir)) ||
           probe_has_bytes(arena_printf(arena, "%s/" RUN_OBSERVATIONS, cycle->dir));
}

Micros history_cycle_end(const History *history, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = history->position + 1; i < history->cycles.count; i++) {
        const Cycle *cycle = &history->cycles.items[i];
        const RunHead *head = !cycle->missing && !cycle->archived && has_answers(cycle, arena)
                                  ? run_read_head(cycle->dir, arena, problems)
                                  : NULL;
        if (head && head->created_at.text)
            return head->created_at.at;
    }
    return INT64_MAX;
}

Cycle *history_after(const History *history) {
    size_t next = history->position + 1;
    while (next < history->cycles.count && history->cycles.items[next].archived)
        next++;
    return next < history->cycles.count ? &history->cycles.items[next] : NULL;
}

uint64_t history_stamp(const History *history, uint64_t seed) {
    const char *name = history->client ? history->client->name : "";
    uint64_t stamp = hash_bytes(name, strlen(name), seed);
    FOR_EACH (cycle, history->cycles) {
        stamp += (cycle->missing ? 1 : 0) + (cycle->archived ? 2 : 0);
        stamp = hash_bytes(cycle->dir, strlen(cycle->dir), stamp);
        stamp = run_stamp(cycle->dir, stamp);
    }
    return stamp;
}

const Run *history_open(const History *history, Cycle *cycle, Problems *problems) {
    if (cycle->missing)
        cycle_report_missing(cycle, RULE_CYCLE_MISSING, history->client != NULL, problems);
    else if (!cycle->run)
        cycle->run = run_open(cycle->dir, problems);
    return cycle->run;
}
