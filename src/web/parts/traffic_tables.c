#include "web/parts/traffic_tables.h"

#include "base/text.h"
#include "model/assistant.h"
#include "render/report/day_words.h"
#include "render/report/row_labels.h"
#include "render/report/traffic_words.h"

enum { FILES_NAMED = 6 };

const char *traffic_address(const WebRequest *request, const char *path, const char *name,
                            const char *value) {
    const char *pairs[][2] = {{name, value},
                              {"month", request_text(request, "month")},
                              {"basis", request_text(request, "basis")}};
    const char *address = request_address(request, "traffic%s", path);
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (pairs[i][0] && pairs[i][1])
            address =
                arena_printf(request->arena, "%s%c%s=%s", address, strchr(address, '?') ? '&' : '?',
                             pairs[i][0], request_escape(request, pairs[i][1]));
    return address;
}

typedef struct {
    const char *text, *note, *address;
    bool is_number, is_quiet, is_warning;
} Entry;

static void add_entry(json_t *list, Entry entry) {
    json_array_append_new(
        list, json_pack("{s:o, s:o, s:s?, s:b, s:b, s:b, s:b}", "text", template_text(entry.text),
                        "note", template_text(entry.note), "address", entry.address, "number",
                        entry.is_number, "quiet", entry.is_quiet, "warn", entry.is_warning, "first",
                        !json_array_size(list)));
}

static json_t *new_table(void) {
    return json_pack("{s:[], s:[], s:n, s:n}", "heads", "rows", "rest", "caption");
}

static void add_head(json_t *table, const char *title, const char *note, bool is_number) {
    add_entry(json_object_get(table, "heads"), (Entry){title, note, .is_number = is_number});
}

static json_t *add_row(json_t *table) {
    json_t *cells = json_array();
    json_array_append_new(json_object_get(table, "rows"), json_pack("{s:o}", "cells", cells));
    return cells;
}

static void set_rest(json_t *table, size_t shown, size_t count, const char *address) {
    if (count > shown)
        json_object_set_new(table, "rest",
                            json_pack("{s:s, s:s, s:s?}", "shown", NUMBER(shown), "total",
                                      NUMBER(count), "address", address));
}

static Entry page_entry(const WebRequest *request, const char *name, const char *domain) {
    size_t length = strlen(domain);
    bool is_on_main_site = strncmp(name, domain, length) == 0 && name[length] == '/';
    return (Entry){text_equal(name, domain) ? TR("Home page")
                   : is_on_main_site        ? name + length
                                            : name,
                   .address = traffic_address(request, "/rows", "page", name)};
}

static Entry allowed_entry(const WebRequest *request, const FollowedPage *page) {
    if (!page->rulings.count)
        return (Entry){TR("not checked"), .is_quiet = true};
    TextList blocked = followed_page_crawlers(page, false, request->arena);
    return (Entry){blocked.count ? arena_printf(request->arena, TR("Not for %s"),
                                                names_text(blocked, request->arena))
                                 : TR("For all"),
                   day_words_with_year(page->ruled_at.at, request->arena),
                   traffic_address(request, "/rows", "page", page->name),
                   .is_warning = blocked.count > 0};
}

static Entry cited_entry(const WebRequest *request, const FollowedPages *followed,
                         const FollowedPage *page) {
    if (!followed->sourced)
        return (Entry){TR("not measured"), .is_number = true, .is_quiet = true};
    const char *basis = request_basis_query(request);
    return (Entry){fraction_text((Rate){(uint32_t)page->answers.count, (uint32_t)followed->sourced},
                                 request->arena),
                   .address = request_address(request, "page?url=%s%s%s",
                                              request_escape(request, page->name),
                                              *basis ? "&" : "", basis + (*basis != 0)),
                   true};
}

static Entry column_entry(const WebRequest *request, const FollowedColumn *column,
                          const FollowedPage *page, const TrafficSum *sum) {
    Arena *arena = request->arena;
    if (!sum)
        return (Entry){TR("not listed"), .is_number = true, .is_quiet = true};
    TextList notes = {0};
    for (TrafficFigure figure = column->figure + 1; figure < TRAFFIC_FIGURES; figure++)
        if (sum->figures[figure] > 0)
            *LIST_ADD(arena, notes) = arena_printf(
                arena, TR("%s: %s"), traffic_figure_title(figure, column->series.origin),
                traffic_figure_text(sum->figures[figure], arena));
    const char *text = traffic_figure_text(sum->figures[column->figure], arena);
    return (Entry){text ? text : TR("not given"),
                   arena_take(arena, text_list_join(notes, " · ")),
                   traffic_address(request, "/rows", "page", page->name),
                   true,
                   !text,
                   sum->figures[FIGURE_FAILED] > 0};
}

static void add_column_head(json_t *table, const char *title, const FollowedColumn *column,
                            Arena *arena) {
    const TrafficSeries *series = &column->series;
    const char *scope = traffic_scope_text(series, arena);
    add_head(table, title,
             arena_printf(arena, "%s\n%s\n%s%s%s",
                          traffic_figure_title(column->figure, series->origin),
                          traffic_origin_title(series->origin), traffic_period_text(series, arena),
                          scope ? "\n" : "", scope ? text_shorten(scope, 40, arena) : ""),
             true);
}

/* A stage that no file covers keeps its column, so that its absence shows. */
static void add_stage_heads(json_t *table, const FollowedPages *followed, TrafficView view,
                            const char *title, Arena *arena) {
    bool has_any = false;
    FOR_EACH (column, followed->columns)
        if (column->view == view) {
            add_column_head(table, title, column, arena);
            has_any = true;
        }
    if (!has_any && view != VIEW_REPORT_PAGES)
        add_head(table, title,
                 view == VIEW_CRAWLS ? TR("needs an access log") : TR("needs landing pages"), true);
}

static void add_stage(const WebRequest *request, json_t *cells, const FollowedPages *followed,
                      const FollowedPage *page, TrafficView view) {
    size_t before = json_array_size(cells);
    FOR_EACH (column, followed->columns)
        if (column->view == view)
            add_entry(cells, column_entry(request, column, page,
                                          page->sums[column - followed->columns.items]));
    if (json_array_size(cells) == before && view != VIEW_REPORT_PAGES)
        add_entry(cells, (Entry){TR("not measured"), .is_number = true, .is_quiet = true});
}

json_t *traffic_describe_pages(const WebRequest *request, const FollowedPages *followed,
                               size_t most) {
    Arena *arena = request->arena;
    Period period = followed->period;
    json_t *table = new_table();
    add_head(table, TR("Page"), followed->domain, false);
    add_head(table, TR("Allowed"), "robots.txt", false);
    add_stage_heads(table, followed, VIEW_CRAWLS, TR("Crawled"), arena);
    add_head(table, TR("Cited"),
             arena_printf(arena, "%s\n%s", TR("Answers of this cycle"),
                          period.first ? day_words_span(period.first->observed_at,
                                                        period.last->observed_at, arena)
                                       : ""),
             true);
    add_stage_heads(table, followed, VIEW_REPORT_PAGES, TR("Reported"), arena);
    add_stage_heads(table, followed, VIEW_LANDINGS, TR("Visited"), arena);
    for (size_t i = 0; i < MIN(followed->pages.count, most); i++) {
        const FollowedPage *page = &followed->pages.items[i];
        json_t *cells = add_row(table);
        add_entry(cells, page_entry(request, page->name, followed->domain));
        add_entry(cells, allowed_entry(request, page));
        add_stage(request, cells, followed, page, VIEW_CRAWLS);
        add_entry(cells, cited_entry(request, followed, page));
        add_stage(request, cells, followed, page, VIEW_REPORT_PAGES);
        add_stage(request, cells, followed, page, VIEW_LANDINGS);
    }
    set_rest(table, most, followed->pages.count,
             most < TRAFFIC_ROWS_MAX ? traffic_address(request, "/pages", NULL, NULL) : NULL);
    json_object_set_new(table, "label", json_string(TR("The client’s pages")));
    return table;
}

json_t *traffic_describe_rulings(const WebRequest *request, const FollowedPage *page) {
    json_t *table = new_table();
    add_head(table, TR("Crawler"), NULL, false);
    add_head(table, TR("Allowed"), day_words_with_year(page->ruled_at.at, request->arena), false);
    add_head(table, TR("Deciding line"), NULL, false);
    FOR_EACH (ruling, page->rulings) {
        json_t *cells = add_row(table);
        add_entry(cells, (Entry){ruling->crawler->token, ruling->crawler->engine});
        add_entry(cells, (Entry){ruling->is_allowed ? TR("Yes") : TR("No"),
                                 .is_warning = !ruling->is_allowed});
        add_entry(cells,
                  ruling->rule
                      ? (Entry){ruling->rule, arena_printf(request->arena, TR("line %s"),
                                                           NUMBER((size_t)ruling->line))}
                      : (Entry){ruling->is_allowed ? TR("no line applies")
                                                   : TR("the server failed to give the file"),
                                .is_quiet = true});
    }
    json_object_update_new(table,
                           json_pack("{s:s, s:s}", "label", "robots.txt", "heading", "robots.txt"));
    return table;
}

static const char *who_title(TrafficView view) {
    return view == VIEW_CRAWLS        ? TR("Crawler, as claimed")
           : view == VIEW_REPORT_DAYS ? TR("Day")
           : view == VIEW_QUERIES     ? TR("Query")
                                      : TR("Assistant");
}

static Entry who_entry(const WebRequest *request, TrafficView view, const char *who) {
    static const char *const PURPOSES[] = {[CRAWLER_SEARCH] = TR_LATER("gathers pages for search"),
                                           [CRAWLER_USER] = TR_LATER("fetches while someone asks"),
                                           [CRAWLER_TRAINING] = TR_LATER("gathers for training")};
    if (view == VIEW_REPORT_DAYS || view == VIEW_QUERIES)
        return (Entry){who};
    if (view != VIEW_CRAWLS)
        return (Entry){assistant_name(who),
                       .address = traffic_address(request, "/rows", "assistant", who)};
    const Crawler *crawler = crawler_named(who);
    return (Entry){who,
                   crawler ? arena_printf(request->arena, "%s · %s", crawler->owner,
                                          TR(PURPOSES[crawler->purpose]))
                           : NULL,
                   traffic_address(request, "/rows", "crawler", who)};
}

static bool shows_figure(TrafficSums sums, TrafficQuery query, TrafficFigure figure) {
    return traffic_sums_have(sums, figure) && !(figure == FIGURE_FAILED && query.by & BY_STATUS);
}

static void add_sum_heads(json_t *table, TrafficSums sums, TrafficQuery query, const bool *shown,
                          TrafficOrigin origin) {
    if (query.by & BY_WHO)
        add_head(table, who_title(query.view), NULL, false);
    if (query.by & BY_PAGE)
        add_head(table, TR("Page"), NULL, false);
    if (query.by & BY_STATUS)
        add_head(table, TR("HTTP status"), NULL, true);
    if (!query.by)
        add_head(table, TR("Period"), NULL, false);
    for (TrafficFigure figure = 0; figure < TRAFFIC_FIGURES; figure++)
        if (shown[figure])
            add_head(table, traffic_figure_title(figure, origin), NULL, true);
    if (sums.count && sums.items->last_day)
        add_head(table, TR("Last seen"), NULL, true);
}

static void add_sum_keys(const WebRequest *request, json_t *cells, const TrafficSum *sum,
                         TrafficQuery query) {
    if (query.by & BY_WHO)
        add_entry(cells, who_entry(request, query.view, sum->who));
    if (query.by & BY_PAGE)
        add_entry(cells, sum->page ? page_entry(request, sum->page, query.domain)
                                   : (Entry){TR("not given"), .is_quiet = true});
    if (query.by & BY_STATUS)
        add_entry(cells, (Entry){sum->status ? NUMBER((size_t)sum->status) : TR("not given"),
                                 .is_number = true, !sum->status, sum->figures[FIGURE_FAILED] > 0});
}

static void add_sum_figures(json_t *cells, const TrafficSum *sum, const bool *shown, bool has_days,
                            Arena *arena) {
    for (TrafficFigure figure = 0; figure < TRAFFIC_FIGURES; figure++) {
        const char *text = traffic_figure_text(sum->figures[figure], arena);
        if (shown[figure])
            add_entry(cells, (Entry){text ? text : TR("not given"), .is_number = true, !text});
    }
    if (has_days)
        add_entry(
            cells,
            (Entry){sum->last_day ? traffic_days_text(sum->last_day, sum->last_day, arena) : NULL,
                    .is_number = true});
}

static json_t *describe_files(const WebRequest *request, TrafficImports imports) {
    json_t *files = json_array();
    for (size_t i = 0; i < MIN(imports.count, FILES_NAMED); i++)
        add_entry(files, (Entry){imports.items[i].file,
                                 .address = traffic_address(request, "/rows", "file",
                                                            imports.items[i].id)});
    if (imports.count > FILES_NAMED)
        add_entry(files, (Entry){arena_printf(request->arena, TR("%s more"),
                                              NUMBER(imports.count - FILES_NAMED)),
                                 .address = request_address(request, "traffic#files")});
    return imports.count ? json_pack("{s:o}", "each", files) : (json_decref(files), json_null());
}

static json_t *describe_caption(const WebRequest *request, const TrafficSeries *series) {
    return json_pack(
        "{s:s, s:s, s:o, s:s, s:o, s:o, s:s?}", "origin", traffic_origin_title(series->origin),
        "period", traffic_period_text(series, request->arena), "scope",
        template_text(traffic_scope_text(series, request->arena)), "coverage",
        traffic_origin_coverage(series->origin), "parts", describe_files(request, series->parts),
        "leftOut", describe_files(request, series->left_out), "repeats",
        series->repeats ? NUMBER(series->repeats) : NULL);
}

static const char *nothing_text(const TrafficSeries *series, TrafficQuery query) {
    if (series->origin != ORIGIN_LOG || query.who || query.page)
        return TR("It lists none.");
    return query.view == VIEW_CRAWLS
               ? TR("No request in this log claims to be an AI crawler’s. A CDN or a firewall may "
                    "answer crawlers before they reach the server, so ask for its log too, and see "
                    "whether robots.txt keeps them out.")
               : TR("No request in this log names an assistant as its source. Apps often send no "
                    "source, and a CDN may answer a visitor before the server does.");
}

json_t *traffic_describe_sums(const WebRequest *request, const TrafficSeries *series,
                              TrafficQuery query) {
    Arena *arena = request->arena;
    TrafficSums sums = traffic_sums(series->parts, query, arena);
    bool shown[TRAFFIC_FIGURES];
    for (TrafficFigure figure = 0; figure < TRAFFIC_FIGURES; figure++)
        shown[figure] = shows_figure(sums, query, figure);
    json_t *table = new_table();
    add_sum_heads(table, sums, query, shown, series->origin);
    for (size_t i = 0; i < MIN(sums.count, TRAFFIC_ROWS_MAX); i++) {
        json_t *cells = add_row(table);
        add_sum_keys(request, cells, &sums.items[i], query);
        if (!query.by)
            add_entry(cells, (Entry){traffic_period_text(series, arena)});
        add_sum_figures(cells, &sums.items[i], shown, sums.items->last_day != NULL, arena);
    }
    set_rest(table, TRAFFIC_ROWS_MAX, sums.count, NULL);
    json_object_update_new(table, json_pack("{s:o, s:s, s:s?}", "caption",
                                            describe_caption(request, series), "label",
                                            traffic_origin_title(series->origin), "nothing",
                                            sums.count ? NULL : nothing_text(series, query)));
    return table;
}
