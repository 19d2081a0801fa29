/* Horizontal positions are percentages, so that a plot fits any width while its text keeps its
 * size. Shape tells dots apart as well as colour does. */
#include "render/page/chart.h"

#include "base/text.h"
#include "render/page/markup.h"
#include "render/page/numbers.h"

#include <math.h>

enum {
    LINE_HEIGHT = 34,
    AXIS_HEIGHT = 18,
    TREND_HEIGHT = 110,
    TREND_TOP = 16,
    DENSE_STEPS = 24, /* past this many, a plot takes the whole width and has finer marks */
    LABEL_BYTES_MAX = 26
};

static void put_line(GString *out, const char *class, double from, long top, double to,
                     long bottom) {
    g_string_append_printf(out, "<line class=\"%s\" x1=\"%s\" y1=\"%ld\" x2=\"%s\" y2=\"%ld\"/>",
                           class, markup_percent(from).text, top, markup_percent(to).text, bottom);
}

static void put_circle(GString *out, const char *class, double x, long y) {
    g_string_append_printf(out, "<circle class=\"%s\" cx=\"%s\" cy=\"%ld\" r=\"4.5\"/>", class,
                           markup_percent(x).text, y);
}

static void put_words(GString *out, const char *class, double x, long y, const char *words) {
    g_string_append_printf(out, "<text class=\"%s\" x=\"%s\" y=\"%ld\">", class,
                           markup_percent(x).text, y);
    markup_append_within(out, words, LABEL_BYTES_MAX);
    g_string_append(out, "</text>");
}

/* "12% → 33%, range 14% to 61%". */
static const char *value_text(const Chart *chart, const Dot *dot, Arena *arena) {
    if (isnan(dot->value))
        return dot->text;
    bool changes = chart->kind == CHART_CHANGES;
    const char *value = (changes ? points_text : percent_text)(dot->value, arena);
    if (dot->has_earlier && chart->kind == CHART_RATES)
        value = arena_printf(arena, "%s → %s", percent_text(dot->earlier, arena), value);
    if (isnan(dot->range.low))
        return value;
    return arena_printf(
        arena, "%s, %s", value,
        arena_printf(arena, TR("range %s"),
                     (changes ? signed_range_text : range_text)(dot->range, arena)));
}

/* The part of a plot in which a dot takes the pointer. */
typedef struct {
    double left, width;
    long top, height;
} Area;

/* Opens a dot's group. While it has the pointer or the focus, its value stands in the place of the
 * axis, whose text is at `axis`. */
static void open_point(GString *out, const Chart *chart, const Dot *dot, Area area, long axis) {
    g_autoptr(Arena) arena = arena_new();
    bool is_trend = chart->kind == CHART_TREND;
    const char *value = value_text(chart, dot, arena);
    const char *name = is_trend ? chart->steps.items[dot->step] : dot->label;
    const char *whole =
        arena_printf(arena, TR("%s: %s"), text_shorten(name, LABEL_BYTES_MAX, arena), value);
    g_string_append_printf(out, "<g class=\"point%s\" tabindex=\"0\" role=\"img\"",
                           dot->muted ? " muted" : "");
    markup_put(out, " aria-label=\"", whole, "\">");
    g_string_append_printf(out, "<rect x=\"%s\" width=\"%s\" y=\"%ld\" height=\"%ld\"/>",
                           markup_percent(area.left).text, markup_percent(area.width).text,
                           area.top, area.height);
    g_string_append_printf(out, "<text class=\"readout middle\" x=\"50%%\" y=\"%ld\">", axis);
    markup_put(out, "", is_trend ? whole : value, "</text>");
}

static double scaled(const Chart *chart, double value) {
    return chart->kind == CHART_CHANGES ? (value + 1) / 2 : value;
}

static void put_strip(GString *out, const Chart *chart, const Dot *dot, long top, long axis) {
    long y = top + 23;
    open_point(out, chart, dot, (Area){0, 1, top, LINE_HEIGHT - 2}, axis);
    put_words(out, "name", 0, top + 12, dot->label);
    put_words(out, "value end", 1, top + 12, dot->text);
    put_line(out, "rule", 0, y, 1, y);
    put_line(out, chart->kind == CHART_CHANGES ? "zero" : "rule", 0.5, y - 6, 0.5, y + 6);
    if (!isnan(dot->range.low))
        put_line(out, "range", scaled(chart, dot->range.low), y, scaled(chart, dot->range.high), y);
    if (dot->has_earlier) {
        put_line(out, "path", dot->earlier, y, dot->value, y);
        put_circle(out, "earlier", dot->earlier, y);
    }
    if (!isnan(dot->value))
        put_circle(out, "dot", scaled(chart, dot->value), y);
    g_string_append(out, "</g>\n");
}

static void put_strips(GString *out, const Chart *chart, const Plot *plot) {
    bool changes = chart->kind == CHART_CHANGES;
    long top = 0, axis = (long)plot->dots.count * LINE_HEIGHT + 11;
    FOR_EACH (dot, plot->dots) {
        put_strip(out, chart, dot, top, axis);
        top += LINE_HEIGHT;
    }
    put_words(out, "axis tick", 0, axis, changes ? "−100" : TR("0%"));
    put_words(out, "axis tick middle", 0.5, axis, changes ? "0" : TR("50%"));
    put_words(out, "axis tick end", 1, axis, changes ? "+100" : TR("100%"));
}

static long height_of(double share) {
    return TREND_TOP + lround((1 - share) * TREND_HEIGHT);
}

/* Leaves room at the left of the plot for the scale's labels. */
static double step_place(const Chart *chart, double step) {
    return 0.14 + 0.86 * (step + 0.5) / (double)chart->steps.count;
}

static void put_trend_frame(GString *out, const Chart *chart) {
    const char *const ticks[] = {TR("0%"), TR("50%"), TR("100%")};
    for (int i = 0; i < 3; i++) {
        put_line(out, "rule", 0.14, height_of(i / 2.0), 1, height_of(i / 2.0));
        put_words(out, "tick end", 0.12, height_of(i / 2.0) + 4, ticks[i]);
    }
    size_t every = (chart->steps.count + 3) / 4;
    for (size_t step = 0; step < chart->steps.count; step++)
        if ((chart->steps.count - 1 - step) % every == 0)
            put_words(out, "axis tick middle", step_place(chart, (double)step),
                      height_of(0) + AXIS_HEIGHT, chart->steps.items[step]);
}

static void put_trend(GString *out, const Chart *chart, const Plot *plot) {
    put_trend_frame(out, chart);
    FOR_EACH (dot, plot->dots) {
        double step = (double)dot->step, x = step_place(chart, step),
               between = step_place(chart, step - 0.5);
        if (dot->breaks)
            put_line(out, "break", between, height_of(1), between, height_of(0));
        if (dot->has_earlier)
            put_line(out, "path", step_place(chart, step - 1), height_of(dot->earlier), x,
                     height_of(dot->value));
        open_point(out, chart, dot, (Area){between, 2 * (x - between), TREND_TOP, TREND_HEIGHT},
                   height_of(0) + AXIS_HEIGHT);
        put_line(out, "range", x, height_of(dot->range.low), x, height_of(dot->range.high));
        put_circle(out, "dot", x, height_of(dot->value));
        if (chart->steps.count <= 6)
            put_words(out, "value middle", x, height_of(dot->range.high) - 6, dot->text);
        g_string_append(out, "</g>\n");
    }
}

static void put_plot(GString *out, const Chart *chart, const Plot *plot) {
    size_t height =
        chart->kind == CHART_TREND ? TREND_TOP + TREND_HEIGHT + 4 : plot->dots.count * LINE_HEIGHT;
    markup_put(out, "<div class=\"plot\"><p><strong>", plot->title, "</strong>");
    if (plot->note)
        markup_put(out, " <small>", plot->note, "</small>");
    g_string_append_printf(out, "</p>\n<svg width=\"100%%\" height=\"%zu\" role=\"group\"",
                           height + AXIS_HEIGHT);
    markup_put(out, " aria-label=\"", chart->title, ": ");
    markup_put(out, "", plot->title, "\">\n");
    (chart->kind == CHART_TREND ? put_trend : put_strips)(out, chart, plot);
    g_string_append(out, "</svg></div>\n");
}

void chart_write_html(const Chart *chart, GString *out) {
    markup_put(out, "<figure class=\"chart\">\n<figcaption><strong>", chart->title, "</strong> ");
    markup_put(out, "<small>", chart->legend, "</small></figcaption>\n");
    g_string_append_printf(out, "<div class=\"plots%s\">\n",
                           chart->steps.count > DENSE_STEPS ? " dense"
                           : chart->kind == CHART_TREND     ? " wide"
                                                            : "");
    for (size_t i = 0; i < MIN(chart->plots.count, CHART_PLOTS_MAX); i++)
        put_plot(out, chart, &chart->plots.items[i]);
    g_string_append(out, "</div>\n</figure>\n");
}

void chart_write_bar(GString *out, double value, Range range) {
    bool ranged = range.high > range.low;
    if (ranged)
        g_string_append_printf(out,
                               "<rect class=\"span\" x=\"%s\" width=\"%s\" height=\"100%%\"/>"
                               "<circle cx=\"%s\" cy=\"50%%\" r=\"3.5\"/>",
                               markup_percent(range.low).text,
                               markup_percent(range.high - range.low).text,
                               markup_percent(value).text);
    else
        g_string_append_printf(
            out, "<rect width=\"%s\" height=\"100%%\"/>",
            markup_percent(value > 0 && value < 1 ? CLAMP(value, 0.01, 0.99) : value).text);
}
