/* The client's rate over the cycles, beside the leader's and its nearest rivals'. */
#include "render/brief/parts.h"
#include "render/report/day_words.h"
#include "render/report/figures.h"

#include <math.h>

enum { RIVALS_MAX = 3 };

static size_t count_points(const Brief *brief, const OverallLine *line) {
    size_t count = 0;
    FOR_EACH (point, line->points)
        count += point->rates[brief->metric].questions >= THIN_QUESTIONS;
    return count;
}

bool brief_has_trend(const Brief *brief) {
    const OverallLine *line = overall_lines_find(brief->standing->lines, brief->standing->subject);
    return line && count_points(brief, line) > 1;
}

/* True when the line has a break. */
static bool add_line(const Brief *brief, LineChart *chart, const SubjectConditions *subject) {
    const OverallLine *source = overall_lines_find(brief->standing->lines, subject);
    if (!source || !count_points(brief, source))
        return false;
    ChartLine *line = LIST_ADD(brief->arena, chart->lines);
    *line = (ChartLine){brief_brand(brief, subject), chart->lines.count == 1};
    bool breaks = false;
    FOR_EACH (point, source->points) {
        MeanRate rate = point->rates[brief->metric];
        if (rate.questions < THIN_QUESTIONS)
            continue;
        bool continues = point->join == JOIN_CONTINUED && line->points.count &&
                         line->points.items[line->points.count - 1].step + 1 == point->cycle;
        breaks |= line->points.count && !continues;
        *LIST_ADD(brief->arena, line->points) =
            (LinePoint){point->cycle,
                        rate.rate,
                        percent_text(rate.rate, brief->arena),
                        rate.range,
                        continues,
                        figure_cycle_link(brief->view, &brief->standing->cycles.items[point->cycle],
                                          subject, point->surfaces, MAIN_METRICS[brief->metric])};
    }
    return breaks;
}

/* The best placed, and those just above and below the client. */
static void add_rivals(const Brief *brief, LineChart *chart) {
    const Leaderboard *board = &brief->standing->overall.whole.leaderboards[brief->metric];
    const RankedBrand *first = leaderboard_rival(board);
    FOR_EACH (brand, board->brands)
        if (chart->lines.count <= RIVALS_MAX && (brand == first || ABS(brand - board->client) == 1))
            add_line(brief, chart, brand->subject);
}

static void add_marks(const Brief *brief, LineChart *chart) {
    TrendCycles cycles = brief->standing->cycles;
    ChartMark *latest = NULL;
    FOR_EACH (movement, brief->view->results->action_movements) {
        const Action *action = movement->action;
        if (!action->implemented_at.text ||
            !text_equal(action->subject_id, brief->standing->subject->subject_id))
            continue;
        for (size_t i = 1; i < cycles.count; i++)
            if (cycles.items[i - 1].summary->whole.last < action->implemented_at.at &&
                action->implemented_at.at <= cycles.items[i].summary->whole.last &&
                cycles.items[i - 1].summary->whole.totals.valid)
                *LIST_ADD(brief->arena, chart->marks) = (ChartMark){(double)i - 0.5};
    }
    FOR_EACH (mark, chart->marks)
        latest = !latest || mark->step > latest->step ? mark : latest;
    if (latest)
        latest->label = TR("site changed");
}

void brief_put_trend(const Brief *brief) {
    const Standing *standing = brief->standing;
    LineChart chart = {TR("Is it moving?")};
    FOR_EACH (cycle, standing->cycles)
        *LIST_ADD(brief->arena, chart.steps) = cycle->summary->whole.totals.valid
                                                   ? brief_day(brief, cycle->summary->whole.last)
                                                   : brief_clip(brief, cycle->name, 2);
    TextList legend = {0},
             surfaces = overall_lines_find(standing->lines, standing->subject)->surfaces;
    brief_say(brief, &legend,
              BY_METRIC(brief, TR("How often each is named on %s."),
                        TR("How often each is cited on %s.")),
              brief_engines(brief, surfaces));
    if (add_line(brief, &chart, standing->subject))
        brief_say(brief, &legend, "%s",
                  TR("A break is a change of engines, models or questions, and not a movement."));
    add_rivals(brief, &chart);
    add_marks(brief, &chart);
    chart.legend = brief_paragraph(brief, legend);
    page_subheading(brief->view->page, chart.title);
    page_line_chart(brief->view->page, &chart);
}
