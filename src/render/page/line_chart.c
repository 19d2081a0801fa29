/* Horizontal positions are percentages, as in chart.c. A path cannot take those, so the lines lie
 * in an inner drawing that is stretched to the width. */
#include "render/page/line_chart.h"

#include "render/page/markup.h"

#include <math.h>

enum {
    TOP = 20,
    HEIGHT = 130,
    AXIS_HEIGHT = 20,
    INNER_WIDTH = 1000,
    TEXT_HEIGHT = 14,
    NAME_BYTES_MAX = 16,
    MARK_BYTES_MAX = 40,
    TICKS_MAX = 4,
    DOTTED_STEPS_MAX = 16,
};

typedef struct {
    const LineChart *chart;
    int most; /* the percentage at the top of the scale */
    GString *out;
} Drawing;

const LinePoint *chart_line_point(const ChartLine *line, size_t step) {
    FOR_EACH (point, line->points)
        if (point->step == step)
            return point;
    return NULL;
}

static int scale_of(const LineChart *chart) {
    double most = 0;
    FOR_EACH (line, chart->lines)
        FOR_EACH (point, line->points)
            most = fmax(most, fmax(point->value, line->leads ? point->range.high : 0));
    return CLAMP((int)ceil(most * 5) * 20, 20, 100);
}

static double across(const Drawing *drawing, double step) {
    size_t count = drawing->chart->steps.count;
    return count > 1 ? step / (double)(count - 1) : 0.5;
}

static long down(const Drawing *drawing, double value) {
    return TOP + lround((1 - value * 100 / drawing->most) * HEIGHT);
}

static void put_text(GString *out, const char *class, double x, long y) {
    g_string_append_printf(out, "<text class=\"%s\" x=\"%s\" y=\"%ld\">", class,
                           markup_percent(x).text, y);
}

static void put_upright(GString *out, const char *class, double x) {
    g_string_append_printf(out, "<line class=\"%s\" x1=\"%s\" x2=\"%s\" y1=\"%d\" y2=\"%d\"/>",
                           class, markup_percent(x).text, markup_percent(x).text, TOP,
                           TOP + HEIGHT);
}

static void put_frame(const Drawing *drawing) {
    GString *out = drawing->out;
    for (int percent = 0; percent <= drawing->most; percent += drawing->most / 2) {
        long y = down(drawing, percent / 100.0);
        g_string_append_printf(out,
                               "<line class=\"rule\" x2=\"100%%\" y1=\"%ld\" y2=\"%ld\"/>"
                               "<text class=\"tick end\" x=\"-6\" y=\"%ld\">",
                               y, y, y + 4);
        markup_put(out, "", text_format(TR("%s%ld%%"), "", (long)percent).text, "</text>");
    }
    TextList steps = drawing->chart->steps;
    size_t every = (steps.count + TICKS_MAX - 1) / TICKS_MAX;
    for (size_t step = (steps.count - 1) % every; step < steps.count; step += every) {
        put_text(out, "tick middle", across(drawing, (double)step), TOP + HEIGHT + 16);
        markup_append_within(out, steps.items[step], NAME_BYTES_MAX);
        g_string_append(out, "</text>");
    }
    FOR_EACH (mark, drawing->chart->marks) {
        double x = across(drawing, mark->step);
        put_upright(out, "mark", x);
        if (!mark->label)
            continue;
        put_text(out, x > 0.5 ? "mark end" : "mark", x, TOP - 6);
        markup_append_within(out, mark->label, MARK_BYTES_MAX);
        g_string_append(out, "</text>");
    }
}

static void put_corner(const Drawing *drawing, bool joins, const LinePoint *point, double value) {
    g_string_append_printf(drawing->out, "%c%ld %ld", joins ? 'L' : 'M',
                           lround(across(drawing, (double)point->step) * INNER_WIDTH),
                           down(drawing, value));
}

static void put_band(const Drawing *drawing, const ChartLine *line) {
    g_string_append(drawing->out, "<path class=\"band\" d=\"");
    FOR_EACH (point, line->points) {
        if (point == line->points.items || !point->continues ||
            isnan(point->range.low + point[-1].range.low))
            continue;
        put_corner(drawing, false, point - 1, point[-1].range.high);
        put_corner(drawing, true, point, point->range.high);
        put_corner(drawing, true, point, point->range.low);
        put_corner(drawing, true, point - 1, point[-1].range.low);
    }
    g_string_append(drawing->out, "\"/>");
}

/* The first three rivals differ in their dashes too. */
static const char *class_of(const LineChart *chart, const ChartLine *line) {
    static const char *const CLASSES[] = {"rival", "rival second", "rival third"};
    size_t before = 0;
    for (const ChartLine *other = chart->lines.items; other < line; other++)
        before += !other->leads;
    return line->leads ? "own" : CLASSES[before % G_N_ELEMENTS(CLASSES)];
}

static void put_paths(const Drawing *drawing) {
    GString *out = drawing->out;
    g_string_append_printf(out, "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">",
                           INNER_WIDTH, TOP + HEIGHT + AXIS_HEIGHT);
    FOR_EACH (line, drawing->chart->lines)
        if (line->leads)
            put_band(drawing, line);
    FOR_EACH (line, drawing->chart->lines) {
        g_string_append_printf(out, "<path class=\"%s\" d=\"", class_of(drawing->chart, line));
        FOR_EACH (point, line->points)
            put_corner(drawing, point > line->points.items && point->continues, point,
                       point->value);
        g_string_append(out, "\"/>");
    }
    g_string_append(out, "</svg>");
}

static void put_dots(const Drawing *drawing, const ChartLine *line) {
    const LinePoint *last = line->points.items + line->points.count - 1;
    bool has_all = line->leads && drawing->chart->steps.count <= DOTTED_STEPS_MAX;
    FOR_EACH (point, line->points)
        if (has_all || point == last || (!point->continues && !point[1].continues))
            g_string_append_printf(drawing->out,
                                   "<circle class=\"%s\" cx=\"%s\" cy=\"%ld\" r=\"%d\"/>",
                                   line->leads ? "own" : "rival",
                                   markup_percent(across(drawing, (double)point->step)).text,
                                   down(drawing, point->value), line->leads ? 3 : 2);
}

typedef struct {
    const ChartLine *line;
    const LinePoint *last;
    long y;
} Label;

static int compare_labels(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return ORDER(((const Label *)right)->last->value, ((const Label *)left)->last->value);
}

/* Each stands as near to its line's end as the others let it. */
static void put_labels(const Drawing *drawing) {
    g_autofree Label *labels = g_new0(Label, drawing->chart->lines.count);
    int count = 0;
    FOR_EACH (line, drawing->chart->lines)
        if (line->points.count)
            labels[count++] = (Label){line, &line->points.items[line->points.count - 1]};
    g_qsort_with_data(labels, count, sizeof *labels, compare_labels, NULL);
    for (int i = 0; i < count; i++) {
        long wanted =
            MIN(down(drawing, labels[i].last->value), TOP + HEIGHT - (count - 1 - i) * TEXT_HEIGHT);
        labels[i].y = i ? MAX(wanted, labels[i - 1].y + TEXT_HEIGHT) : wanted;
        g_string_append_printf(drawing->out, "<text class=\"%s\" x=\"100%%\" dx=\"8\" y=\"%ld\">",
                               labels[i].line->leads ? "own" : "rival", labels[i].y + 4);
        markup_append_within(drawing->out, labels[i].line->name, NAME_BYTES_MAX);
        g_string_append(drawing->out, "</text>");
    }
}

static void put_step(const Drawing *drawing, size_t step) {
    GString *out = drawing->out;
    const LineChart *chart = drawing->chart;
    double x = across(drawing, (double)step), left = fmax(across(drawing, (double)step - 0.5), 0),
           right = fmin(across(drawing, (double)step + 0.5), 1);
    g_autoptr(GString) spoken = g_string_new(chart->steps.items[step]), shown = g_string_new("");
    const char *class = x > 0.5 ? "readout end" : "readout";
    long y = TOP + TEXT_HEIGHT;
    put_text(shown, class, x, y);
    markup_put(shown, "", chart->steps.items[step], "</text>");
    FOR_EACH (line, chart->lines) {
        const LinePoint *point = chart_line_point(line, step);
        if (!point)
            continue;
        g_string_append_printf(spoken, ", %.*s %s", 4 * NAME_BYTES_MAX, line->name, point->text);
        put_text(shown, class, x, y += TEXT_HEIGHT);
        markup_append_within(shown, line->name, NAME_BYTES_MAX);
        markup_put(shown, " ", point->text, "</text>");
    }
    markup_put(out, "<g class=\"step\" tabindex=\"0\" role=\"img\" aria-label=\"", spoken->str,
               "\">");
    g_string_append_printf(out, "<rect x=\"%s\" width=\"%s\" height=\"100%%\"/>",
                           markup_percent(left).text, markup_percent(right - left).text);
    put_upright(out, "cursor", x);
    g_string_append_printf(out, "%s</g>\n", shown->str);
}

void line_chart_write_html(const LineChart *chart, GString *out) {
    Drawing drawing = {chart, scale_of(chart), out};
    markup_put(out, "<figure class=\"lines\">\n<svg role=\"group\" aria-label=\"", chart->title,
               "\"");
    g_string_append_printf(out, " width=\"100%%\" height=\"%d\">\n", TOP + HEIGHT + AXIS_HEIGHT);
    put_frame(&drawing);
    put_paths(&drawing);
    FOR_EACH (line, chart->lines)
        put_dots(&drawing, line);
    put_labels(&drawing);
    for (size_t step = 0; step < chart->steps.count; step++)
        put_step(&drawing, step);
    g_string_append(out, "</svg>\n");
    if (chart->legend)
        markup_put(out, "<figcaption>", chart->legend, "</figcaption>\n");
    g_string_append(out, "</figure>\n");
}
