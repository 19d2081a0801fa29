/* The headline and the sentences under it. The manual states each rule that is applied here. */
#include "render/brief/parts.h"
#include "render/report/joined_names.h"

#include <math.h>

static const double SELDOM = 0.1;

MainMetric headline_metric(const Standing *standing) {
    const MeanRate *rates = standing->overall.whole.rates;
    return standing->is_enough && rates[MAIN_CITATION].questions >= THIN_QUESTIONS &&
                   rates[MAIN_CITATION].range.low > rates[MAIN_MENTION].rate
               ? MAIN_CITATION
               : MAIN_MENTION;
}

static const char *ordinal_text(uint32_t place, Arena *arena) {
    static const char *const ORDINALS[] = {
        /* Translators: a brand's place, as in "second of 4 brands". */
        TR_LATER("second"), TR_LATER("third"), TR_LATER("fourth"),
        TR_LATER("fifth"),  TR_LATER("sixth"), TR_LATER("seventh"),
        TR_LATER("eighth"), TR_LATER("ninth"), TR_LATER("tenth")};
    return place - 2 < G_N_ELEMENTS(ORDINALS) ? TR(ORDINALS[place - 2])
                                              : arena_printf(arena, TR("number %s"), NUMBER(place));
}

static const char *brands_in_place(const Brief *brief, const Leaderboard *board, uint32_t place) {
    TextList names = {0};
    FOR_EACH (brand, board->brands)
        if (brand->place == place && brand != board->client)
            *LIST_ADD(brief->arena, names) = brief_brand(brief, brand->subject);
    return joined_names(names, brief->arena);
}

typedef enum { GAP_CLOSE, GAP_PLAIN, GAP_WIDE } Distance;

/* Close needs a narrow gap too, since a small panel's range takes in nearly anything. */
static Distance distance_between(MeanRate lower, MeanRate higher) {
    return higher.rate <= lower.range.high && higher.rate - lower.rate <= SELDOM ? GAP_CLOSE
           : lower.range.high < higher.range.low                                 ? GAP_WIDE
                                                                                 : GAP_PLAIN;
}

/* Each completes "…of answers, ". */
static const char *place_clause(const Brief *brief, const Leaderboard *board) {
    Arena *arena = brief->arena;
    const RankedBrand *client = board->client, *rival = leaderboard_rival(board);
    const char *others = brands_in_place(brief, board, rival->place),
               *brands =
                   arena_strdup(arena, TR_COUNT(board->brands.count, "%s brand", "%s brands"));
    if (client->place == 1 && board->tied)
        return arena_printf(arena, TR("level with %s in first place"), others);
    if (client->place == 1)
        return distance_between(rival->rate, client->rate) == GAP_CLOSE
                   ? arena_printf(arena, TR("first of %s and just ahead of %s"), brands, others)
                   : arena_printf(arena, TR("first of %s and ahead of %s"), brands, others);
    const char *place = ordinal_text(client->place, arena);
    if (board->tied)
        place = arena_printf(arena, TR("joint %s"), place);
    switch (distance_between(client->rate, rival->rate)) {
    case GAP_CLOSE:
        return arena_printf(arena, TR("%s of %s and close behind %s"), place, brands, others);
    case GAP_WIDE:
        return arena_printf(arena, TR("%s of %s and well behind %s"), place, brands, others);
    default:
        return arena_printf(arena, TR("%s of %s, behind %s"), place, brands, others);
    }
}

static const char *absent_headline(const Brief *brief, MeanRate rate, const Leaderboard *board) {
    const RankedBrand *rival = leaderboard_rival(board);
    if (rival && rival->rate.counts.count)
        return arena_printf(
            brief->arena, TR("%s is named in none of the %s answers, against %s for %s"),
            brief->name, NUMBER(rate.counts.of), percent_text(rival->rate.rate, brief->arena),
            brands_in_place(brief, board, rival->place));
    return arena_printf(brief->arena,
                        rival ? TR("%s is named in none of the %s answers, and nor is any rival")
                              : TR("%s is named in none of the %s answers"),
                        brief->name, NUMBER(rate.counts.of));
}

/* Whose answers count, where another engine has some too. Otherwise NULL. */
static const char *only_engines(const Brief *brief) {
    return standing_leaves_out(brief->standing)
               ? brief_engines(brief, brief->standing->overall.surfaces.counted)
               : NULL;
}

static const char *on_engines(const Brief *brief, const char *clause) {
    const char *engines = only_engines(brief);
    /* Translators: engines, then a headline that starts with the brand's name. */
    return engines ? arena_printf(brief->arena, TR("On %s, %s"), engines, clause) : clause;
}

static const char *named_clause(const Brief *brief, MeanRate rate) {
    Arena *arena = brief->arena;
    return on_engines(brief, rate.counts.count == rate.counts.of
                                 ? arena_printf(arena, TR("%s is named in all %s answers"),
                                                brief->name, NUMBER(rate.counts.of))
                                 : arena_printf(arena, TR("%s is named in %s of AI answers"),
                                                brief->name, percent_text(rate.rate, arena)));
}

static const char *cited_clause(const Brief *brief, MeanRate rate) {
    Arena *arena = brief->arena;
    bool is_all = rate.counts.count == rate.counts.of;
    const char *engines = only_engines(brief),
               *figure = is_all ? arena_strdup(arena, NUMBER(rate.counts.of))
                                : percent_text(rate.rate, arena);
    if (engines)
        return arena_printf(arena,
                            is_all ? TR("On %s, the site of %s is cited in all %s answers")
                                   : TR("On %s, the site of %s is cited in %s of AI answers"),
                            engines, brief->name, figure);
    return arena_printf(arena,
                        is_all ? TR("The site of %s is cited in all %s answers")
                               : TR("The site of %s is cited in %s of AI answers"),
                        brief->name, figure);
}

static const char *measured_headline(const Brief *brief) {
    Arena *arena = brief->arena;
    const Figures *whole = &brief->standing->overall.whole;
    MeanRate rate = whole->rates[brief->metric];
    const Leaderboard *board = &whole->leaderboards[brief->metric];
    if (!brief->standing->is_enough)
        return on_engines(
            brief, arena_printf(arena, TR("%s is named in %s, on too few questions to give a rate"),
                                brief->name, answers_text(rate.counts, arena)));
    if (!rate.counts.count)
        return on_engines(brief, absent_headline(brief, rate, board));
    const char *stands = BY_METRIC(brief, named_clause(brief, rate), cited_clause(brief, rate));
    if (!board->client)
        return stands;
    /* Translators: the headline's rate, then its place, like "second of 4 brands, behind X". */
    return arena_printf(arena, TR("%s, %s"), stands, place_clause(brief, board));
}

typedef enum { FORM_LEADS, FORM_CLOSE, FORM_SELDOM, FORM_MIDDLING, FORMS } EngineForm;

static EngineForm form_of(const Brief *brief, const EngineStanding *engine) {
    MeanRate rate = engine->figures.rates[brief->metric];
    const Leaderboard *board = &engine->figures.leaderboards[brief->metric];
    const RankedBrand *rival = leaderboard_rival(board);
    if (engine->is_thin || rate.questions < THIN_QUESTIONS)
        return FORMS;
    if (rate.rate < SELDOM)
        return FORM_SELDOM;
    if (rival && board->client->place == 1 && !board->tied &&
        distance_between(rival->rate, board->client->rate) != GAP_CLOSE)
        return FORM_LEADS;
    return rival && distance_between(board->client->rate, rival->rate) == GAP_CLOSE ? FORM_CLOSE
                                                                                    : FORM_MIDDLING;
}

static void say_extremes(const Brief *brief, const EngineStanding *best,
                         const EngineStanding *worst, TextList *sentences) {
    MeanRate high = best->figures.rates[brief->metric], low = worst->figures.rates[brief->metric];
    if (distance_between(low, high) == GAP_WIDE)
        brief_say(brief, sentences, TR("It does best on %s, and least well on %s."),
                  brief_engine(brief, best->surface), brief_engine(brief, worst->surface));
}

/* It says only what sets some engines apart from the others. */
static void say_engines(const Brief *brief, TextList *sentences) {
    TextList forms[FORMS + 1] = {0};
    const EngineStanding *best = NULL, *worst = NULL;
    FOR_EACH (engine, brief->standing->engines) {
        EngineForm form = form_of(brief, engine);
        *LIST_ADD(brief->arena, forms[form]) = engine->surface;
        double rate = engine->figures.rates[brief->metric].rate;
        if (form != FORMS && (!best || rate > best->figures.rates[brief->metric].rate))
            best = engine;
        if (form != FORMS && (!worst || rate < worst->figures.rates[brief->metric].rate))
            worst = engine;
    }
    size_t judged = brief->standing->engines.count - forms[FORMS].count, said = sentences->count;
    const char *names[FORMS];
    for (EngineForm form = 0; form < FORMS; form++)
        names[form] = forms[form].count % MAX(judged, 1) ? brief_engines(brief, forms[form]) : NULL;
    if (names[FORM_LEADS])
        brief_say(brief, sentences, TR("It leads on %s."), names[FORM_LEADS]);
    if (names[FORM_CLOSE])
        brief_say(brief, sentences, TR("It is at or near the top on %s."), names[FORM_CLOSE]);
    if (names[FORM_SELDOM])
        brief_say(brief, sentences,
                  BY_METRIC(brief, TR("It is seldom or never named on %s."),
                            TR("It is seldom or never cited on %s.")),
                  names[FORM_SELDOM]);
    if (said == sentences->count && best != worst)
        say_extremes(brief, best, worst, sentences);
}

static void say_shift(const Brief *brief, const Shift *shift, TextList *sentences) {
    Change change = shift->figures.changes[brief->metric];
    const char *since = brief_day(brief, shift->since),
               *before = percent_text(change.before, brief->arena),
               *after = percent_text(change.after, brief->arena);
    if (change_is_notable(change))
        brief_say(brief, sentences,
                  change.change > 0 ? TR("Since %s it has risen from %s to %s, which is more than "
                                         "answers vary by themselves.")
                                    : TR("Since %s it has fallen from %s to %s, which is more than "
                                         "answers vary by themselves."),
                  since, before, after);
    else if (text_equal(before, after))
        brief_say(brief, sentences, TR("It has not moved since %s."), since);
    else
        brief_say(brief, sentences,
                  change.change > 0
                      ? TR("There is no clear movement: the rise since %s is no larger than "
                           "answers vary by themselves.")
                      : TR("There is no clear movement: the fall since %s is no larger than "
                           "answers vary by themselves."),
                  since);
}

static void say_long_shift(const Brief *brief, const Shift *shift, TextList *sentences) {
    Change change = shift->figures.changes[brief->metric];
    if (change.questions >= THIN_QUESTIONS && change_is_notable(change))
        brief_say(brief, sentences,
                  change.change > 0 ? TR("Over the longer run it has clearly risen: like for like, "
                                         "from %s on %s to %s.")
                                    : TR("Over the longer run it has clearly fallen: like for "
                                         "like, from %s on %s to %s."),
                  percent_text(change.before, brief->arena), brief_day(brief, shift->since),
                  percent_text(change.after, brief->arena));
}

static void say_movement(const Brief *brief, TextList *sentences) {
    const Standing *standing = brief->standing;
    const Shift *shift = standing->shift, *longer = standing->long_shift;
    bool has_shift = shift && shift->figures.changes[brief->metric].questions >= THIN_QUESTIONS;
    if (has_shift)
        say_shift(brief, shift, sentences);
    else if (standing->cycles.count > 1 || brief->view->results->uncompared)
        brief_say(brief, sentences, "%s",
                  TR("Whether it has moved cannot be said: too few questions were answered both "
                     "times under the same conditions."));
    else if (brief->view->results->cycles.count == 1)
        brief_say(brief, sentences, "%s",
                  TR("This is the first cycle, so there is no change yet."));
    if (longer)
        say_long_shift(brief, longer, sentences);
}

const char *brief_headline(const Brief *brief) {
    if (brief->standing->subject)
        return measured_headline(brief);
    const Roster *roster = brief->view->run_context.roster;
    const char *id = brief->view->results->client_id;
    const Tracked *client = roster && id ? roster_find(roster, id) : NULL;
    const char *name = client ? client->subject.name : brief->name;
    return name ? arena_printf(brief->arena, TR("%s is not measured"),
                               brief_clip(brief, name, NAME_WORDS_MAX))
                : TR("Nothing is measured");
}

void brief_put_lead(const Brief *brief) {
    const Standing *standing = brief->standing;
    if (!standing->subject) {
        page_paragraph(
            brief->view->page, "%s",
            scope_narrows(brief->scope)
                ? TR("No answer came for these engines and questions in this cycle.")
            : brief->view->results->report->totals.valid
                ? TR("None of these answers counts for it: only answers to questions that do "
                     "not name the brand can show how visible it is.")
            : brief->view->results->cycles.count > 1
                ? TR("No answer of this cycle can be counted yet, so it has no rate.")
                : TR("There is no measured baseline. No answer can be counted yet, so no rate "
                     "can be given."));
        return;
    }
    TextList sentences = {0};
    if (standing->is_enough) {
        say_engines(brief, &sentences);
        say_movement(brief, &sentences);
    }
    if (standing->silent.count)
        brief_say(brief, &sentences,
                  TR_PLURAL(standing->silent.count,
                            "%s gave no answer in this cycle, and is left out.",
                            "%s gave no answer in this cycle, and are left out."),
                  brief_engines(brief, standing->silent));
    if (sentences.count)
        page_paragraph(brief->view->page, "%s", brief_paragraph(brief, sentences));
}
