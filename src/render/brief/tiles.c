/* The big numbers, and the line that says what stands behind them. */
#include "render/brief/parts.h"

#include <math.h>

enum { TOP_POSITIONS = 3 };

static void add_rate(const Brief *brief, Tiles *tiles, const char *name, MainMetric metric) {
    const Standing *standing = brief->standing;
    Arena *arena = brief->arena;
    MeanRate rate = standing->overall.whole.rates[metric];
    if (!rate.questions)
        return;
    Cell cell = {fraction_text(rate.counts, arena), TR_PLURAL(rate.counts.of, "answer", "answers")};
    if (standing->is_enough && rate.questions >= THIN_QUESTIONS)
        cell = (Cell){
            percent_text(rate.rate, arena),
            arena_printf(arena,
                         rate.questions < standing->questions.count && metric == MAIN_RECOMMENDATION
                             ? TR("on buying questions; likely %s")
                             : TR("likely %s"),
                         range_text(rate.range, arena))};
    cell_link(&cell, cell.text,
              brief_link(brief, standing->subject, standing->overall.surfaces.counted,
                         &standing->overall.whole, metric),
              arena);
    *LIST_ADD(arena, *tiles) = (Tile){name, cell};
}

static void add_organic(const Brief *brief, Tiles *tiles) {
    const Results *results = brief->view->results;
    Arena *arena = brief->arena;
    ObservationEntries found = {0}, top = {0};
    uint32_t searches = 0;
    FOR_EACH (place, results->organic_places) {
        if (!scope_has_attempt(brief->scope, results->report->attempts, place->attempt))
            continue;
        searches++;
        if (place->position)
            *LIST_ADD(arena, found) = place->attempt;
        if (place->position && place->position <= TOP_POSITIONS)
            *LIST_ADD(arena, top) = place->attempt;
    }
    if (!searches)
        return;
    const char *name = TR("In Google’s ordinary results");
    Cell cell = {fraction_text((Rate){(uint32_t)found.count, searches}, arena),
                 arena_printf(arena, TR("searches; %s in the top three"), NUMBER(top.count))};
    cell_link(&cell, NUMBER(found.count), brief_link_answers(brief, name, found), arena);
    cell_link(&cell, NUMBER(top.count), brief_link_answers(brief, name, top), arena);
    *LIST_ADD(arena, *tiles) = (Tile){name, cell};
}

static void add_shift(const Brief *brief, Tiles *tiles, const Shift *shift) {
    Arena *arena = brief->arena;
    Change change = shift->figures.changes[brief->metric];
    if (change.questions < THIN_QUESTIONS)
        return;
    const char *sides[] = {percent_text(change.before, arena), percent_text(change.after, arena)};
    Cell cell = {
        signed_text(change.change, arena),
        arena_printf(
            arena,
            text_equal(
                sides[AFTER],
                percent_text(brief->standing->overall.whole.rates[brief->metric].rate, arena))
                ? TR("%s → %s; likely %s")
                : TR("%s → %s like for like; likely %s"),
            sides[BEFORE], sides[AFTER], signed_range_text(change.range, arena))};
    for (Side side = BEFORE; side < PERIODS; side++)
        cell_link(&cell, sides[side],
                  brief_link_change(brief, shift, shift->surfaces.counted, side), arena);
    *LIST_ADD(arena, *tiles) =
        (Tile){arena_printf(arena, TR("Points since %s"), brief_day(brief, shift->since)), cell};
}

void brief_put_tiles(const Brief *brief) {
    Tiles tiles = {0};
    bool cites = brief->metric == MAIN_CITATION;
    if (cites) {
        add_rate(brief, &tiles, TR("Its site cited"), MAIN_CITATION);
        add_organic(brief, &tiles);
    }
    add_rate(brief, &tiles, TR("Mentioned"), MAIN_MENTION);
    if (tiles.count < 3)
        add_rate(brief, &tiles, TR("Recommended"), MAIN_RECOMMENDATION);
    if (!cites)
        add_rate(brief, &tiles, TR("Its site cited"), MAIN_CITATION);
    if (brief->standing->shift && brief->standing->is_enough)
        add_shift(brief, &tiles, brief->standing->shift);
    page_tiles(brief->view->page, tiles);
}

static void say_extent(const Brief *brief, TextList *sentences) {
    const Standing *standing = brief->standing;
    Arena *arena = brief->arena;
    TextList counted = standing->overall.surfaces.counted;
    size_t questions = standing->questions.count;
    const char *asked =
        questions < standing->asked
            ? arena_printf(arena, TR("%s of the %s questions"), NUMBER(questions),
                           NUMBER(standing->asked))
            : arena_strdup(arena, TR_COUNT(questions, "%s question", "%s questions"));
    brief_say(
        brief, sentences,
        counted.count > 1 && standing->is_enough ? TR("The average of %s: %s to %s.")
                                                 /* Translators: engines, answers, questions. */
                                                 : TR("On %s: %s to %s."),
        brief_engines(brief, counted),
        TR_COUNT(standing->overall.whole.rates[MAIN_MENTION].counts.of, "%s answer", "%s answers"),
        asked);
}

static bool rounds_apart(Change change) {
    return change.questions &&
           lround(change.after * 100) - lround(change.before * 100) != lround(change.change * 100);
}

/* Whether an engine that counts lacks a question that another answered. */
static bool has_gaps(const Standing *standing) {
    FOR_EACH (engine, standing->engines)
        if (text_list_has(standing->overall.surfaces.counted, engine->surface) &&
            engine->figures.prompts.count < standing->questions.count)
            return true;
    return false;
}

void brief_put_footing(const Brief *brief) {
    const Standing *standing = brief->standing;
    const SurfaceSplit *surfaces = &standing->overall.surfaces;
    TextList sentences = {0}, apart = {0};
    say_extent(brief, &sentences);
    MeanRate rate = standing->overall.whole.rates[brief->metric];
    if (standing->is_enough && has_gaps(standing))
        brief_say(brief, &sentences, "%s",
                  TR("Each question weighs the same, and is averaged over the engines that "
                     "answered it."));
    else if (standing->is_enough &&
             lround(rate.rate * 100) != lround(rate_value(rate.counts) * 100))
        brief_say(brief, &sentences, "%s", TR("Each engine and each question weighs the same."));
    if (surfaces->thin.count)
        brief_say(brief, &sentences, TR("Left out, with too few questions answered: %s."),
                  brief_engines(brief, surfaces->thin));
    FOR_EACH (engine, standing->engines)
        if (grid_compare_keys(engine->subject, standing->subject) != 0)
            *LIST_ADD(brief->arena, apart) = engine->surface;
    if (apart.count)
        brief_say(brief, &sentences,
                  TR("Kept apart, since APIs and public pages are never averaged: %s."),
                  brief_engines(brief, apart));
    const Shift *shift = standing->is_enough ? standing->shift : NULL;
    if (shift &&
        (text_list_without(surfaces->counted, shift->surfaces.counted, brief->arena).count ||
         shift->figures.prompts.count < standing->questions.count))
        brief_say(brief, &sentences, TR("The change is on what was answered both times: %s on %s."),
                  TR_COUNT(shift->figures.prompts.count, "%s question", "%s questions"),
                  brief_engines(brief, shift->surfaces.counted));
    if (shift && rounds_apart(shift->figures.changes[brief->metric]))
        brief_say(brief, &sentences, "%s", TR("Changes are worked out before rounding."));
    const MeanRate *rates = standing->overall.whole.rates;
    if (!rates[MAIN_CITATION].questions)
        brief_say(brief, &sentences, "%s",
                  TR("Citations are not measured: no answer’s sources are known."));
    if (standing->stands_in)
        brief_say(brief, &sentences, "%s",
                  TR("No brand is the client, so this is about the most named."));
    page_aside(brief->view->page, "%s", brief_paragraph(brief, sentences));
}
