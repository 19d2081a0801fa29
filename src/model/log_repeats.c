#include "model/log_repeats.h"

/* From a text to how many requests have it. */
typedef GHashTable RequestCounts;

static const char *row_key(const char *day, const char *who, const char *page, int64_t status,
                           Arena *arena) {
    return arena_printf(arena, "%s %s %" G_GINT64_FORMAT " %s", day, who, status, page ? page : "");
}

static const char *request_key(const EdgeRequest *request, Arena *arena) {
    return row_key(request->at.text, request->who, request->page, request->status, arena);
}

static size_t count_of(RequestCounts *counts, const char *key) {
    return GPOINTER_TO_SIZE(g_hash_table_lookup(counts, key));
}

static void set_count(RequestCounts *counts, const char *key, size_t count) {
    g_hash_table_insert(counts, (char *)key, GSIZE_TO_POINTER(count));
}

/* By row_key. */
static RequestCounts *find_repeats(EdgeRequests earlier, EdgeRequests later, Arena *arena) {
    g_autoptr(GHashTable) unmatched = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (request, earlier) {
        const char *key = request_key(request, arena);
        set_count(unmatched, key, count_of(unmatched, key) + 1);
    }
    RequestCounts *repeats = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (request, later) {
        const char *key = request_key(request, arena);
        if (!count_of(unmatched, key))
            continue;
        set_count(unmatched, key, count_of(unmatched, key) - 1);
        const char *row = row_key(DAY_TEXT(time_day(request->at.at)), request->who, request->page,
                                  request->status, arena);
        set_count(repeats, row, count_of(repeats, row) + 1);
    }
    return repeats;
}

static size_t drop_crawls(Crawls *crawls, RequestCounts *repeats, Arena *scratch, Arena *arena) {
    Crawls all = *crawls;
    size_t dropped = 0;
    *crawls = (Crawls){0};
    LIST_SET_EMPTY(arena, *crawls);
    FOR_EACH (row, all) {
        CrawlerVisits rest = *row;
        size_t count =
            count_of(repeats, row_key(row->day, row->crawler, row->page, row->status, scratch));
        dropped += count;
        rest.requests -= (int64_t)count;
        if (rest.requests > 0)
            *LIST_ADD(arena, *crawls) = rest;
    }
    return dropped;
}

static size_t drop_referrals(Referrals *referrals, RequestCounts *repeats, Arena *scratch,
                             Arena *arena) {
    Referrals all = *referrals;
    size_t dropped = 0;
    *referrals = (Referrals){0};
    LIST_SET_EMPTY(arena, *referrals);
    FOR_EACH (row, all) {
        Referral rest = *row;
        size_t count =
            row->day ? count_of(repeats, row_key(row->day, row->assistant, row->page, 0, scratch))
                     : 0;
        dropped += count;
        rest.sessions -= (double)count;
        if (rest.sessions > 0)
            *LIST_ADD(arena, *referrals) = rest;
    }
    return dropped;
}

size_t log_drop_repeats(const TrafficImport *earlier, TrafficImport *later, bool of_crawls,
                        Arena *arena) {
    if (!later->edges.count || later->first.at >= earlier->last.at)
        return 0;
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) repeats = find_repeats(earlier->edges, later->edges, scratch);
    if (!g_hash_table_size(repeats))
        return 0;
    return of_crawls ? drop_crawls(&later->crawls, repeats, scratch, arena)
                     : drop_referrals(&later->referrals, repeats, scratch, arena);
}
