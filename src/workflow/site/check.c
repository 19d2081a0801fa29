#include "workflow/site/check.h"

#include "base/link.h"
#include "base/os/folder_guard.h"
#include "base/os/folder_lock.h"
#include "base/phrase.h"
#include "base/text.h"
#include "site/sitemap.h"
#include "workflow/client/client_journal.h"

enum { SITEMAPS_MAX = 5 };
#define CHECK_TIME (15 * MICROS_A_MINUTE)
#define ACTION_TIME (MICROS_A_MINUTE / 2)
#define INVENTED PHRASE("This is sample data, whose addresses are invented")

typedef struct {
    Fetcher *fetcher;
    SiteCheck *check;
    Arena *arena;
    const Job *job;
} Checking;

static const Fetched *fetch(Checking *checking, const FetchTarget *target) {
    const Fetched *fetched = fetcher_get(checking->fetcher, target);
    if (!fetched)
        return NULL;
    const FetchedPage *page = &fetched->page;
    bool is_read = page->outcome == FETCH_READ;
    checking->check->read += is_read;
    *LIST_ADD(checking->arena, checking->check->pages) =
        (CheckedPage){target->url, target->purpose, FETCH_OUTCOMES[page->outcome], page->status,
                      is_read ? NULL : fetched_page_reason(page, checking->arena)};
    return fetched;
}

static void add_sitemaps(TextList *urls, TextList links, Arena *arena) {
    for (size_t i = 0; i < links.count && urls->count < SITEMAPS_MAX; i++) {
        const char *url = link_resolve(links.items[i], NULL, arena).url;
        if (url && !text_list_has(*urls, url))
            *LIST_ADD(arena, *urls) = url;
    }
}

static bool fetch_sitemaps(Checking *checking, const char *home) {
    Arena *arena = checking->arena;
    const Robots *robots = fetcher_robots(checking->fetcher, home);
    if (!robots)
        return false;
    TextList urls = {0};
    add_sitemaps(&urls, robots->sitemaps, arena);
    const char *usual =
        arena_take(arena, g_uri_resolve_relative(home, "/sitemap.xml", G_URI_FLAGS_ENCODED, NULL));
    if (!urls.count)
        add_sitemaps(&urls, (TextList){&usual, 1}, arena);
    for (size_t i = 0; i < urls.count; i++) {
        const Fetched *fetched = fetch(checking, &(FetchTarget){urls.items[i], FETCH_FOR_SITEMAP});
        if (!fetched)
            return false;
        if (fetched->page.outcome != FETCH_READ)
            continue;
        g_autoptr(Arena) scratch = arena_new();
        Sitemap sitemap = sitemap_read(fetched->body, fetched->length, scratch);
        if (sitemap.kind == SITEMAP_INDEX)
            add_sitemaps(&urls, sitemap.urls, arena);
    }
    return true;
}

/* A brand's domain is kept without "www.", under which alone some sites are found. */
static bool fetch_home(Checking *checking, FetchTarget home) {
    const Fetched *fetched = fetch(checking, &home);
    if (fetched && fetched->page.outcome == FETCH_NO_HOST) {
        home.url = arena_printf(checking->arena, "https://www.%s", home.url + strlen("https://"));
        checking->check->pages.count--;
        fetched = fetch(checking, &home);
    }
    if (!fetched || !fetched->body)
        return fetched != NULL;
    const char *final_url = fetched->page.final_url;
    return fetch_sitemaps(checking,
                          final_url ? arena_strdup(checking->arena, final_url) : home.url);
}

static bool fetch_all(Checking *checking, const Targets *targets) {
    size_t count = targets->pages.count;
    for (size_t i = 0; i < count; i++) {
        const FetchTarget *target = &targets->pages.items[i];
        if (!job_advance(checking->job, "Fetching pages", i, count))
            return false;
        if (fetcher_is_late(checking->fetcher))
            checking->check->left_out++;
        else if (!(target->purpose == FETCH_FOR_HOME ? fetch_home(checking, *target)
                                                     : fetch(checking, target) != NULL))
            return false;
    }
    job_tell_progress(checking->job, "Fetching pages", count, count);
    const CheckedPage *first = checking->check->pages.items;
    return fetcher_had_reply(checking->fetcher) || !first ||
           problems_add(checking->job->problems, RULE_SERVICE, NOWHERE,
                        "No site replied, so nothing was kept. %s: %s.\n"
                        "Check the brand's domain, and that this computer reaches the web "
                        "without a proxy.",
                        first->reason, QUOTE(first->url));
}

/* Two checks at once would ask each site twice as fast. The journal's own lock is too brief. */
static FolderLock *take_turn_to_check(const History *history, Problems *problems) {
    const char *folder = client_journal_owner(history);
    g_autofree char *evidence = g_build_filename(folder, FETCHES_FOLDER, RUN_EVIDENCE, NULL);
    g_autoptr(FolderGuard) guard G_GNUC_UNUSED = folder_guard_new(folder);
    bool busy = false;
    FolderLock *lock =
        fs_make_folder(evidence, problems) ? folder_lock_try(evidence, &busy, problems) : NULL;
    if (busy)
        problems_add(problems, RULE_COLLECTOR_BUSY, NOWHERE,
                     "This site is being checked already.\nWait until that check has ended.");
    return lock;
}

bool site_check(const Run *run, const Panel *panel, SiteCheckOptions options, SiteCheck *check,
                Arena *arena, const Job *job) {
    if (panel->sample)
        return problems_add(job->problems, RULE_NOT_ALLOWED, NOWHERE,
                            "%s, so nothing is fetched.\nCheck the site of a real client.",
                            INVENTED);
    g_autoptr(History) history = history_of_run_whole(run, job);
    Targets targets;
    if (!history || !targets_find(history, run, options.limits, &targets, arena, job))
        return false;
    *check = (SiteCheck){.left_out = targets.left_out, .is_dry_run = options.is_dry_run};
    if (options.is_dry_run) {
        FOR_EACH (target, targets.pages)
            *LIST_ADD(arena, check->pages) = (CheckedPage){target->url, target->purpose};
        return true;
    }
    g_autoptr(FolderLock) lock = take_turn_to_check(history, job->problems);
    g_autoptr(Fetcher) fetcher = fetcher_new(history, CHECK_TIME, job);
    return lock && fetch_all(&(Checking){fetcher, check, arena, job}, &targets);
}

/* Why no copy was kept, or NULL. */
static const char *keep_copy(const History *history, const Action *action, Arena *arena,
                             const Job *job) {
    FetchTarget target = target_of_action(action, arena);
    if (!target.url)
        return PHRASE("It is not the address of a web page");
    g_autoptr(Fetcher) fetcher = fetcher_new(history, ACTION_TIME, job);
    const Fetched *fetched = fetcher_get(fetcher, &target);
    if (!fetched)
        return job_is_stopped(job) ? PHRASE("The fetch was stopped")
                                   : PHRASE("The copy could not be written");
    /* A page that is yet to be made is rightly missing. */
    bool is_new = fetched->page.outcome == FETCH_DEAD && action->status == ACTION_PLANNED;
    return fetched->page.outcome == FETCH_READ || is_new
               ? NULL
               : fetched_page_reason(&fetched->page, arena);
}

void site_keep_action_page(const Run *run, const Panel *panel, const Action *action, bool is_asked,
                           const Job *job) {
    g_autoptr(Problems) found = problems_new();
    g_autoptr(Arena) arena = arena_new();
    Job apart = job_with_problems(job, found);
    g_autoptr(History) history = history_of_run(run, &apart);
    if (!is_asked && (panel->sample || !client_checks_site(history->client)))
        return;
    const char *reason = panel->sample            ? INVENTED
                         : problems_errors(found) ? PHRASE("The copy could not be written")
                                                  : keep_copy(history, action, arena, &apart);
    if (reason)
        problems_add(job->problems, RULE_UNANSWERED, NOWHERE,
                     "The action is saved, but with no copy of %s. %s.\n"
                     "Save the page from your browser, or check the site later.",
                     QUOTE(action->url), reason);
}
