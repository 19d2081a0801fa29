#include "sources/logs/daily_counts.h"

#include "base/interner.h"
#include "base/text.h"

/* Its bytes are its key, so it has no padding. */
typedef struct {
    const char *who;
    int32_t day;
    uint32_t page; /* or NOT_INTERNED */
    int32_t status;
    int32_t is_crawler;
} Row;

typedef struct {
    Micros at;
    uint32_t row;
} TimedRequest;

struct DailyCounts {
    Interner *pages, *rows;
    GArray *requests; /* an int64_t for each row */
    GString *page;
    GArray *outermost; /* TimedRequest: those that may still prove to be at an end */
    size_t without_page;
};

DailyCounts *daily_counts_new(void) {
    DailyCounts *counts = g_new(DailyCounts, 1);
    *counts =
        (DailyCounts){interner_new(), interner_new(), g_array_new(false, true, sizeof(int64_t)),
                      g_string_new(""), g_array_new(false, false, sizeof(TimedRequest))};
    return counts;
}

void daily_counts_free(DailyCounts *counts) {
    interner_free(counts->pages);
    interner_free(counts->rows);
    g_array_unref(counts->requests);
    g_string_free(counts->page, true);
    g_array_unref(counts->outermost);
    g_free(counts);
}

/* Apache and nginx write a byte that is not ASCII as \xC3, and Caddy as it is. */
static void append_path(GString *page, const char *path, const char *end) {
    while (path < end) {
        const char *plain = path;
        while (path < end && g_ascii_isgraph(*path) && *path != '\\')
            path++;
        g_string_append_len(page, plain, path - plain);
        if (end - path >= 4 && path[1] == 'x' && *path == '\\' && g_ascii_isxdigit(path[2]) &&
            g_ascii_isxdigit(path[3])) {
            g_string_append_printf(page, "%%%c%c", g_ascii_toupper(path[2]),
                                   g_ascii_toupper(path[3]));
            path += 4;
        } else if (path < end) {
            g_string_append_printf(page, "%%%02X", (unsigned char)*path++);
        }
    }
}

static uint32_t number_of_page(DailyCounts *counts, const CountedRequest *request) {
    if (request->path_length > LOG_PATH_BYTES_MAX)
        return NOT_INTERNED;
    GString *page = g_string_assign(counts->page, request->site);
    append_path(page, request->path, request->path + request->path_length);
    if (page->len > LOG_PATH_BYTES_MAX)
        return NOT_INTERNED;
    return interner_count(counts->pages) < LOG_PAGES_MAX
               ? interner_add_bytes(counts->pages, page->str, page->len, NULL)
               : interner_find_bytes(counts->pages, page->str, page->len);
}

static int by_time(const void *one, const void *other) {
    const TimedRequest *a = one, *b = other;
    return a->at != b->at ? ORDER(a->at, b->at) : ORDER(a->row, b->row);
}

/* A log's lines may be in any order. */
static void drop_middle(GArray *requests) {
    g_array_sort(requests, by_time);
    if (requests->len > 2 * LOG_EDGE_REQUESTS_MAX)
        g_array_remove_range(requests, LOG_EDGE_REQUESTS_MAX,
                             requests->len - 2 * LOG_EDGE_REQUESTS_MAX);
}

bool daily_counts_add(DailyCounts *counts, const CountedRequest *request) {
    Row row = {request->who, time_day(request->at), number_of_page(counts, request),
               request->status, request->is_crawler};
    if (interner_count(counts->rows) >= LOG_ROWS_WITH_PAGE_MAX &&
        interner_find_bytes(counts->rows, &row, sizeof row) == NOT_INTERNED)
        row.page = NOT_INTERNED;
    bool is_new;
    uint32_t number = interner_add_bytes(counts->rows, &row, sizeof row, &is_new);
    if (is_new)
        g_array_set_size(counts->requests, number + 1);
    g_array_index(counts->requests, int64_t, number)++;
    g_array_append_vals(counts->outermost, &(TimedRequest){request->at, number}, 1);
    if (counts->outermost->len >= 8 * LOG_EDGE_REQUESTS_MAX)
        drop_middle(counts->outermost);
    counts->without_page += row.page == NOT_INTERNED;
    return number < LOG_ROWS_MAX;
}

size_t daily_counts_without_page(const DailyCounts *counts) {
    return counts->without_page;
}

static Row row_numbered(const DailyCounts *counts, uint32_t number) {
    Row row;
    memcpy(&row, interner_text(counts->rows, number), sizeof row);
    return row;
}

static void fill_edges(DailyCounts *counts, const char **pages, TrafficImport *import,
                       Arena *arena) {
    drop_middle(counts->outermost);
    for (guint i = 0; i < counts->outermost->len; i++) {
        TimedRequest request = g_array_index(counts->outermost, TimedRequest, i);
        Row row = row_numbered(counts, request.row);
        if (request.at <= import->first.at + LOG_EDGE || request.at >= import->last.at - LOG_EDGE)
            *LIST_ADD(arena, import->edges) =
                (EdgeRequest){moment_from(request.at, arena), row.who,
                              row.page == NOT_INTERNED ? "" : pages[row.page], row.status};
    }
}

void daily_counts_fill(DailyCounts *counts, TrafficImport *import, Arena *arena) {
    g_autofree const char **pages = g_new(const char *, interner_count(counts->pages));
    for (uint32_t i = 0; i < interner_count(counts->pages); i++)
        pages[i] = arena_strdup(arena, interner_text(counts->pages, i));
    for (uint32_t i = 0; i < interner_count(counts->rows); i++) {
        Row row = row_numbered(counts, i);
        const char *page = row.page == NOT_INTERNED ? NULL : pages[row.page];
        const char *day = arena_strdup(arena, DAY_TEXT(row.day));
        int64_t requests = g_array_index(counts->requests, int64_t, i);
        if (row.is_crawler)
            *LIST_ADD(arena, import->crawls) =
                (CrawlerVisits){row.who, page ? page : "", day, row.status, requests};
        else
            *LIST_ADD(arena, import->referrals) =
                (Referral){row.who, page, day, (double)requests, NAN, NAN};
    }
    fill_edges(counts, pages, import, arena);
}
