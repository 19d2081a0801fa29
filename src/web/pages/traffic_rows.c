#include "base/text.h"
#include "model/assistant.h"
#include "web/pages/traffic.h"
#include "web/parts/traffic_tables.h"

static bool is_among(const TrafficSeries *series, TrafficSeriesList others) {
    FOR_EACH (other, others) {
        bool is_same = other->parts.count == series->parts.count;
        for (size_t i = 0; is_same && i < series->parts.count; i++)
            is_same = text_equal(other->parts.items[i].id, series->parts.items[i].id);
        if (is_same)
            return true;
    }
    return false;
}

/* The totals of assistants are shown only where they are not those of the landing pages. */
static void add_tables(const WebRequest *request, json_t *tables, TrafficImports imports,
                       TrafficQuery query) {
    TrafficSeriesList list = traffic_series(imports, query.view, request->arena);
    TrafficSeriesList shown = query.view == VIEW_REFERRALS
                                  ? traffic_series(imports, VIEW_LANDINGS, request->arena)
                                  : (TrafficSeriesList){0};
    FOR_EACH (series, list)
        if (!is_among(series, shown))
            json_array_append_new(tables, traffic_describe_sums(request, series, query));
}

static const char *add_page(const WebRequest *request, json_t *tables,
                            const FollowedPages *followed, const char *name) {
    TrafficImports imports = followed->imports;
    const char *domain = followed->domain;
    add_tables(request, tables, imports,
               (TrafficQuery){VIEW_CRAWLS, BY_WHO | BY_STATUS, domain, .page = name});
    add_tables(request, tables, imports,
               (TrafficQuery){VIEW_REPORT_PAGES, 0, domain, .page = name});
    add_tables(request, tables, imports,
               (TrafficQuery){VIEW_LANDINGS, BY_WHO, domain, .page = name});
    FOR_EACH (page, followed->pages)
        if (text_equal(page->name, name) && page->rulings.count)
            json_array_append_new(tables, traffic_describe_rulings(request, page));
    return name;
}

static const char *add_crawler(const WebRequest *request, json_t *tables,
                               const FollowedPages *followed, const char *token) {
    add_tables(request, tables, followed->imports,
               (TrafficQuery){VIEW_CRAWLS, BY_PAGE | BY_STATUS, followed->domain, token});
    return arena_printf(request->arena, TR("Requests that claim to be %s"), token);
}

static const char *add_assistant(const WebRequest *request, json_t *tables,
                                 const FollowedPages *followed, const char *id) {
    add_tables(request, tables, followed->imports,
               (TrafficQuery){VIEW_LANDINGS, BY_PAGE, followed->domain, id});
    add_tables(request, tables, followed->imports,
               (TrafficQuery){VIEW_REFERRALS, BY_PAGE, followed->domain, id});
    return arena_printf(request->arena, TR("Visits from %s"), assistant_name(id));
}

/* NULL when there is no such import. */
static const char *add_file(const WebRequest *request, json_t *tables,
                            const FollowedPages *followed, const char *id) {
    static const TrafficQuery QUERIES[] = {
        {VIEW_LANDINGS, BY_WHO | BY_PAGE},
        {VIEW_REFERRALS, BY_WHO},
        {VIEW_CRAWLS, BY_WHO | BY_PAGE | BY_STATUS},
        {VIEW_REPORT_PAGES, BY_PAGE},
        {VIEW_QUERIES, BY_WHO},
        {VIEW_REPORT_DAYS, BY_WHO},
    };
    FOR_EACH (import, followed->imports) {
        if (!text_equal(import->id, id))
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(QUERIES); i++)
            add_tables(request, tables, (TrafficImports){import, 1},
                       (TrafficQuery){QUERIES[i].view, QUERIES[i].by, followed->domain});
        return import->file;
    }
    return NULL;
}

void traffic_rows_show(WebRequest *request, ClientView *view, const FollowedPages *followed) {
    static const struct {
        const char *field;
        const char *(*add)(const WebRequest *, json_t *, const FollowedPages *, const char *);
    } KINDS[] = {{"page", add_page},
                 {"crawler", add_crawler},
                 {"assistant", add_assistant},
                 {"file", add_file}};
    g_autoptr(json_t) tables = json_array();
    const char *title = NULL;
    for (size_t i = 0; !title && i < G_N_ELEMENTS(KINDS); i++) {
        const char *name = request_text(request, KINDS[i].field);
        title = name ? KINDS[i].add(request, tables, followed, name) : NULL;
    }
    if (title)
        client_view_show(request, view, "traffic_rows", title,
                         json_pack("{s:o, s:O, s:s}", "title", template_text(title), "tables",
                                   tables, "back", traffic_address(request, "", NULL, NULL)));
}
