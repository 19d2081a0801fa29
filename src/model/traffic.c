#include "model/traffic.h"

#include "base/link.h"
#include "base/text.h"

const char *const TRAFFIC_ORIGIN_NAMES[] = {
    "ga4", "matomo", "plausible", "log", "search-console", "search-console-ai", "bing-ai", NULL};

const char *traffic_origin_title(TrafficOrigin origin) {
    switch (origin) {
    case ORIGIN_GA4:
        return "Google Analytics";
    case ORIGIN_MATOMO:
        return "Matomo";
    case ORIGIN_PLAUSIBLE:
        return "Plausible";
    case ORIGIN_LOG:
        return TR("Access log");
    case ORIGIN_SEARCH_CONSOLE:
        return TR("Search Console, ordinary search");
    case ORIGIN_SEARCH_CONSOLE_AI:
        return TR("Search Console, Generative AI");
    default:
        return "Bing AI Performance";
    }
}

const char *traffic_origin_coverage(TrafficOrigin origin) {
    switch (origin) {
    case ORIGIN_LOG:
        return TR("Requests that reached the server. A user agent and a referrer are only claims.");
    case ORIGIN_SEARCH_CONSOLE:
        return TR("All of Google Search, with no AI figure of its own. Only the queries are kept.");
    case ORIGIN_SEARCH_CONSOLE_AI:
        return TR("Google’s AI Overviews and AI Mode together, as Google counts them.");
    case ORIGIN_BING_AI:
        return TR("Citations in Copilot, Bing’s AI answers and some partners, as Microsoft counts "
                  "them. Its queries are a sample.");
    default:
        return TR("Visits that named an assistant as their source. Those that named none are "
                  "never credited to one.");
    }
}

static bool is_day(const char *text) {
    int32_t day;
    return time_parse_day(text, &day);
}

static const TextForm DAY_FORM = {is_day, RULE_TIMESTAMP, "a day", "Write it like 2026-09-10."};
static const Shape DAY = {SHAPE_TEXT, .form = &DAY_FORM};
static const Shape DAY_OR_NULL = {SHAPE_TEXT, .nullable = true, .form = &DAY_FORM};

static const Member REFERRAL_MEMBERS[] = {
    MEMBER(Referral, assistant, "assistant", &FILLED_TEXT_SHAPE, "the assistant's id"),
    MEMBER(Referral, page, "page", &TEXT_OR_NULL_SHAPE, "the landing page", .optional = true),
    MEMBER(Referral, day, "day", &DAY_OR_NULL, "the day", .optional = true),
    MEMBER(Referral, sessions, "sessions", &NUMBER_OR_NULL_SHAPE, "how many, or null"),
    MEMBER(Referral, visitors, "visitors", &NUMBER_OR_NULL_SHAPE, "how many, or null"),
    MEMBER(Referral, key_events, "keyEvents", &NUMBER_OR_NULL_SHAPE, "how many, or null"),
};
static const Member CRAWL_MEMBERS[] = {
    MEMBER(CrawlerVisits, crawler, "crawler", &FILLED_TEXT_SHAPE, "the crawler's token"),
    MEMBER(CrawlerVisits, page, "page", &TEXT_SHAPE, "the path"),
    MEMBER(CrawlerVisits, day, "day", &DAY, "the day"),
    MEMBER(CrawlerVisits, status, "status", &TALLY_SHAPE, "the HTTP status, or 0"),
    MEMBER(CrawlerVisits, requests, "requests", &TALLY_SHAPE, "how many"),
};
static const Member REPORTED_MEMBERS[] = {
    MEMBER(ReportedRow, name, "name", &FILLED_TEXT_SHAPE, "the day, the page or the query"),
    MEMBER(ReportedRow, impressions, "impressions", &NUMBER_OR_NULL_SHAPE, "how many, or null"),
    MEMBER(ReportedRow, clicks, "clicks", &NUMBER_OR_NULL_SHAPE, "how many, or null"),
    MEMBER(ReportedRow, citations, "citations", &NUMBER_OR_NULL_SHAPE, "how many, or null"),
};
static const Member EDGE_MEMBERS[] = {
    MEMBER(EdgeRequest, at, "at", &TIME_SHAPE, "the time of the request"),
    MEMBER(EdgeRequest, who, "who", &FILLED_TEXT_SHAPE, "the crawler or the assistant"),
    MEMBER(EdgeRequest, page, "page", &TEXT_SHAPE, "the path"),
    MEMBER(EdgeRequest, status, "status", &TALLY_SHAPE, "the HTTP status, or 0"),
};

#define ROWS_OF(Row, members)                     \
    (&(const Shape){SHAPE_LIST, .nullable = true, \
                    .items = &(const Shape){OBJECT_OF(Row, members), .open = true}})
#define OPTIONAL(...) MEMBER(TrafficImport, __VA_ARGS__, .optional = true)
static const Member MEMBERS[] = {
    MEMBER(TrafficImport, id, "id", &FILLED_TEXT_SHAPE, "the import's id"),
    MEMBER(TrafficImport, file, "file", &TEXT_SHAPE, "the file's name"),
    MEMBER(TrafficImport, imported_at, "importedAt", &TIME_SHAPE, "the time of the import"),
    MEMBER(TrafficImport, origin, "origin", CHOICE_OF(TRAFFIC_ORIGIN_NAMES), "the kind of file"),
    MEMBER(TrafficImport, scope, "scope", &TEXT_OR_NULL_SHAPE, "what the file covers, or null"),
    MEMBER(TrafficImport, from, "from", &DAY, "the first day"),
    MEMBER(TrafficImport, to, "to", &DAY, "the last day"),
    OPTIONAL(first, "firstAt", &TIME_OR_NULL_SHAPE, "the time of a log's first line"),
    OPTIONAL(last, "lastAt", &TIME_OR_NULL_SHAPE, "the time of a log's last line"),
    OPTIONAL(by_first_visit, "byFirstVisit", &BOOL_SHAPE, "true or false"),
    OPTIONAL(referrals, "referrals", ROWS_OF(Referral, REFERRAL_MEMBERS), "the visits"),
    OPTIONAL(crawls, "crawls", ROWS_OF(CrawlerVisits, CRAWL_MEMBERS), "the crawlers' requests"),
    OPTIONAL(days, "days", ROWS_OF(ReportedRow, REPORTED_MEMBERS), "a report's days"),
    OPTIONAL(pages, "pages", ROWS_OF(ReportedRow, REPORTED_MEMBERS), "a report's pages"),
    OPTIONAL(queries, "queries", ROWS_OF(ReportedRow, REPORTED_MEMBERS), "a report's queries"),
    OPTIONAL(edges, "edges", ROWS_OF(EdgeRequest, EDGE_MEMBERS), "the requests at a log's ends"),
};
const Shape TRAFFIC_IMPORT_SHAPE = {OBJECT_OF(TrafficImport, MEMBERS), .open = true};

const char *traffic_page_key(const char *page, const char *domain, Arena *arena) {
    if (!page)
        return NULL;
    const char *url = *page == '/' ? arena_printf(arena, "https://%s%s", domain, page) : page;
    Destination link = link_resolve(url, NULL, arena);
    return link.url && link.host ? arena_take(arena, link_page_name(link.url, link.host)) : NULL;
}
