#include "ops/traffic/pages.h"

#include "ops/traffic/traffic.h"
#include "workflow/report/best_basis.h"
#include "workflow/visits/follow.h"

typedef struct {
    const char *month;
    int64_t limit;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, month, "month", &TEXT_SHAPE,
           "a month like 2026-09, to use only the files with a day in it", .optional = true),
    MEMBER(Input, limit, "limit", COUNT_FROM(1, SHAPE_ITEMS_MAX),
           "the most pages to give (default: 50)", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member ALLOWANCE_MEMBERS[] = {
    MEMBER(PageAllowance, allowed, "for", &TEXTS_SHAPE, "the crawlers that may read it"),
    MEMBER(PageAllowance, blocked, "notFor", &TEXTS_SHAPE, "those that may not"),
    MEMBER(PageAllowance, read_at, "readAt", &TIME_SHAPE, "when the robots.txt was fetched"),
};
static const Shape ALLOWANCE = {OBJECT_OF(PageAllowance, ALLOWANCE_MEMBERS), .nullable = true};

static const Member CITING_MEMBERS[] = {
    MEMBER(PageCiting, answers, "answers", &TALLY_SHAPE, "the answers that cite it"),
    MEMBER(PageCiting, of, "of", &TALLY_SHAPE, "the answers whose sources are known"),
    MEMBER(PageCiting, from, "from", &TIME_SHAPE, "the time of the first"),
    MEMBER(PageCiting, to, "to", &TIME_SHAPE, "the time of the last"),
};
static const Shape CITING = {OBJECT_OF(PageCiting, CITING_MEMBERS), .nullable = true};

#define SERIES_MEMBERS                                                           \
    MEMBER(PageCounts, series.origin, "origin", CHOICE_OF(TRAFFIC_ORIGIN_NAMES), \
           "the kind of file"),                                                  \
        MEMBER(PageCounts, series.from, "from", &TEXT_SHAPE, "the first day"),   \
        MEMBER(PageCounts, series.to, "to", &TEXT_SHAPE, "the last day"),        \
        MEMBER(PageCounts, series.has_gaps, "daysMissing", &BOOL_SHAPE,          \
               "whether some day in between is in no file"),                     \
        MEMBER(PageCounts, series.scope, "scope", &TEXT_OR_NULL_SHAPE,           \
               "what the file covers, or null"),                                 \
        MEMBER(PageCounts, imports, "imports", &TEXTS_SHAPE,                     \
               "the ids of the imports that are added")
#define COUNTED_AS(figure, name) \
    MEMBER(PageCounts, figures[figure], name, &NUMBER_OR_NULL_SHAPE, "how many, or null")

static const Member CRAWLED_MEMBERS[] = {SERIES_MEMBERS, COUNTED_AS(FIGURE_REQUESTS, "requests"),
                                         COUNTED_AS(FIGURE_FAILED, "errors")};
static const Member REPORTED_MEMBERS[] = {
    SERIES_MEMBERS, COUNTED_AS(FIGURE_IMPRESSIONS, "impressions"),
    COUNTED_AS(FIGURE_CLICKS, "clicks"), COUNTED_AS(FIGURE_CITATIONS, "citations")};
static const Member VISITED_MEMBERS[] = {
    SERIES_MEMBERS,
    COUNTED_AS(FIGURE_SESSIONS, "sessions"),
    COUNTED_AS(FIGURE_VISITORS, "visitors"),
    COUNTED_AS(FIGURE_LEAST_VISITORS, "visitorsAtLeast"),
    COUNTED_AS(FIGURE_KEY_EVENTS, "keyEvents"),
    MEMBER(PageCounts, by_first_visit, "byFirstVisit", &BOOL_SHAPE,
           "whether the source is that of a person's first visit")};
static const Shape CRAWLED = {OBJECT_OF(PageCounts, CRAWLED_MEMBERS)};
static const Shape REPORTED = {OBJECT_OF(PageCounts, REPORTED_MEMBERS)};
static const Shape VISITED = {OBJECT_OF(PageCounts, VISITED_MEMBERS)};

static const Member PAGE_MEMBERS[] = {
    MEMBER(ShownPage, name, "page", &TEXT_SHAPE, "its address"),
    MEMBER(ShownPage, allowance, "allowed", &ALLOWANCE, "null until its robots.txt is read"),
    MEMBER(ShownPage, crawled, "crawled", LIST_SHAPE_OF(&CRAWLED), "from each log that lists it"),
    MEMBER(ShownPage, citing, "cited", &CITING, "null where no answer's sources are known"),
    MEMBER(ShownPage, reported, "reported", LIST_SHAPE_OF(&REPORTED),
           "from each engine's report that lists it"),
    MEMBER(ShownPage, visited, "visited", LIST_SHAPE_OF(&VISITED),
           "from each origin that lists it"),
};
static const Shape PAGE = {OBJECT_OF(ShownPage, PAGE_MEMBERS)};

static const Member MEMBERS[] = {
    MEMBER(PagesResult, pages, "pages", LIST_SHAPE_OF(&PAGE),
           "the most cited first, and then the most visited"),
    MEMBER(PagesResult, total, "total", &TALLY_SHAPE, "how many there are, without the limit"),
    MEMBER(PagesResult, foreign, "otherSites", &TALLY_SHAPE,
           "the pages in the files that are on no site of the client's"),
};
static const Shape RESULT = {OBJECT_OF(PagesResult, MEMBERS)};

static PageCountsList counts_of(const FollowedPages *followed, const FollowedPage *page,
                                TrafficView view, Arena *arena) {
    PageCountsList list = {0};
    FOR_EACH (column, followed->columns) {
        const TrafficSum *sum = page->sums[column - followed->columns.items];
        if (!sum || column->view != view)
            continue;
        PageCounts *counts = LIST_ADD(arena, list);
        *counts = (PageCounts){column->series, column->series.parts.items->by_first_visit};
        memcpy(counts->figures, sum->figures, sizeof sum->figures);
        FOR_EACH (part, column->series.parts)
            *LIST_ADD(arena, counts->imports) = part->id;
    }
    if (!list.count)
        LIST_SET_EMPTY(arena, list);
    return list;
}

static ShownPage describe(const FollowedPages *followed, const FollowedPage *page, Arena *arena) {
    ShownPage shown = {page->name, .crawled = counts_of(followed, page, VIEW_CRAWLS, arena),
                       counts_of(followed, page, VIEW_REPORT_PAGES, arena),
                       counts_of(followed, page, VIEW_LANDINGS, arena)};
    if (page->rulings.count) {
        shown.allowance = ARENA_NEW(arena, PageAllowance, 1);
        *shown.allowance =
            (PageAllowance){followed_page_crawlers(page, true, arena),
                            followed_page_crawlers(page, false, arena), page->ruled_at};
    }
    if (followed->sourced) {
        shown.citing = ARENA_NEW(arena, PageCiting, 1);
        *shown.citing = (PageCiting){(int64_t)page->answers.count, (int64_t)followed->sourced,
                                     moment_from(followed->period.first->observed_at, arena),
                                     moment_from(followed->period.last->observed_at, arena)};
    }
    return shown;
}

static bool run(OpCall *call, const void *given, void *value) {
    const Input *input = given;
    PagesResult *result = value;
    Basis basis = best_basis(call->open_run);
    const ResultsOwner *owner =
        OP_OWN(call,
               results_build_report(loaded_period_of_run(call->open_run, basis),
                                    (ResultsOptions){basis}, call->job),
               results_owner_free);
    TrafficImports imports = {0};
    FollowedPages followed;
    if (!owner || !traffic_read(owner->periods->history, &imports, call->arena, call->job) ||
        !follow_pages(owner, imports, input->month, &followed, call->arena, call->job))
        return false;
    *result = (PagesResult){.total = (int64_t)followed.pages.count, (int64_t)followed.foreign};
    for (size_t i = 0; i < MIN(followed.pages.count, (size_t)input->limit); i++)
        *LIST_ADD(call->arena, result->pages) =
            describe(&followed, &followed.pages.items[i], call->arena);
    if (!result->pages.count)
        LIST_SET_EMPTY(call->arena, result->pages);
    return true;
}

const Operation OPERATION_TRAFFIC_PAGES = {
    "traffic.pages",
    "Follow each page from allowed to visited",
    "For each of the client's pages, it gives what robots.txt allows, what crawlers asked for, the "
    "answers that cite it and the visits from assistants. Each figure has its own origin and "
    "period.",
    .input = &INPUT,
    .defaults = &(const Input){.limit = 50},
    .result = &RESULT,
    .role = ROLE_VIEWER,
    .needs = NEEDS_JOURNALS,
    .is_long = true,
    .run = run,
};
