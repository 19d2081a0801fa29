#include "workflow/site/targets.h"

#include "base/link.h"
#include "base/text.h"
#include "workflow/action/all_actions.h"
#include "workflow/claims/groups.h"
#include "workflow/report/period.h"

enum { ACTION_PAGES_MAX = 50, CLAIM_PAGES_MAX = 20 };

typedef struct {
    Targets *targets;
    const Tracked *client;
    GHashTable *places; /* by a page's name, its position plus one; or 0 while it is left out */
    int64_t room[FETCH_FOR_CLAIM + 1];
    Arena *arena;
    const Job *job;
} Finding;

static const char *page_address(const char *link, Arena *arena) {
    Destination destination = link_resolve(link, NULL, arena);
    return destination.url && !destination.opaque ? arena_take(arena, link_page(destination.url))
                                                  : NULL;
}

/* The page's target, new or not. NULL for what is left out, or is no page. */
static FetchTarget *add_target(Finding *finding, const char *link, FetchPurpose purpose) {
    Targets *targets = finding->targets;
    const char *url = page_address(link, finding->arena);
    Host host;
    if (!url || !url_parse_web(url, &host))
        return NULL;
    if (purpose == FETCH_FOR_CLAIM && tracked_owns_host(finding->client, host.name))
        purpose = FETCH_FOR_OWN_CITED;
    char *name = arena_take(finding->arena, link_page_name(url, host.name));
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(finding->places, name));
    if (!place && finding->room[purpose]) {
        finding->room[purpose]--;
        *LIST_ADD(finding->arena, targets->pages) = (FetchTarget){url, purpose};
        place = targets->pages.count;
    }
    g_hash_table_insert(finding->places, name, GSIZE_TO_POINTER(place));
    return place ? &targets->pages.items[place - 1] : NULL;
}

static FetchedAction stage_of(const Action *action, Arena *arena) {
    bool is_live = action->implemented_at.text != NULL;
    Moment since = is_live ? action->implemented_at : action->created_at;
    return (FetchedAction){arena_strdup(arena, action->id),
                           is_live ? FETCH_STAGE_LIVE : FETCH_STAGE_PLANNED,
                           moment_from(since.at, arena)};
}

FetchTarget target_of_action(const Action *action, Arena *arena) {
    FetchTarget target = {page_address(action->url, arena), FETCH_FOR_ACTION};
    *LIST_ADD(arena, target.actions) = stage_of(action, arena);
    return target;
}

static bool add_actions(Finding *finding, const Run *run) {
    g_autoptr(AllActions) all = all_actions_read(run, NULL, finding->job);
    for (size_t i = all ? all->states.count : 0; i--;) {
        const Action *action = &all->states.items[i].action;
        FetchTarget *target =
            action->decision ? NULL : add_target(finding, action->url, FETCH_FOR_ACTION);
        if (target)
            *LIST_ADD(finding->arena, target->actions) = stage_of(action, finding->arena);
    }
    return all != NULL;
}

static bool add_claim_sources(Finding *finding, const History *history) {
    g_autoptr(ClaimGroups) groups = claim_groups_new(history, finding->job);
    if (!groups)
        return false;
    ClaimGroupList wrong = claim_groups_select(groups, CLAIM_INCORRECT, NULL);
    FOR_EACH (group, wrong) {
        CountedTexts sources = claim_group_count(*group, FACET_SOURCES, finding->arena);
        FOR_EACH (source, sources)
            add_target(finding, source->text, FETCH_FOR_CLAIM);
    }
    return true;
}

/* The list of gaps and that of all pages take turns, so that the top of each is read. */
static void add_ranked(Finding *finding, CountedList pages, CountedList gaps) {
    FOR_EACH (page, pages)
        if ((*page)->kind == OWNER_CLIENT)
            add_target(finding, (*page)->text, FETCH_FOR_OWN_CITED);
    size_t gap = 0;
    FOR_EACH (page, pages) {
        if ((*page)->kind != OWNER_THIRD_PARTY)
            continue;
        if (gap < gaps.count)
            add_target(finding, gaps.items[gap++]->text, FETCH_FOR_CITED);
        add_target(finding, (*page)->text, FETCH_FOR_CITED);
    }
}

static bool add_cited(Finding *finding, const Run *run) {
    g_autoptr(LoadedPeriod) period = loaded_period_of_dir(run->dir, BASIS_SUGGESTED, finding->job);
    g_autoptr(Citations) citations =
        period ? loaded_period_citations(period, finding->client->subject.id) : NULL;
    if (citations)
        add_ranked(finding, counter_rank(citations->pages, finding->arena),
                   counter_rank(citations->gaps, finding->arena));
    return citations != NULL;
}

static bool add_cited_before(Finding *finding, const History *history) {
    Cycle *cycle = history_before(history);
    if (!cycle || cycle->missing)
        return true;
    const Run *run = history_open(history, cycle, finding->job->problems);
    return run && add_cited(finding, run);
}

bool targets_find(const History *history, const Run *run, TargetLimits limits, Targets *targets,
                  Arena *arena, const Job *job) {
    g_autoptr(Roster) roster = run_read_roster(run, job->problems);
    if (!roster)
        return false;
    if (!roster_client(roster))
        return problems_add(job->problems, RULE_SUBJECT_UNKNOWN, NOWHERE,
                            "No brand is tracked, so there is no site to check.\n"
                            "Add the client's brand first.");
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    Finding finding = {targets,
                       roster_client(roster),
                       places,
                       {[FETCH_FOR_HOME] = 1,
                        [FETCH_FOR_OWN_CITED] = limits.own,
                        [FETCH_FOR_ACTION] = ACTION_PAGES_MAX,
                        [FETCH_FOR_CITED] = limits.others,
                        [FETCH_FOR_CLAIM] = limits.others ? CLAIM_PAGES_MAX : 0},
                       arena,
                       job};
    *targets = (Targets){0};
    add_target(&finding, arena_printf(arena, "https://%s/", finding.client->domain),
               FETCH_FOR_HOME);
    if (!add_actions(&finding, run) || !add_claim_sources(&finding, history) ||
        !add_cited(&finding, run) || !add_cited_before(&finding, history))
        return false;
    targets->left_out = (int64_t)(g_hash_table_size(places) - targets->pages.count);
    return true;
}
