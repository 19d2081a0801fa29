#include "workflow/client/adoption.h"

#include "base/text.h"
#include "workflow/client/brand.h"
#include "workflow/client/membership.h"

typedef struct {
    const char *dir;
    bool is_named; /* as opposed to found in a folder, or in another run's history */
} Candidate;

typedef LIST_OF(Candidate) Candidates;

typedef struct {
    const Adoption *adoption;
    Membership *membership;
    History *history; /* the client's */
    size_t added;
    Problems *problems;
    Arena *arena;
} Adopter;

static bool find_candidates(const Adoption *adoption, Candidates *candidates, Arena *arena,
                            Problems *problems) {
    TextList paths =
        adoption->runs.count ? adoption->runs : (TextList){(const char **)&adoption->dir, 1};
    FOR_EACH (path, paths) {
        if (run_is_at(*path)) {
            *LIST_ADD(arena, *candidates) = (Candidate){*path, true};
            continue;
        }
        RunHeadList runs = client_runs_under(*path, CLIENT_DEPTH_MAX, arena, problems);
        if (problems_errors(problems))
            return false;
        if (!runs.count && (adoption->runs.count || !client_is_at(*path)))
            return problems_add(problems, RULE_INPUT_MISSING, IN_FILE(*path),
                                "%s is not a run, and holds none.\nName a run's folder.",
                                QUOTE(*path));
        FOR_EACH (run, runs)
            *LIST_ADD(arena, *candidates) = (Candidate){(*run)->dir};
    }
    return true;
}

/* Asked first, so that no client's folder is made for a run that will be refused. */
static bool check_all_open(Candidates candidates, Problems *problems) {
    FOR_EACH (candidate, candidates) {
        g_autoptr(Problems) found = problems_new();
        g_autoptr(Run) run = run_open(candidate->dir, found);
        if (!run) {
            problems_copy(problems, found);
            return false;
        }
    }
    return true;
}

/* For a run whose id the client has: it is that cycle, found again, or else a copy of it. */
static bool place_again(Adopter *adopter, size_t position, Candidate run) {
    const Cycle *cycle = &adopter->history->cycles.items[position];
    const ClientRun *listed = &adopter->history->client->runs.items[position];
    bool is_original = text_equal(listed->inode, client_inode_of(run.dir, adopter->arena));
    if (cycle->copies.count && !run.is_named && !is_original)
        return true;
    g_autofree char *last_seen = g_build_filename(adopter->history->client_dir, listed->dir, NULL);
    bool is_certain = !cycle->missing && fs_is_same(last_seen, cycle->dir);
    if (cycle->missing || fs_is_same(cycle->dir, run.dir) ||
        (!is_certain && (run.is_named || is_original))) {
        membership_confirm(adopter->membership, position, run.dir);
        return true;
    }
    if (run.is_named || !problems_has(adopter->problems, RULE_CYCLE_COPY, run.dir))
        problems_add(adopter->problems, run.is_named ? RULE_CLIENT_MISMATCH : RULE_CYCLE_COPY,
                     IN_FILE(run.dir),
                     "This is a copy of the cycle %s, and so is left out.\n"
                     "To use it in that one's place, first move that one away.",
                     QUOTE(cycle->dir));
    return !run.is_named;
}

/* After the last cycle that began no later, and never before `least`. */
static size_t position_by_time(Adopter *adopter, const Run *run, size_t least) {
    for (size_t i = adopter->history->cycles.count; i > least; i--) {
        const Cycle *cycle = &adopter->history->cycles.items[i - 1];
        const RunHead *head =
            cycle->missing ? NULL : run_read_head(cycle->dir, adopter->arena, adopter->problems);
        if (head && head->created_at.at <= run->created_at.at)
            return i;
    }
    while (least < adopter->history->cycles.count && adopter->history->cycles.items[least].missing)
        least++;
    return least;
}

static bool shares_a_cycle(const History *history, const Client *client) {
    FOR_EACH (cycle, history->cycles)
        if (!cycle->missing && client_find_run(client, cycle->id) >= 0)
            return true;
    return false;
}

static bool has_other_client(const Adopter *adopter, const Run *run) {
    g_autoptr(History) own = history_of_run(run, adopter->membership->job);
    return own->client && !fs_is_same(own->client_dir, adopter->history->client_dir);
}

static bool check_belongs(Adopter *adopter, const Run *run, const History *own) {
    const History *history = adopter->history;
    if (has_other_client(adopter, run))
        return problems_add(
            adopter->problems, RULE_CLIENT_MISMATCH, IN_FILE(run->dir),
            "This run belongs to the client in %s.\n"
            "First take it out of that one, with " NAME_OPERATION("client.forget") ".",
            QUOTE(own->client_dir));
    if (!history->cycles.count || shares_a_cycle(own, history->client))
        return true;
    Brand theirs = brand_of_history(own, adopter->problems);
    Brand ours = brand_of_history(history, adopter->problems);
    if (ours.name && theirs.sample != ours.sample)
        return problems_add(adopter->problems, RULE_CLIENT_MISMATCH, IN_FILE(run->dir),
                            "Sample data and real measurements cannot be one client's cycles.\n"
                            "Leave this run out.");
    bool is_allowed = adopter->adoption->other_brand;
    if (!brands_differ(ours, theirs))
        return true;
    problems_add(adopter->problems, is_allowed ? RULE_LIKELY_SLIP : RULE_CLIENT_MISMATCH,
                 IN_FILE(run->dir), "This run measures %s, and the client's others measure %s.\n%s",
                 brand_describe(theirs, adopter->arena), brand_describe(ours, adopter->arena),
                 is_allowed ? "If that is a slip, use " NAME_OPERATION("client.forget") "."
                            : "Name only one brand's runs. If the brand has moved to another "
                              "site, add " NAME_FIELD("otherBrand") ".");
    return is_allowed;
}

/* The cycles keep their order, and fall among the client's by when they began. */
static bool add_history(Adopter *adopter, const History *own) {
    size_t least = 0;
    FOR_EACH (cycle, own->cycles) {
        if (cycle->missing)
            continue;
        const Run *run = history_open(own, cycle, adopter->problems);
        if (!run)
            return false;
        ptrdiff_t known = client_find_run(adopter->history->client, run->id);
        if (known >= 0)
            least = MAX(least, (size_t)known + 1);
        if (known >= 0 || has_other_client(adopter, run))
            continue;
        size_t position = position_by_time(adopter, run, least);
        least = position + 1;
        membership_insert(adopter->membership, position, run->dir, run->id);
        adopter->added++;
    }
    return true;
}

static bool take(Adopter *adopter, Candidate candidate) {
    g_autoptr(Run) run = run_open(candidate.dir, adopter->problems);
    if (!run)
        return false;
    ptrdiff_t known = client_find_run(adopter->history->client, run->id);
    if (known >= 0)
        return place_again(adopter, (size_t)known, candidate);
    g_autoptr(History) own = history_of_run(run, adopter->membership->job);
    return check_belongs(adopter, run, own) && add_history(adopter, own);
}

/* A link means nothing until the client lists its run, so client.json alone commits. */
static bool link_outside_runs(const Adopter *adopter) {
    FOR_EACH (cycle, adopter->history->cycles)
        if (!cycle->missing && !client_link_run(cycle->dir, cycle->dir,
                                                adopter->history->client_dir, adopter->problems))
            return false;
    return true;
}

bool adoption_perform(const Adoption *adoption, size_t *added, const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    Candidates candidates = {0};
    if (!find_candidates(adoption, &candidates, arena, job->problems) ||
        !check_all_open(candidates, job->problems))
        return false;
    /* What is read before the adoption may be out of date in just the way that it mends. */
    g_autoptr(Problems) found = problems_new();
    Job quiet = *job;
    quiet.problems = found;
    bool is_new = !client_is_at(adoption->dir);
    g_autoptr(Membership) membership =
        membership_open(adoption->dir, cycle_at(adoption->dir, NULL, arena).name, &quiet);
    if (!membership) {
        problems_copy(job->problems, found);
        return false;
    }
    Adopter adopter = {adoption, membership, membership->history, .problems = job->problems, arena};
    FOR_EACH (candidate, candidates)
        if (!take(&adopter, *candidate))
            break;
    const char *name = adoption->name || !is_new
                           ? adoption->name
                           : brand_of_history(adopter.history, job->problems).name;
    if (!problems_pass_failures(job->problems, found) || problems_errors(job->problems))
        return false;
    if (name)
        adopter.history->client->name = name;
    *added = adopter.added;
    membership->job = job;
    return link_outside_runs(&adopter) && membership_save(membership);
}
