#include "ops/traffic/traffic.h"

#include "base/text.h"
#include "ops/context.h"
#include "store/client.h"

#define FIGURE (&NUMBER_OR_NULL_SHAPE)
#define LIST_WITH(Item, members) LIST_SHAPE_OF((&(const Shape){OBJECT_OF(Item, members)}))
#define COVERAGE(Item)                                                                      \
    MEMBER(Item, of.origin, "origin", CHOICE_OF(TRAFFIC_ORIGIN_NAMES), "the kind of file"), \
        MEMBER(Item, of.from, "from", &TEXT_SHAPE, "the first day"),                        \
        MEMBER(Item, of.to, "to", &TEXT_SHAPE, "the last day"),                             \
        MEMBER(Item, of.scope, "scope", &TEXT_OR_NULL_SHAPE, "what the file covers, or null")
#define IMPORT_ID(Item) MEMBER(Item, of.id, "import", &TEXT_SHAPE, "the import's id")

static const Member LANDING_MEMBERS[] = {
    MEMBER(ShownLanding, page, "page", &TEXT_SHAPE, "the landing page"),
    MEMBER(ShownLanding, sessions, "sessions", FIGURE, "how many, or null"),
    MEMBER(ShownLanding, key_events, "keyEvents", FIGURE, "how many, or null"),
};
static const Member REFERRAL_MEMBERS[] = {
    MEMBER(ShownReferral, sum.assistant, "assistant", &TEXT_SHAPE, "the assistant's id"),
    COVERAGE(ShownReferral),
    MEMBER(ShownReferral, sum.sessions, "sessions", FIGURE, "null where only people are counted"),
    MEMBER(ShownReferral, sum.visitors, "visitors", FIGURE, "null unless one row counts them all"),
    MEMBER(ShownReferral, sum.least_visitors, "visitorsAtLeast", FIGURE,
           "those of the largest row"),
    MEMBER(ShownReferral, sum.key_events, "keyEvents", FIGURE, "how many, or null"),
    MEMBER(ShownReferral, of.by_first_visit, "byFirstVisit", &BOOL_SHAPE,
           "whether the source is that of a person's first visit"),
    MEMBER(ShownReferral, landings, "landingPages", LIST_WITH(ShownLanding, LANDING_MEMBERS),
           "those that the file gives"),
    IMPORT_ID(ShownReferral),
};
static const Member CRAWLER_MEMBERS[] = {
    MEMBER(ShownCrawler, crawler, "crawler", &TEXT_SHAPE, "as the user agent claims"),
    COVERAGE(ShownCrawler),
    MEMBER(ShownCrawler, requests, "requests", &TALLY_SHAPE, "how many"),
    MEMBER(ShownCrawler, errors, "errors", &TALLY_SHAPE, "those with a status of 400 or more"),
    IMPORT_ID(ShownCrawler),
};

static const Member ROW_MEMBERS[] = {
    MEMBER(ReportedRow, name, "name", &TEXT_SHAPE, "the page or the query"),
    MEMBER(ReportedRow, impressions, "impressions", FIGURE, "how many, or null"),
    MEMBER(ReportedRow, clicks, "clicks", FIGURE, "how many, or null"),
    MEMBER(ReportedRow, citations, "citations", FIGURE, "how many, or null"),
};
static const Shape ROWS = {SHAPE_LIST, .nullable = true,
                           .items = &(const Shape){OBJECT_OF(ReportedRow, ROW_MEMBERS)}};
static const Member REPORT_MEMBERS[] = {
    COVERAGE(ShownReport),
    MEMBER(ShownReport, total.impressions, "impressions", FIGURE, "over its days, or null"),
    MEMBER(ShownReport, total.clicks, "clicks", FIGURE, "over its days, or null"),
    MEMBER(ShownReport, total.citations, "citations", FIGURE, "over its days, or null"),
    MEMBER(ShownReport, of.pages, "pages", &ROWS, "its table of pages, or null"),
    MEMBER(ShownReport, of.queries, "queries", &ROWS, "its table of queries, or null"),
    IMPORT_ID(ShownReport),
};

/* Only an import's own result has the last. */
static const Member IMPORT_MEMBERS[] = {
    MEMBER(ShownImport, of.id, "id", &TEXT_SHAPE, "the import's id"),
    MEMBER(ShownImport, of.file, "file", &TEXT_SHAPE, "the file's name"),
    COVERAGE(ShownImport),
    MEMBER(ShownImport, is_new, "new", &BOOL_SHAPE, "false where its figures were there already"),
};
static const Shape NEW_IMPORT = {OBJECT_OF(ShownImport, IMPORT_MEMBERS)};
static const Shape KEPT_IMPORT = {SHAPE_OBJECT, .size = sizeof(ShownImport),
                                  .members = IMPORT_MEMBERS,
                                  .member_count = G_N_ELEMENTS(IMPORT_MEMBERS) - 1};

#define RESULT_MEMBERS(import_shape)                                                              \
    MEMBER(TrafficResult, imports, "imports", LIST_SHAPE_OF(import_shape), "in their order"),     \
        MEMBER(TrafficResult, referrals, "referrals", LIST_WITH(ShownReferral, REFERRAL_MEMBERS), \
               "for each import, the visits from each assistant"),                                \
        MEMBER(TrafficResult, crawlers, "crawlers", LIST_WITH(ShownCrawler, CRAWLER_MEMBERS),     \
               "for each log, the requests of each crawler"),                                     \
        MEMBER(TrafficResult, reports, "reports", LIST_WITH(ShownReport, REPORT_MEMBERS),         \
               "the engines' own reports")
static const Member SHOWN_MEMBERS[] = {RESULT_MEMBERS(&KEPT_IMPORT)};
static const Member IMPORTED_MEMBERS[] = {RESULT_MEMBERS(&NEW_IMPORT)};
const Shape TRAFFIC_SHOWN_SHAPE = {OBJECT_OF(TrafficResult, SHOWN_MEMBERS)};
const Shape TRAFFIC_IMPORTED_SHAPE = {OBJECT_OF(TrafficResult, IMPORTED_MEMBERS)};

const History *traffic_op_history(OpCall *call) {
    if (!call->run && call->dir && client_is_at(call->dir)) {
        const History *history =
            OP_OWN(call, history_of_client(call->dir, call->job), history_free);
        if (!history || !history->cycles.count)
            return history;
    }
    return op_open_run(call)
               ? OP_OWN(call, history_of_run_whole(call->run, call->job), history_free)
               : NULL;
}

static int by_sessions(const void *one, const void *other) {
    const ShownLanding *a = one, *b = other;
    int order = ORDER(figure_add(0, b->sessions), figure_add(0, a->sessions));
    return order ? order : strcmp(a->page, b->page);
}

static void add_landings(ShownReferral *shown, Arena *arena) {
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    LIST_SET_EMPTY(arena, shown->landings);
    FOR_EACH (row, shown->of.referrals) {
        if (!row->page || !text_equal(row->assistant, shown->sum.assistant))
            continue;
        size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(places, row->page));
        if (!place) {
            *LIST_ADD(arena, shown->landings) = (ShownLanding){row->page, NAN, NAN};
            place = shown->landings.count;
            g_hash_table_insert(places, (char *)row->page, GSIZE_TO_POINTER(place));
        }
        ShownLanding *landing = &shown->landings.items[place - 1];
        landing->sessions = figure_add(landing->sessions, row->sessions);
        landing->key_events = figure_add(landing->key_events, row->key_events);
    }
    qsort(shown->landings.items, shown->landings.count, sizeof(ShownLanding), by_sessions);
}

static void add_crawlers(const TrafficImport *import, TrafficResult *result, Arena *arena) {
    size_t first = result->crawlers.count;
    FOR_EACH (row, import->crawls) {
        size_t i = first;
        while (i < result->crawlers.count &&
               !text_equal(result->crawlers.items[i].crawler, row->crawler))
            i++;
        if (i == result->crawlers.count)
            *LIST_ADD(arena, result->crawlers) = (ShownCrawler){row->crawler, .of = *import};
        result->crawlers.items[i].requests += row->requests;
        result->crawlers.items[i].errors += row->status >= 400 ? row->requests : 0;
    }
}

void traffic_op_describe(TrafficImports imports, TrafficResult *result, Arena *arena) {
    LIST_SET_EMPTY(arena, result->imports);
    LIST_SET_EMPTY(arena, result->referrals);
    LIST_SET_EMPTY(arena, result->crawlers);
    LIST_SET_EMPTY(arena, result->reports);
    FOR_EACH (import, imports) {
        TrafficImports alone = {import, 1};
        LIST_ADD(arena, result->imports)->of = *import;
        ReferralSums sums = traffic_sum_referrals(alone, arena);
        FOR_EACH (sum, sums) {
            ShownReferral *shown = LIST_ADD(arena, result->referrals);
            *shown = (ShownReferral){*sum, *import};
            add_landings(shown, arena);
        }
        add_crawlers(import, result, arena);
        if (import->days.items || import->pages.items || import->queries.items)
            *LIST_ADD(arena, result->reports) = (ShownReport){traffic_sum_days(alone), *import};
    }
}
