#include "measure/traffic_sums.h"

#include "base/text.h"

enum { FIRST_FAILING_STATUS = 400 };

const char *const TRAFFIC_FIGURE_NAMES[] = {"requests",    "errors",          "sessions",
                                            "visitors",    "visitorsAtLeast", "keyEvents",
                                            "impressions", "clicks",          "citations"};

typedef struct {
    TrafficQuery query;
    TrafficSums sums;
    GHashTable *positions; /* of each sum, from 1 */
    GHashTable *names;     /* of each page, as a row spells it */
    Arena *arena;
} Adding;

static TrafficSum blank_sum(const char *who, const char *page, const char *day) {
    TrafficSum sum = {who, page, .last_day = day};
    for (TrafficFigure figure = 0; figure < TRAFFIC_FIGURES; figure++)
        sum.figures[figure] = NAN;
    return sum;
}

static const char *name_of(Adding *adding, const char *page) {
    void *name = NULL;
    if (page && !g_hash_table_lookup_extended(adding->names, page, NULL, &name)) {
        name = (void *)traffic_page_key(page, adding->query.domain, adding->arena);
        g_hash_table_insert(adding->names, (void *)page, name);
    }
    return name;
}

/* Visitors are never added, since one may be in both rows. */
static void merge(TrafficSum *sum, const TrafficSum *row) {
    double least = fmax(fmax(sum->figures[FIGURE_VISITORS], row->figures[FIGURE_VISITORS]),
                        sum->figures[FIGURE_LEAST_VISITORS]);
    for (TrafficFigure figure = 0; figure < TRAFFIC_FIGURES; figure++)
        sum->figures[figure] = figure_add(sum->figures[figure], row->figures[figure]);
    sum->figures[FIGURE_VISITORS] = NAN;
    sum->figures[FIGURE_LEAST_VISITORS] = isnan(sum->figures[FIGURE_SESSIONS]) ? least : NAN;
    if (g_strcmp0(row->last_day, sum->last_day) > 0)
        sum->last_day = row->last_day;
}

static void add(Adding *adding, TrafficSum row) {
    TrafficQuery query = adding->query;
    row.page = query.page || query.by & BY_PAGE ? name_of(adding, row.page) : NULL;
    if ((query.who && !text_equal(query.who, row.who)) ||
        (query.page && !text_equal(query.page, row.page)))
        return;
    row.who = query.by & BY_WHO ? row.who : NULL;
    row.status = query.by & BY_STATUS ? row.status : 0;
    g_autofree char *key = g_strdup_printf("%" G_GINT64_FORMAT " %s %s", row.status,
                                           row.page ? row.page : "", row.who ? row.who : "");
    size_t position = GPOINTER_TO_SIZE(g_hash_table_lookup(adding->positions, key));
    if (position) {
        merge(&adding->sums.items[position - 1], &row);
        return;
    }
    *LIST_ADD(adding->arena, adding->sums) = row;
    g_hash_table_insert(adding->positions, g_steal_pointer(&key),
                        GSIZE_TO_POINTER(adding->sums.count));
}

static void add_referrals(Adding *adding, Referrals rows) {
    FOR_EACH (row, rows) {
        TrafficSum sum = blank_sum(row->assistant, row->page, row->day);
        sum.figures[FIGURE_SESSIONS] = row->sessions;
        sum.figures[FIGURE_VISITORS] = row->visitors;
        sum.figures[FIGURE_KEY_EVENTS] = row->key_events;
        add(adding, sum);
    }
}

static void add_crawls(Adding *adding, Crawls rows) {
    FOR_EACH (row, rows) {
        TrafficSum sum = blank_sum(row->crawler, row->page, row->day);
        sum.status = row->status;
        sum.figures[FIGURE_REQUESTS] = (double)row->requests;
        if (row->status)
            sum.figures[FIGURE_FAILED] =
                row->status >= FIRST_FAILING_STATUS ? (double)row->requests : 0;
        add(adding, sum);
    }
}

static void add_reported(Adding *adding, ReportedRows rows, bool are_pages) {
    FOR_EACH (row, rows) {
        TrafficSum sum =
            blank_sum(are_pages ? NULL : row->name, are_pages ? row->name : NULL, NULL);
        sum.figures[FIGURE_IMPRESSIONS] = row->impressions;
        sum.figures[FIGURE_CLICKS] = row->clicks;
        sum.figures[FIGURE_CITATIONS] = row->citations;
        add(adding, sum);
    }
}

static void add_import(Adding *adding, const TrafficImport *import) {
    switch (adding->query.view) {
    case VIEW_REFERRALS:
    case VIEW_LANDINGS:
        add_referrals(adding, import->referrals);
        break;
    case VIEW_CRAWLS:
        add_crawls(adding, import->crawls);
        break;
    case VIEW_REPORT_DAYS:
        add_reported(adding, import->days, false);
        break;
    case VIEW_REPORT_PAGES:
        add_reported(adding, import->pages, true);
        break;
    case VIEW_QUERIES:
        add_reported(adding, import->queries, false);
        break;
    }
}

double traffic_sum_size(const TrafficSum *sum) {
    for (TrafficFigure figure = 0; figure < TRAFFIC_FIGURES; figure++)
        if (!isnan(sum->figures[figure]))
            return sum->figures[figure];
    return NAN;
}

static int compare_sums(const void *left, const void *right, void *context) {
    const TrafficSum *a = left, *b = right;
    const TrafficQuery *query = context;
    int order = query->view == VIEW_REPORT_DAYS
                    ? 0
                    : ORDER(figure_add(0, traffic_sum_size(b)), figure_add(0, traffic_sum_size(a)));
    order = order ? order : g_strcmp0(a->who, b->who);
    order = order ? order : g_strcmp0(a->page, b->page);
    return order ? order : ORDER(a->status, b->status);
}

TrafficSums traffic_sums(TrafficImports parts, TrafficQuery query, Arena *arena) {
    g_autoptr(GHashTable) positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    Adding adding = {query, .positions = positions, names, arena};
    FOR_EACH (part, parts)
        add_import(&adding, part);
    g_qsort_with_data(adding.sums.items, (int)adding.sums.count, sizeof(TrafficSum), compare_sums,
                      &query);
    return adding.sums;
}

bool traffic_sums_have(TrafficSums sums, TrafficFigure figure) {
    FOR_EACH (sum, sums)
        if (!isnan(sum->figures[figure]))
            return true;
    return false;
}

TrafficImports traffic_in_months(TrafficImports imports, const char *first, const char *last,
                                 Arena *arena) {
    size_t length = strlen("2026-09");
    TrafficImports within = {0};
    FOR_EACH (import, imports)
        if (strncmp(import->to, first, length) >= 0 && strncmp(import->from, last, length) <= 0)
            *LIST_ADD(arena, within) = *import;
    return within;
}
