#include "web/parts/client_figures.h"

#include "base/text.h"
#include "render/report/cells.h"
#include "render/report/day_words.h"
#include "render/report/joined_names.h"

#include <math.h>

/* The drawing's size, as in its template, less its margin. */
enum { WIDTH = 152, HEIGHT = 36, MARGIN = 4 };
/* The scale starts at zero and reaches this share at least, so that noise does not look large. */
static const double TOP_LEAST = 0.25;

typedef struct {
    int x;
    int y;
} Spot;

static Spot spot_of(const SummaryFigures *figures, const SummaryPoint *point, double top) {
    int64_t first = figures->points.items[0].cycle;
    int64_t span = MAX(figures->points.items[figures->points.count - 1].cycle - first, 1);
    return (Spot){MARGIN + (int)(WIDTH * (point->cycle - first) / span),
                  MARGIN + (int)lround(HEIGHT * (1 - point->rate / top))};
}

/* A point that joins no other is a line of no length, which its round ends make a dot. */
static json_t *describe_trend(const SummaryFigures *figures, Arena *arena) {
    if (figures->points.count < 2)
        return json_null();
    double top = TOP_LEAST;
    FOR_EACH (point, figures->points)
        top = MAX(top, point->rate);
    g_autoptr(GString) path = g_string_new("");
    Spot spot = {0};
    FOR_EACH (point, figures->points) {
        spot = spot_of(figures, point, top);
        g_string_append_printf(path, point->is_joined && path->len ? "L%d %d" : "M%d %dh0", spot.x,
                               spot.y);
    }
    const char *words = arena_printf(
        arena, TR("From %s to %s over %s"), percent_text(figures->points.items[0].rate, arena),
        percent_text(figures->points.items[figures->points.count - 1].rate, arena),
        TR_COUNT(figures->points.count, "%s cycle", "%s cycles"));
    return json_pack("{s:s, s:i, s:i, s:s}", "path", path->str, "x", spot.x, "y", spot.y, "words",
                     words);
}

static json_t *describe_change(const SummaryFigures *figures, Arena *arena) {
    if (isnan(figures->change))
        return json_null();
    return json_pack("{s:s, s:b, s:b}", "points", signed_text(figures->change, arena), "rose",
                     figures->is_notable && figures->change > 0, "fell",
                     figures->is_notable && figures->change < 0);
}

static const char *place_words(const SummaryFigures *figures, Arena *arena) {
    if (!figures->place || figures->rate == 0)
        return NULL;
    return arena_printf(arena, figures->is_tied ? TR("joint no. %s of %s") : TR("no. %s of %s"),
                        NUMBER((size_t)figures->place), NUMBER((size_t)figures->brands));
}

static const char *only_words(const SummaryFigures *figures, Arena *arena) {
    enum { NAMED_MAX = 2 };
    if (figures->only.count > NAMED_MAX)
        return arena_printf(arena, TR("in answers from %s engines"), NUMBER(figures->only.count));
    TextList names = {0};
    FOR_EACH (surface, figures->only)
        *LIST_ADD(arena, names) = surface_label_among(*surface, figures->only);
    return names.count ? arena_printf(arena, TR("on %s only"), joined_names(names, arena)) : NULL;
}

json_t *client_figures_describe(const SummaryFigures *figures, Arena *arena) {
    static const char *const VERBS[] = {[MAIN_MENTION] = TR_LATER("named"),
                                        [MAIN_RECOMMENDATION] = TR_LATER("recommended"),
                                        [MAIN_CITATION] = TR_LATER("cited")};
    return json_pack(
        "{s:s, s:s, s:s?, s:s, s:s, s:b, s:o, s:o, s:o}", "rate",
        isnan(figures->rate)
            ? fraction_text((Rate){(uint32_t)figures->count, (uint32_t)figures->answers}, arena)
            : percent_text(figures->rate, arena),
        "verb", TR(VERBS[figures->metric]), "place", place_words(figures, arena), "answers",
        TR_COUNT((size_t)figures->answers, "%s answer", "%s answers"), "day",
        day_words_before(figures->last_answer.at, time_now(), arena), "provisional",
        figures->is_provisional, "change", describe_change(figures, arena), "trend",
        describe_trend(figures, arena), "only", template_text(only_words(figures, arena)));
}
