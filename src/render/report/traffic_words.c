#include "render/report/traffic_words.h"

#include "base/text.h"
#include "render/report/day_words.h"

const char *traffic_figure_title(TrafficFigure figure, TrafficOrigin origin) {
    static const char *const TITLES[TRAFFIC_FIGURES] = {
        [FIGURE_REQUESTS] = TR_LATER("Requests"),
        [FIGURE_FAILED] = TR_LATER("Failed requests"),
        [FIGURE_SESSIONS] = TR_LATER("Visits"),
        [FIGURE_VISITORS] = TR_LATER("Visitors"),
        [FIGURE_LEAST_VISITORS] = TR_LATER("Visitors, at least"),
        [FIGURE_KEY_EVENTS] = TR_LATER("Key events"),
        [FIGURE_IMPRESSIONS] = TR_LATER("Impressions"),
        [FIGURE_CLICKS] = TR_LATER("Clicks"),
        [FIGURE_CITATIONS] = TR_LATER("Citations"),
    };
    return figure == FIGURE_SESSIONS && origin == ORIGIN_LOG ? TR("Arrivals") : TR(TITLES[figure]);
}

const char *traffic_figure_text(double figure, Arena *arena) {
    return isnan(figure) ? NULL : arena_strdup(arena, NUMBER((size_t)llround(figure)));
}

const char *traffic_figures_text(const double *figures, TrafficOrigin origin, Arena *arena) {
    TextList parts = {0};
    for (TrafficFigure figure = 0; figure < TRAFFIC_FIGURES; figure++)
        if (!isnan(figures[figure]))
            *LIST_ADD(arena, parts) =
                arena_printf(arena, TR("%s: %s"), traffic_figure_title(figure, origin),
                             traffic_figure_text(figures[figure], arena));
    return parts.count ? arena_take(arena, text_list_join(parts, " · ")) : unmeasured_cell().text;
}

static Micros start_of(const char *text) {
    int32_t day = 0;
    time_parse_day(text, &day);
    return day * MICROS_A_DAY;
}

const char *traffic_days_text(const char *from, const char *to, Arena *arena) {
    return day_words_span(start_of(from), start_of(to), arena);
}

const char *traffic_period_text(const TrafficSeries *series, Arena *arena) {
    const char *days = traffic_days_text(series->from, series->to, arena);
    return series->has_gaps ? arena_printf(arena, TR("%s, with days missing"), days) : days;
}

const char *traffic_scope_text(const TrafficSeries *series, Arena *arena) {
    if (!series->parts.items->by_first_visit)
        return series->scope;
    const char *first = TR("by the source of each visitor’s first visit");
    return series->scope ? arena_printf(arena, "%s, %s", series->scope, first) : first;
}
