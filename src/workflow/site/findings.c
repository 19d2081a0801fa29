#include "workflow/site/findings.h"

#include "base/link.h"
#include "base/text.h"
#include "site/robots.h"

#include <stdlib.h>

enum { STATUS_TOO_MANY_REQUESTS = 429 };

const char *const ACCESS_NAMES[] = {"unknown", "allowed", "blocked", NULL};

typedef struct {
    const char *url;
    const FetchedPage *fetch; /* or NULL */
    const Robots *rules;      /* NULL when they are unknown */
} RobotsFile;

/* Each is parsed when it is first asked for. */
struct RobotsFiles {
    LIST_OF(RobotsFile) files;
    Arena *arena;
};

/* What was done to geoloop alone says nothing of what an engine's crawler is given. */
static const Robots *rules_in(const FetchedPage *fetch, Arena *arena) {
    if (!fetch || fetch->outcome > FETCH_ERROR || fetch->status == STATUS_TOO_MANY_REQUESTS)
        return NULL;
    PageState state = PAGE_READ;
    if (fetch->outcome == FETCH_ERROR)
        fetched_page_read(fetch, &state, arena);
    size_t length = 0;
    const char *body = fetched_page_body(fetch, &length, arena);
    return body && state != PAGE_CHALLENGE
               ? robots_from_reply((int)fetch->status, body, length, arena)
               : NULL;
}

static RobotsFile robots_for(const SiteFindings *findings, const char *url) {
    RobotsFiles *known = findings->robots;
    const char *sought = fetches_robots_url(url, known->arena);
    FOR_EACH (file, known->files)
        if (text_equal(file->url, sought))
            return *file;
    const FetchedPage *fetch = fetches_robots(&findings->fetches, url);
    RobotsFile file = {sought, fetch, rules_in(fetch, known->arena)};
    return *LIST_ADD(known->arena, known->files) = file;
}

/* An address, and where it redirects. A crawler must be allowed at both. */
typedef struct {
    const char *urls[2];
    RobotsFile files[2];
    size_t count;
} Way;

static Way way_to(const SiteFindings *findings, const char *url) {
    const FetchedPage *fetch = fetches_latest(&findings->fetches, url);
    Way way = {{url, fetch ? fetch->final_url : NULL}};
    for (; way.count < G_N_ELEMENTS(way.urls) && way.urls[way.count] &&
           url_parse_web(way.urls[way.count], NULL);
         way.count++)
        way.files[way.count] = robots_for(findings, way.urls[way.count]);
    return way;
}

static AccessRuling rule_on(const Way *way, const Crawler *crawler) {
    AccessRuling ruling = {ACCESS_UNKNOWN, way->files[0].fetch};
    for (size_t i = 0; i < way->count && ruling.access != ACCESS_BLOCKED; i++) {
        const RobotsFile *file = &way->files[i];
        if (!file->rules)
            continue;
        RobotsVerdict verdict = robots_decide(file->rules, crawler->token, way->urls[i]);
        ruling = (AccessRuling){verdict.allowed ? ACCESS_ALLOWED : ACCESS_BLOCKED, file->fetch,
                                (int64_t)verdict.line, verdict.rule};
    }
    return ruling;
}

AccessRuling site_findings_access(const SiteFindings *findings, const Crawler *crawler,
                                  const char *url) {
    Way way = way_to(findings, url);
    return rule_on(&way, crawler);
}

static void add_own(SiteFindings *findings, GHashTable *added, OwnPage page, Arena *arena) {
    if (!g_hash_table_add(added, (char *)page.name))
        return;
    page.examined = examined_pages_find(findings->pages, page.name);
    OwnPage *kept = ARENA_NEW(arena, OwnPage, 1);
    *kept = page;
    *LIST_ADD(arena, findings->own) = kept;
}

static OwnPage home_page(const Fetches *fetches, const Tracked *client, const Citations *citations,
                         Arena *arena) {
    OwnPage home = {client->domain, arena_printf(arena, "https://%s/", client->domain), true};
    FOR_EACH (named, fetches->by_name)
        if (named->page->purpose == FETCH_FOR_HOME && text_equal(named->name, home.name))
            home.url = named->page->url;
    const Counted *counted = citations ? counter_find(citations->pages, home.name) : NULL;
    home.answers = counted_answers(counted, arena);
    return home;
}

static void list_own(SiteFindings *findings, const Tracked *client, const Citations *citations,
                     Arena *arena) {
    g_autoptr(GHashTable) added = g_hash_table_new(g_str_hash, g_str_equal);
    add_own(findings, added, home_page(&findings->fetches, client, citations, arena), arena);
    CountedList cited =
        citations ? counter_rank_kind(citations->pages, OWNER_CLIENT, arena) : (CountedList){0};
    FOR_EACH (page, cited)
        add_own(findings, added,
                (OwnPage){(*page)->key, (*page)->text, false, counted_answers(*page, arena)},
                arena);
    FOR_EACH (named, findings->fetches.by_name) {
        Host host;
        if (named->page->action && url_parse_web(named->page->url, &host) &&
            tracked_owns_host(client, host.name))
            add_own(findings, added, (OwnPage){named->name, named->page->url}, arena);
    }
}

/* A host that is not found is dead only where the home page shows that the network was there. */
static bool is_dead(const SiteFindings *findings, const OwnPage *page) {
    const ExaminedPage *home = findings->own.items[0]->examined;
    PageState state = examined_page_state(page->examined);
    return page->answers.count &&
           (state == PAGE_DEAD ||
            (state == PAGE_NO_HOST && home && home->fetch->status &&
             llabs(home->fetch->at.at - page->examined->fetch->at.at) < MICROS_AN_HOUR));
}

/* A page that says "not found" under a good status may always have. */
static DeadAddress dead_address(const SiteFindings *findings, const OwnPage *page) {
    DeadAddress dead = {page, .is_in_sitemap = page_readings_list(&findings->readings, page->name)};
    FOR_EACH (named, findings->fetches.by_name)
        if (named->page->outcome == FETCH_READ && page->examined->fetch->outcome != FETCH_READ &&
            text_equal(named->name, page->name))
            dead.last_read = named->page;
    return dead;
}

static void add_ruling(CrawlerAccess *access, const OwnPage *page, AccessRuling ruling,
                       Arena *arena) {
    OwnPages *alike[] = {&access->unknown, &access->allowed, &access->blocked};
    *LIST_ADD(arena, *alike[ruling.access]) = page;
    if (page->is_home)
        access->home = ruling;
    if (ruling.access != ACCESS_BLOCKED)
        return;
    CrawlerBlock *found = NULL;
    FOR_EACH (block, access->blocks)
        if (block->ruling.robots == ruling.robots && block->ruling.line == ruling.line)
            found = block;
    found = found ? found : LIST_ADD(arena, access->blocks);
    found->ruling = ruling;
    *LIST_ADD(arena, found->pages) = page;
}

ObservationEntries own_pages_answers(OwnPages pages, Arena *arena) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ObservationEntries answers = {0};
    FOR_EACH (page, pages) {
        FOR_EACH (answer, (*page)->answers)
            if (g_hash_table_add(seen, (void *)*answer))
                *LIST_ADD(arena, answers) = *answer;
    }
    return answers;
}

static void judge_own(SiteFindings *findings, Arena *arena) {
    Crawlers crawlers = crawlers_all();
    FOR_EACH (crawler, crawlers)
        LIST_ADD(arena, findings->crawlers)->crawler = crawler;
    FOR_EACH (own, findings->own) {
        const OwnPage *page = *own;
        bool dead = is_dead(findings, page);
        if (dead)
            *LIST_ADD(arena, findings->dead) = dead_address(findings, page);
        else if (page->examined && page->examined->faults.count)
            *LIST_ADD(arena, findings->faulty) = page;
        if (!page->is_home && (dead || !page->answers.count))
            continue;
        Way way = way_to(findings, page->url);
        FOR_EACH (access, findings->crawlers)
            add_ruling(access, page, rule_on(&way, access->crawler), arena);
    }
    FOR_EACH (access, findings->crawlers)
        access->answers = own_pages_answers(access->blocked, arena);
}

bool site_findings_read(const History *history, const Roster *roster, const Citations *citations,
                        SiteFindings *findings, Arena *arena, const Job *job) {
    return site_findings_read_before(history, INT64_MAX, roster, citations, findings, arena, job);
}

bool site_findings_read_before(const History *history, Micros end, const Roster *roster,
                               const Citations *citations, SiteFindings *findings, Arena *arena,
                               const Job *job) {
    *findings = (SiteFindings){.robots = ARENA_NEW(arena, RobotsFiles, 1)};
    findings->robots->arena = arena;
    if (!fetches_read_before(history, end, &findings->fetches, arena, job) ||
        !page_readings_of(history, roster, &findings->fetches, &findings->readings, arena, job))
        return false;
    findings->pages = findings->readings.pages;
    FOR_EACH (fetch, findings->fetches.all)
        if (fetch->purpose != FETCH_FOR_ROBOTS && fetch->purpose != FETCH_FOR_ACTION)
            findings->checked_at = fetch->at;
    const Tracked *client = roster_client(roster);
    if (client)
        list_own(findings, client, citations, arena);
    if (client && findings->checked_at.text)
        judge_own(findings, arena);
    return true;
}

ClaimCarriers site_findings_carriers(const SiteFindings *findings, const Gist *gist, Arena *arena) {
    ClaimCarriers carriers = {0};
    for (size_t i = 0; i < findings->pages.count; i++) {
        ClaimCarrier best = {&findings->pages.items[i]};
        double most = 0;
        FOR_EACH (statement, findings->readings.statements.items[i]) {
            double alike = gist_likeness_of_claims(statement->gist, gist);
            best.passage = alike > most ? statement->words : best.passage;
            most = MAX(most, alike);
        }
        if (best.passage)
            *LIST_ADD(arena, carriers) = best;
    }
    return carriers;
}
