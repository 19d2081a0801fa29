#include "render/report/memo_traffic.h"

#include "model/assistant.h"
#include "render/report/traffic_words.h"

enum { CRAWLERS_NAMED = 5 };

static const char *day_of(Micros at, Arena *arena) {
    return arena_strdup(arena, DAY_TEXT(time_day(at)));
}

TrafficImports memo_traffic_choose(const View *view, TrafficImports imports) {
    Period period = view->results->report->period;
    if (!period.first)
        return imports;
    Arena *arena = view->arena;
    const char *first = day_of(period.first->observed_at, arena);
    TrafficImports within =
        traffic_in_months(imports, first, day_of(period.last->observed_at, arena), arena);
    int64_t day_of_month = g_ascii_strtoll(strrchr(first, '-') + 1, NULL, 10);
    const char *before = day_of(period.first->observed_at - day_of_month * MICROS_A_DAY, arena);
    return within.count ? within : traffic_in_months(imports, before, before, arena);
}

static Cell origin_cell(const View *view, const TrafficSeries *series) {
    return (Cell){traffic_origin_title(series->origin), traffic_scope_text(series, view->arena)};
}

static const char *files_text(const View *view, const TrafficSeries *series) {
    TextList files = {0};
    FOR_EACH (part, series->parts)
        *LIST_ADD(view->arena, files) = part->file;
    return names_text(files, view->arena);
}

bool memo_traffic_put_reports(View *view, TrafficImports imports) {
    Table *table = table_new(view->page);
    table_add_columns(table,
                      TITLES(TR("Report"), TR("Period"), TR("Figures"), TR("Stated coverage"),
                             TR("Saved export")),
                      COLUMN_TEXT);
    bool has_any = false;
    TrafficSeriesList list = traffic_series(imports, VIEW_REPORT_DAYS, view->arena);
    FOR_EACH (series, list) {
        if (series->origin == ORIGIN_SEARCH_CONSOLE)
            continue;
        TrafficSums total =
            traffic_sums(series->parts, (TrafficQuery){VIEW_REPORT_DAYS}, view->arena);
        table_add_cell(table, origin_cell(view, series));
        table_add_text(table, traffic_period_text(series, view->arena));
        table_add_text(table, total.count ? traffic_figures_text(total.items->figures,
                                                                 series->origin, view->arena)
                                          : NULL);
        table_add_text(table, traffic_origin_coverage(series->origin));
        table_add_text(table, files_text(view, series));
        has_any = true;
    }
    page_table(view->page, table);
    return has_any;
}

static void add_visits(const View *view, Table *table, const TrafficSeries *series) {
    TrafficSums sums =
        traffic_sums(series->parts, (TrafficQuery){VIEW_REFERRALS, BY_WHO}, view->arena);
    for (size_t i = 0; i < MAX(sums.count, 1); i++) {
        table_add_cell(table, i ? (Cell){0} : origin_cell(view, series));
        table_add_text(table, i ? NULL : traffic_period_text(series, view->arena));
        table_add_text(table, sums.count ? assistant_name(sums.items[i].who) : TR("none listed"));
        table_add_text(table, sums.count ? traffic_figures_text(sums.items[i].figures,
                                                                series->origin, view->arena)
                                         : NULL);
    }
}

static void put_crawlers(View *view, const TrafficSeries *series) {
    TrafficSums sums =
        traffic_sums(series->parts, (TrafficQuery){VIEW_CRAWLS, BY_WHO}, view->arena);
    TextList named = {0};
    for (size_t i = 0; i < MIN(sums.count, CRAWLERS_NAMED); i++)
        *LIST_ADD(view->arena, named) =
            arena_printf(view->arena, "%s (%s)", sums.items[i].who,
                         traffic_figure_text(sums.items[i].figures[FIGURE_REQUESTS], view->arena));
    g_autofree char *list = text_list_join(named, ", ");
    if (named.count)
        page_paragraph(view->page,
                       TR("Crawlers with the most requests, as their user agents claim (%s): %s."),
                       traffic_period_text(series, view->arena), list);
}

void memo_traffic_put_visits(View *view, TrafficImports imports) {
    TrafficSeriesList visits = traffic_series(imports, VIEW_REFERRALS, view->arena);
    TrafficSeriesList crawls = traffic_series(imports, VIEW_CRAWLS, view->arena);
    if (!visits.count && !crawls.count)
        return;
    page_subheading(view->page, TR("Visits from assistants, as imported"));
    page_paragraph(view->page, TR("These figures come from the imported files, and not from the "
                                  "ledger. Two origins can count the same visit, so never add "
                                  "them."));
    Table *table = table_new(view->page);
    table_add_columns(table, TITLES(TR("Origin"), TR("Period"), TR("Assistant"), TR("Figures")),
                      COLUMN_TEXT);
    FOR_EACH (series, visits)
        add_visits(view, table, series);
    page_table(view->page, table);
    FOR_EACH (series, crawls)
        put_crawlers(view, series);
}
