/* traffic: who came from an assistant, and what crawlers asked for. Under it, pages has the whole
 * table of pages, pages.csv the same as a file, and rows what is behind a figure. */
#include "web/pages/traffic.h"

#include "base/text.h"
#include "render/export/followed_csv.h"
#include "web/parts/download.h"
#include "web/parts/traffic_tables.h"
#include "workflow/traffic/store.h"
#include "workflow/visits/follow.h"

enum { MONTHS_OF_FILE_MAX = 36 };

/* Ordinary search has no AI figure. JSON null where no file has this view. */
static json_t *describe_section(const WebRequest *request, const FollowedPages *followed,
                                TrafficView view, unsigned by) {
    TrafficSeriesList list = traffic_series(followed->imports, view, request->arena);
    g_autoptr(json_t) tables = json_array();
    FOR_EACH (series, list)
        if (series->origin != ORIGIN_SEARCH_CONSOLE)
            json_array_append_new(
                tables,
                traffic_describe_sums(request, series, (TrafficQuery){view, by, followed->domain}));
    return json_array_size(tables) ? json_pack("{s:O}", "tables", tables) : json_null();
}

static json_t *describe_pages(const WebRequest *request, const FollowedPages *followed,
                              size_t most) {
    if (!followed->pages.count || !(followed->columns.count || followed->sourced))
        return json_null();
    json_t *table = traffic_describe_pages(request, followed, most);
    json_object_update_new(
        table, json_pack("{s:s, s:s?}", "csv", traffic_address(request, "/pages.csv", NULL, NULL),
                         "foreign", followed->foreign ? NUMBER(followed->foreign) : NULL));
    return table;
}

/* Its first month, and its latest ones. */
static void add_months(TextList *months, const TrafficImport *import, Arena *arena) {
    const char *first = arena_strndup(arena, import->from, strlen("2026-09"));
    const char *month = arena_strndup(arena, import->to, strlen("2026-09"));
    *LIST_ADD(arena, *months) = first;
    for (int i = 0; i < MONTHS_OF_FILE_MAX && strcmp(month, first) > 0; i++) {
        int32_t day = 0;
        *LIST_ADD(arena, *months) = month;
        time_parse_day(arena_printf(arena, "%s-01", month), &day);
        month = arena_strndup(arena, DAY_TEXT(day - 1), strlen("2026-09"));
    }
}

/* Those that a file covers, the latest first. */
static json_t *describe_months(const WebRequest *request, TrafficImports imports) {
    Arena *arena = request->arena;
    TextList months = {0};
    FOR_EACH (import, imports)
        add_months(&months, import, arena);
    months = text_list_sorted(text_list_distinct(months, arena), arena);
    if (months.count < 2 && !request_text(request, "month"))
        return json_null();
    json_t *each = json_array();
    FOR_EACH (month, months)
        json_array_insert_new(each, 0,
                              json_pack("{s:s, s:b}", "month", *month, "chosen",
                                        text_equal(*month, request_text(request, "month"))));
    return json_pack("{s:o}", "each", each);
}

static json_t *describe_all(WebRequest *request, const ClientView *view, TrafficImports imports,
                            const FollowedPages *followed) {
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "months",
                     describe_months(request, imports), "visits",
                     describe_section(request, followed, VIEW_REFERRALS, BY_WHO), "pages",
                     describe_pages(request, followed, TRAFFIC_ROWS_AT_FIRST), "reports",
                     describe_section(request, followed, VIEW_REPORT_DAYS, 0), "crawlers",
                     describe_section(request, followed, VIEW_CRAWLS, BY_WHO), "offers",
                     traffic_offers_describe(request, view, followed->imports), "files",
                     traffic_files_describe(request, imports));
}

static void send_csv(WebRequest *request, const FollowedPages *followed) {
    g_autoptr(GString) csv = followed_pages_csv(followed);
    request_send(request, 200, "text/csv", csv->str, csv->len);
    download_name(request, "pages", ".csv");
}

static void show_all_pages(WebRequest *request, ClientView *view, const FollowedPages *followed) {
    client_view_show(request, view, "traffic_rows", TR("Page by page"),
                     json_pack("{s:s, s:[o], s:s}", "title", TR("Page by page"), "tables",
                               traffic_describe_pages(request, followed, TRAFFIC_ROWS_MAX), "back",
                               traffic_address(request, "", NULL, NULL)));
}

/* `imported` says what became of the files that were just sent, or is NULL. It is borrowed. */
static void show(WebRequest *request, json_t *imported) {
    ClientView *view = client_view_open(request);
    TrafficImports imports = {0};
    FollowedPages followed;
    if (!view || !traffic_read(view->history, &imports, request->arena, request->job) ||
        !follow_pages(view->lent->owner, imports, request_text(request, "month"), &followed,
                      request->arena, request->job))
        return;
    view->is_unfiltered = true;
    if (text_equal(request->rest, "rows")) {
        traffic_rows_show(request, view, &followed);
    } else if (text_equal(request->rest, "pages")) {
        show_all_pages(request, view, &followed);
    } else if (text_equal(request->rest, "pages.csv")) {
        send_csv(request, &followed);
    } else if (!*request->rest) {
        json_t *values = describe_all(request, view, imports, &followed);
        json_object_set(values, "imported", imported ? imported : json_null());
        client_view_show(request, view, "traffic", TR("Traffic"), values);
    }
}

static void get(WebRequest *request) {
    show(request, NULL);
}

static void import_files(WebRequest *request) {
    g_autoptr(json_t) imported = traffic_files_import(request);
    show(request, imported);
    if (request->status == 200 && !json_array_size(json_object_get(imported, "taken")))
        request->status = 422;
}

static void post(WebRequest *request) {
    if (*request->rest || !run_handle_open(request->handle, request->job))
        return;
    request->open_run = request->handle->open_run;
    if (request_field(request, "remove"))
        traffic_files_remove(request);
    else if (text_equal(request_text(request, "do"), "ask"))
        traffic_offers_post(request);
    else
        import_files(request);
}

const Route ROUTE_TRAFFIC = {"traffic",          .role = ROLE_VIEWER,
                             .takes_rest = true, .is_client_view = true,
                             .get = get,         .post = post};
