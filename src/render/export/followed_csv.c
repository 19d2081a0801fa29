#include "render/export/followed_csv.h"

#include "base/table/csv.h"
#include "base/text.h"

static const char *const STAGES[] = {
    [VIEW_CRAWLS] = "crawled", [VIEW_REPORT_PAGES] = "reported", [VIEW_LANDINGS] = "visited"};

static bool has_figure(const FollowedPages *followed, size_t column, TrafficFigure figure) {
    FOR_EACH (page, followed->pages)
        if (page->sums[column] && !isnan(page->sums[column]->figures[figure]))
            return true;
    return figure == followed->columns.items[column].figure;
}

typedef struct {
    size_t column;
    TrafficFigure figure;
} Shown;

typedef LIST_OF(Shown) ShownList;

static ShownList figures_of(const FollowedPages *followed, Arena *arena) {
    ShownList list = {0};
    for (size_t column = 0; column < followed->columns.count; column++)
        for (TrafficFigure figure = 0; figure < TRAFFIC_FIGURES; figure++)
            if (has_figure(followed, column, figure))
                *LIST_ADD(arena, list) = (Shown){column, figure};
    return list;
}

static const char *title_of(const FollowedColumn *column, TrafficFigure figure, Arena *arena) {
    const TrafficSeries *series = &column->series;
    return arena_printf(arena, "%s: %s (%s, %s to %s%s%s%s%s)", STAGES[column->view],
                        TRAFFIC_FIGURE_NAMES[figure], TRAFFIC_ORIGIN_NAMES[series->origin],
                        series->from, series->to, series->has_gaps ? ", days missing" : "",
                        series->parts.items->by_first_visit ? ", by first visit" : "",
                        series->scope ? ", " : "", series->scope ? series->scope : "");
}

static TextList titles_of(const FollowedPages *followed, ShownList figures, Arena *arena) {
    static const char *const FIRST[] = {"page", "allowed for", "blocked for", "robots.txt read on"};
    TextList titles = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(FIRST); i++)
        *LIST_ADD(arena, titles) = FIRST[i];
    Period period = followed->period;
    const char *days = period.first ? arena_printf(arena, " (%s to %s)",
                                                   DAY_TEXT(time_day(period.first->observed_at)),
                                                   DAY_TEXT(time_day(period.last->observed_at)))
                                    : "";
    *LIST_ADD(arena, titles) = arena_printf(arena, "cited: answers%s", days);
    *LIST_ADD(arena, titles) = "of answers whose sources are known";
    FOR_EACH (shown, figures)
        *LIST_ADD(arena, titles) =
            title_of(&followed->columns.items[shown->column], shown->figure, arena);
    return titles;
}

static const char *number_text(double number, Arena *arena) {
    return isnan(number) ? NULL : arena_printf(arena, "%.15g", number);
}

static const char *crawlers_text(const FollowedPage *page, bool allowed, Arena *arena) {
    TextList tokens = followed_page_crawlers(page, allowed, arena);
    return !page->rulings.count ? NULL
           : tokens.count       ? arena_take(arena, text_list_join(tokens, ", "))
                                : "none";
}

static TextList cells_of(const FollowedPages *followed, const FollowedPage *page, ShownList figures,
                         Arena *arena) {
    TextList cells = {0};
    bool is_known = followed->sourced > 0;
    *LIST_ADD(arena, cells) = page->name;
    *LIST_ADD(arena, cells) = crawlers_text(page, true, arena);
    *LIST_ADD(arena, cells) = crawlers_text(page, false, arena);
    *LIST_ADD(arena, cells) =
        page->rulings.count ? arena_strdup(arena, DAY_TEXT(time_day(page->ruled_at.at))) : NULL;
    *LIST_ADD(arena, cells) = number_text(is_known ? (double)page->answers.count : NAN, arena);
    *LIST_ADD(arena, cells) = number_text(is_known ? (double)followed->sourced : NAN, arena);
    FOR_EACH (shown, figures) {
        const TrafficSum *sum = page->sums[shown->column];
        *LIST_ADD(arena, cells) = number_text(sum ? sum->figures[shown->figure] : NAN, arena);
    }
    return cells;
}

GString *followed_pages_csv(const FollowedPages *followed) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) rows = g_string_new(TEXT_BOM);
    ShownList figures = figures_of(followed, arena);
    csv_append_row(rows, titles_of(followed, figures, arena), CSV_FOR_SPREADSHEETS);
    FOR_EACH (page, followed->pages)
        csv_append_row(rows, cells_of(followed, page, figures, arena), CSV_FOR_SPREADSHEETS);
    return csv_encode(rows, CSV_FOR_SPREADSHEETS);
}
