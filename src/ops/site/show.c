#include "ops/site/show.h"

#include "ops/context.h"
#include "render/explore/cited_page.h"
#include "workflow/report/best_basis.h"
#include "workflow/report/period.h"

#define RULING_MEMBERS(Struct, at)                                                                \
    MEMBER(Struct, at access, "access", CHOICE_OF(ACCESS_NAMES), "what robots.txt says"),         \
        MEMBER(Struct, at line, "line", &COUNT_OR_NULL_SHAPE, "the number of the deciding line"), \
        MEMBER(Struct, at rule, "rule", &TEXT_OR_NULL_SHAPE, "what that line says"),              \
        MEMBER(Struct, at copy, "copy", &TEXT_OR_NULL_SHAPE, "the file that holds the saved copy")

#define FETCH_MEMBERS(Struct)                                                              \
    MEMBER(Struct, page.url, "url", &TEXT_SHAPE, "the page's address"),                    \
        MEMBER(Struct, page.answers, "answers", &TALLY_SHAPE, "the answers that cite it"), \
        MEMBER(Struct, page.state, "state", CHOICE_OF(PAGE_STATE_NAMES),                   \
               "whether it was read, or why not"),                                         \
        MEMBER(Struct, page.fetched_at, "fetchedAt", &TIME_OR_NULL_SHAPE,                  \
               "when it was last fetched"),                                                \
        MEMBER(Struct, page.copy, "copy", &TEXT_OR_NULL_SHAPE,                             \
               "the file that holds the saved copy")

static const Member HOME_MEMBERS[] = {RULING_MEMBERS(ShownRuling, )};
static const Shape HOME = {OBJECT_OF(ShownRuling, HOME_MEMBERS)};

static const Member BLOCK_MEMBERS[] = {
    RULING_MEMBERS(ShownBlock, ruling.),
    MEMBER(ShownBlock, urls, "urls", &TEXTS_SHAPE, "the pages that it blocks"),
};
static const Shape BLOCK = {OBJECT_OF(ShownBlock, BLOCK_MEMBERS)};

static const Member CRAWLER_MEMBERS[] = {
    MEMBER(ShownCrawler, token, "token", &TEXT_SHAPE, "its name in robots.txt"),
    MEMBER(ShownCrawler, owner, "owner", &TEXT_SHAPE, "the company that runs it"),
    MEMBER(ShownCrawler, engine, "engine", &TEXT_OR_NULL_SHAPE, "the engine that it serves"),
    MEMBER(ShownCrawler, purpose, "purpose", CHOICE_OF(CRAWLER_PURPOSE_NAMES), "what it is for"),
    MEMBER(ShownCrawler, home, "home", &HOME, "whether it may read the home page"),
    MEMBER(ShownCrawler, allowed, "pagesAllowed", &TALLY_SHAPE,
           "of the home page and the cited pages"),
    MEMBER(ShownCrawler, blocked, "pagesBlocked", &TALLY_SHAPE,
           "of the home page and the cited pages"),
    MEMBER(ShownCrawler, unknown, "pagesUnknown", &TALLY_SHAPE,
           "of the home page and the cited pages"),
    MEMBER(ShownCrawler, blocks, "blocks", LIST_SHAPE_OF(&BLOCK), "each line that keeps it out"),
    MEMBER(ShownCrawler, answers, "answers", &TALLY_SHAPE, "the answers that cite a blocked page"),
};
static const Shape CRAWLER = {OBJECT_OF(ShownCrawler, CRAWLER_MEMBERS)};

static const Member FAULT_MEMBERS[] = {
    MEMBER(ShownFault, kind, "kind", CHOICE_OF(PAGE_FAULT_NAMES), "what is wrong"),
    MEMBER(ShownFault, crawler, "crawler", &TEXT_OR_NULL_SHAPE,
           "the one crawler that it holds for"),
    MEMBER(ShownFault, evidence, "evidence", &TEXT_SHAPE, "the tag, header or words that show it"),
};
static const Shape FAULT = {OBJECT_OF(ShownFault, FAULT_MEMBERS)};

static const Member OWN_MEMBERS[] = {
    FETCH_MEMBERS(ShownOwnPage),
    MEMBER(ShownOwnPage, faults, "faults", LIST_SHAPE_OF(&FAULT), "what is wrong"),
};
static const Shape OWN = {OBJECT_OF(ShownOwnPage, OWN_MEMBERS)};

static const Member DEAD_MEMBERS[] = {
    FETCH_MEMBERS(ShownDead),
    MEMBER(ShownDead, last_read_at, "lastReadAt", &TIME_OR_NULL_SHAPE, "when it last worked"),
    MEMBER(ShownDead, is_in_sitemap, "inSitemap", &BOOL_SHAPE,
           "whether a fetched sitemap lists it"),
};
static const Shape DEAD = {OBJECT_OF(ShownDead, DEAD_MEMBERS)};

static const Member CITED_MEMBERS[] = {
    FETCH_MEMBERS(ShownCited),
    MEMBER(ShownCited, gap_answers, "gapAnswers", &TALLY_SHAPE,
           "those that mention a rival and not the client"),
    MEMBER(ShownCited, names_client, "namesClient", &MAYBE_SHAPE, "null where that is not known"),
    MEMBER(ShownCited, rivals, "rivals", &TEXTS_SHAPE,
           "the ids of the rivals that were found on it"),
};
static const Shape CITED = {OBJECT_OF(ShownCited, CITED_MEMBERS)};

static const Member MEMBERS[] = {
    MEMBER(SiteShown, checked_at, "checkedAt", &TIME_OR_NULL_SHAPE,
           "when the site was last checked"),
    MEMBER(SiteShown, sourced, "answersWithSources", &TALLY_SHAPE,
           "the answers whose sources are known, out of which all others are counted"),
    MEMBER(SiteShown, crawlers, "crawlers", LIST_SHAPE_OF(&CRAWLER), "what each crawler may read"),
    MEMBER(SiteShown, dead, "deadAddresses", LIST_SHAPE_OF(&DEAD),
           "the client's cited addresses that are dead"),
    MEMBER(SiteShown, own, "ownPages", LIST_SHAPE_OF(&OWN), "its other pages, with their faults"),
    MEMBER(SiteShown, cited, "citedPages", LIST_SHAPE_OF(&CITED),
           "the cited third-party pages that were fetched"),
    MEMBER(SiteShown, unfetched, "citedPagesNotFetched", &TALLY_SHAPE, "how many others are cited"),
    MEMBER(SiteShown, basis, "basis", CHOICE_OF(BASIS_NAMES), "the labels that it goes by"),
};
static const Shape RESULT = {OBJECT_OF(SiteShown, MEMBERS)};
const Shape SITE_SHOWN_OR_NULL_SHAPE = {OBJECT_OF(SiteShown, MEMBERS), .nullable = true};

static const char *copy_of(const FetchedPage *fetch, Arena *arena) {
    return fetch && fetch->evidence ? arena_printf(arena, FETCHES_FOLDER "/%s", fetch->evidence)
                                    : NULL;
}

static ShownRuling show_ruling(AccessRuling ruling, Arena *arena) {
    return (ShownRuling){ruling.access, ruling.line, ruling.rule, copy_of(ruling.robots, arena)};
}

static ShownCrawler show_crawler(const CrawlerAccess *access, Arena *arena) {
    const Crawler *crawler = access->crawler;
    ShownCrawler shown = {crawler->token,
                          crawler->owner,
                          crawler->engine,
                          crawler->purpose,
                          show_ruling(access->home, arena),
                          (int64_t)access->allowed.count,
                          (int64_t)access->blocked.count,
                          (int64_t)access->unknown.count,
                          .answers = (int64_t)access->answers.count};
    FOR_EACH (block, access->blocks) {
        ShownBlock *added = LIST_ADD(arena, shown.blocks);
        added->ruling = show_ruling(block->ruling, arena);
        FOR_EACH (page, block->pages)
            *LIST_ADD(arena, added->urls) = (*page)->url;
    }
    return shown;
}

static ShownFetch show_fetch(const char *url, size_t answers, const ExaminedPage *page,
                             Arena *arena) {
    return (ShownFetch){url,
                        (int64_t)answers,
                        examined_page_state(page),
                        cited_page_why_unread(page, arena),
                        page ? page->fetch->at : (Moment){0},
                        copy_of(page ? page->fetch : NULL, arena)};
}

static void show_own(SiteShown *shown, const SiteFindings *findings, const OwnPage *page,
                     Arena *arena) {
    ShownOwnPage own = {show_fetch(page->url, page->answers.count, page->examined, arena)};
    FOR_EACH (dead, findings->dead) {
        if (dead->page != page)
            continue;
        *LIST_ADD(arena, shown->dead) = (ShownDead){
            own.page, dead->last_read ? dead->last_read->at : (Moment){0}, dead->is_in_sitemap};
        return;
    }
    for (size_t i = 0; page->examined && i < page->examined->faults.count; i++) {
        const PageFault *fault = &page->examined->faults.items[i];
        *LIST_ADD(arena, own.faults) = (ShownFault){fault->kind, fault->crawler, fault->evidence,
                                                    cited_page_fault_text(fault, arena)};
    }
    *LIST_ADD(arena, shown->own) = own;
}

static void show_cited(SiteShown *shown, ExaminedPages pages, const Citations *citations,
                       const Subject *client, Arena *arena) {
    CountedList ranked = counter_rank(citations->pages, arena);
    FOR_EACH (counted, ranked) {
        if ((*counted)->kind != OWNER_THIRD_PARTY)
            continue;
        const ExaminedPage *page = examined_pages_find(pages, (*counted)->key);
        const Counted *gap = counter_find(citations->gaps, (*counted)->key);
        shown->unfetched += !page;
        if (page)
            *LIST_ADD(arena, shown->cited) =
                (ShownCited){show_fetch(page->fetch->url, (*counted)->count, page, arena),
                             gap ? gap->count : 0, examined_page_names(page, client->id),
                             examined_page_rivals(page, client->id, arena),
                             cited_page_verdict(page, client->id, client->name, arena)};
    }
}

bool site_op_show(OpCall *call, SiteShown *shown) {
    if (!op_load_run(call))
        return false;
    shown->basis = best_basis(call->open_run);
    const Tracked *client = roster_client(call->open_run->roster);
    if (!client)
        return true;
    const History *history = OP_OWN(call, history_of_run_whole(call->run, call->job), history_free);
    const LoadedPeriod *period =
        history
            ? OP_OWN(call, loaded_period_of_run(call->open_run, shown->basis), loaded_period_free)
            : NULL;
    const Citations *citations =
        period ? OP_OWN(call, loaded_period_citations(period, client->subject.id), citations_free)
               : NULL;
    SiteFindings findings;
    if (!citations || !site_findings_read(history, call->open_run->roster, citations, &findings,
                                          call->arena, call->job))
        return false;
    shown->sourced = citations->answers;
    shown->checked_at = findings.checked_at;
    FOR_EACH (access, findings.crawlers)
        *LIST_ADD(call->arena, shown->crawlers) = show_crawler(access, call->arena);
    FOR_EACH (page, findings.own)
        show_own(shown, &findings, *page, call->arena);
    show_cited(shown, findings.pages, citations, &client->subject, call->arena);
    return true;
}

static bool run(OpCall *call, const void *input G_GNUC_UNUSED, void *result) {
    return site_op_show(call, result);
}

const Operation OPERATION_SITE_SHOW = {
    "site.show",
    "Show what the last check of the site found",
    "It gives what each crawler may read, the dead addresses that answers cite, the faults of the "
    "client's pages, and the brands that the cited pages name. Nothing is fetched.",
    .result = &RESULT,
    .role = ROLE_VIEWER,
    .needs = NEEDS_RUN,
    .is_long = true,
    .run = run,
};
