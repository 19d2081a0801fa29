#include "workflow/site/fetcher.h"

#include "base/link.h"
#include "base/os/public_get.h"
#include "base/phrase.h"
#include "base/text.h"

enum { REDIRECTS_MAX = 5 };
#define PAUSE MICROS_A_SECOND
#define TEST_PAUSE (PAUSE / 100)
#define NAP (MICROS_A_SECOND / 10)

typedef struct {
    Micros ready_at; /* by the monotonic clock */
    bool wants_rest;
} Pace;

typedef struct {
    const Robots *robots;
    FetchOutcome refusal; /* with `fault`, what a page gets that they forbid */
    const char *fault;
} SiteRules;

struct Fetcher {
    const History *history;
    const Job *job;
    Micros deadline;
    GHashTable *paces; /* by site */
    GHashTable *rules; /* by the address of their robots.txt */
    bool had_reply;
    LIST_OF(FetchedPage) held; /* until then */
    Arena *arena, *scratch;
};

Fetcher *fetcher_new(const History *history, Micros time_allowed, const Job *job) {
    Fetcher *fetcher = g_new(Fetcher, 1);
    *fetcher = (Fetcher){history,
                         job,
                         g_get_monotonic_time() + time_allowed,
                         g_hash_table_new(g_str_hash, g_str_equal),
                         g_hash_table_new(g_str_hash, g_str_equal),
                         .arena = arena_new(),
                         arena_new()};
    return fetcher;
}

void fetcher_free(Fetcher *fetcher) {
    if (!fetcher)
        return;
    g_hash_table_unref(fetcher->paces);
    g_hash_table_unref(fetcher->rules);
    arena_free(fetcher->arena);
    arena_free(fetcher->scratch);
    g_free(fetcher);
}

bool fetcher_had_reply(const Fetcher *fetcher) {
    return fetcher->had_reply;
}

bool fetcher_is_late(const Fetcher *fetcher) {
    return g_get_monotonic_time() > fetcher->deadline;
}

/* The address as it is sent, so that robots.txt is asked about just that: with no credentials,
 * fragment or "..". NULL unless it is a web address. */
static const char *as_sent(const char *link, Arena *arena) {
    const char *url = link_resolve(link, NULL, arena).url;
    if (!url)
        return NULL;
    const char *whole = arena_strndup(arena, url, strcspn(url, "#"));
    return arena_take(arena, g_uri_resolve_relative(whole, whole, G_URI_FLAGS_ENCODED, NULL));
}

static Pace *pace_of(Fetcher *fetcher, const char *url) {
    Host host;
    const char *site = url_parse_web(url, &host) ? host_site(host.name) : url;
    if (!g_hash_table_contains(fetcher->paces, site))
        g_hash_table_insert(fetcher->paces, arena_strdup(fetcher->arena, site),
                            ARENA_NEW(fetcher->arena, Pace, 1));
    return g_hash_table_lookup(fetcher->paces, site);
}

static PublicReply get_in_turn(Fetcher *fetcher, const char *url) {
    Pace *pace = pace_of(fetcher, url);
    if (pace->wants_rest)
        return (PublicReply){GET_FAILED, PHRASE("The site asked to be left alone for now")};
    for (Micros left;
         (left = pace->ready_at - g_get_monotonic_time()) > 0 && !job_is_stopped(fetcher->job);)
        g_usleep((gulong)MIN(left, NAP));
    if (fetcher_is_late(fetcher) || job_is_stopped(fetcher->job))
        return (PublicReply){GET_FAILED, PHRASE("The time for fetching ran out")};
    PublicReply reply = public_get(url, FETCH_BYTES_MAX, fetcher->scratch, fetcher->job);
    *pace = (Pace){g_get_monotonic_time() + (public_get_has_test_sites() ? TEST_PAUSE : PAUSE),
                   reply.status == 429};
    fetcher->had_reply |= reply.end == GET_REPLIED;
    return reply;
}

static FetchOutcome outcome_of(const PublicReply *reply) {
    static const FetchOutcome UNREPLIED[] = {[GET_NOT_PUBLIC] = FETCH_NOT_PUBLIC,
                                             [GET_NO_HOST] = FETCH_NO_HOST,
                                             [GET_FAILED] = FETCH_FAILED};
    return reply->end != GET_REPLIED                      ? UNREPLIED[reply->end]
           : reply->status / 100 == 2                     ? FETCH_READ
           : reply->status == 404 || reply->status == 410 ? FETCH_DEAD
                                                          : FETCH_ERROR;
}

static void take_reply(Fetched *fetched, const PublicReply *reply) {
    FetchedPage *page = &fetched->page;
    page->outcome = outcome_of(reply);
    page->status = reply->status;
    page->fault = reply->fault;
    page->content_type = reply->content_type;
    page->mitigated = reply->mitigated;
    page->robots_tags = reply->robots_tags;
    page->links = reply->links;
    page->is_cut = reply->is_cut;
    fetched->body = reply->body;
    fetched->length = reply->length;
}

/* Asks for one address, after `redirects` others. Gives the next, or NULL when `fetched` is whole.
 */
static const char *take_hop(Fetcher *fetcher, Fetched *fetched, const char *url, int redirects) {
    PublicReply reply = get_in_turn(fetcher, url);
    const char *next = as_sent(reply.location, fetcher->scratch);
    if (next && redirects < REDIRECTS_MAX) {
        fetched->page.final_url = next;
        return next;
    }
    if (reply.location)
        reply = (PublicReply){GET_FAILED,
                              next ? PHRASE("It redirects too many times")
                                   : PHRASE("It redirects to something that is not a web page"),
                              reply.status};
    take_reply(fetched, &reply);
    return NULL;
}

static bool record(Fetcher *fetcher, Fetched *fetched) {
    Problems *problems = fetcher->job->problems;
    if (!job_may_go_on(fetcher->job))
        return false;
    fetched->page.at = moment_from(time_now(), fetcher->scratch);
    if (!fetcher->had_reply) {
        *LIST_ADD(fetcher->arena, fetcher->held) =
            *(FetchedPage *)shape_copy(&FETCHED_PAGE_SHAPE, &fetched->page, fetcher->arena);
        return true;
    }
    FOR_EACH (page, fetcher->held)
        if (!fetches_add(fetcher->history, page, NULL, 0, fetcher->scratch, problems))
            return false;
    fetcher->held.count = 0;
    return fetches_add(fetcher->history, &fetched->page, fetched->body, fetched->length,
                       fetcher->scratch, problems);
}

static SiteRules rules_from(const Fetched *fetched, Arena *arena) {
    const FetchedPage *page = &fetched->page;
    const Robots *robots = robots_from_reply((int)page->status, fetched->body ? fetched->body : "",
                                             fetched->length, arena);
    if (!page->status)
        return (SiteRules){robots, page->outcome, page->fault};
    return (SiteRules){robots, FETCH_DISALLOWED,
                       robots->state == ROBOTS_UNREACHABLE
                           ? PHRASE("The site's robots.txt gave an error, which forbids every page")
                           : NULL};
}

static const SiteRules *rules_of(Fetcher *fetcher, const char *url) {
    const char *address = fetches_robots_url(url, fetcher->arena);
    SiteRules *rules = g_hash_table_lookup(fetcher->rules, address);
    if (rules)
        return rules;
    Fetched fetched = {{address, .purpose = FETCH_FOR_ROBOTS}};
    const char *next = address;
    for (int redirects = 0; next; redirects++)
        next = take_hop(fetcher, &fetched, next, redirects);
    if (!record(fetcher, &fetched))
        return NULL;
    rules = ARENA_NEW(fetcher->arena, SiteRules, 1);
    *rules = rules_from(&fetched, fetcher->arena);
    g_hash_table_insert(fetcher->rules, (char *)address, rules);
    return rules;
}

const Robots *fetcher_robots(Fetcher *fetcher, const char *url) {
    const SiteRules *rules = rules_of(fetcher, url);
    return rules ? rules->robots : NULL;
}

static bool follow(Fetcher *fetcher, Fetched *fetched) {
    const char *next = as_sent(fetched->page.url, fetcher->scratch);
    for (int redirects = 0; next; redirects++) {
        const SiteRules *rules = rules_of(fetcher, next);
        if (!rules)
            return false;
        if (!robots_decide(rules->robots, PUBLIC_GET_TOKEN, next).allowed) {
            fetched->page.outcome = rules->refusal;
            fetched->page.fault = rules->fault;
            break;
        }
        next = take_hop(fetcher, fetched, next, redirects);
    }
    return true;
}

const Fetched *fetcher_get(Fetcher *fetcher, const FetchTarget *target) {
    arena_reset(fetcher->scratch);
    Fetched *fetched = ARENA_NEW(fetcher->scratch, Fetched, 1);
    fetched->page = (FetchedPage){target->url, .purpose = target->purpose, .outcome = FETCH_FAILED,
                                  .fault = PHRASE("It is not the address of a web page")};
    if (!follow(fetcher, fetched) || (!target->actions.count && !record(fetcher, fetched)))
        return NULL;
    FOR_EACH (action, target->actions) {
        fetched->page.action = action;
        if (!record(fetcher, fetched))
            return NULL;
    }
    return fetched;
}

const char *fetched_page_reason(const FetchedPage *page, Arena *arena) {
    return page->fault ? page->fault
           : page->outcome == FETCH_DISALLOWED
               ? PHRASE("The site's robots.txt keeps geoloop out")
               : arena_printf(arena, PHRASE("The site replied with the status %d"),
                              (int)page->status);
}
