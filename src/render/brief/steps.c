/* What to do next: the weakest topics and the gap list, in turn. */
#include "render/brief/parts.h"

#include <math.h>

enum { QUESTION_WORDS_MAX = 14, PAGE_WORDS_MAX = 7, GAP_ANSWERS_MIN = 2 };
/* A rate is weak when it is this far behind the leading rival's, or with no rival, behind half. */
static const double WEAK_MARGIN = 0.1, UNRIVALLED_MARK = 0.5;

typedef struct {
    const Figures *figures;
    const RankedBrand *rival; /* or NULL */
    double lost;              /* the gap, times the questions */
} Weakness;

/* Its weakest question, and of equally weak ones a buying question. */
static const Prompt *weakest_question(const Brief *brief, const Figures *figures) {
    const Prompt *weakest = NULL;
    double least = INFINITY;
    const uint32_t *next = figures->prompts.items, *end = next + figures->prompts.count;
    FOR_EACH (question, brief->standing->questions) {
        if (next == end || *next != question->prompt)
            continue;
        const Prompt *prompt = &brief->view->panel->prompts.items[*next++];
        double rate = question->means[AFTER][brief->metric];
        if (rate < least || (rate == least && weakest->intent != INTENT_COMMERCIAL)) {
            weakest = prompt;
            least = rate;
        }
    }
    return weakest;
}

static Cell topic_step(const Brief *brief, const Weakness *weakness) {
    const Overall *overall = &brief->standing->overall;
    const Figures *figures = weakness->figures;
    Arena *arena = brief->arena;
    const char *own = percent_text(figures->rates[brief->metric].rate, arena);
    const char *question =
        brief_clip(brief, weakest_question(brief, figures)->text, QUESTION_WORDS_MAX);
    TextList why = {0};
    if (weakness->rival)
        brief_say(brief, &why, TR("%s is at %s there, and %s at %s."), brief->name, own,
                  brief_brand(brief, weakness->rival->subject),
                  percent_text(weakness->rival->rate.rate, arena));
    else
        brief_say(brief, &why, TR("%s is at %s there."), brief->name, own);
    brief_say(brief, &why, TR("Start with a page that answers “%s”"), question);
    Cell step = {figures->name ? arena_printf(arena, TR("Work on the topic “%s”."),
                                              brief_topic(brief, figures))
                               : TR("Work on these questions."),
                 brief_paragraph(brief, why)};
    cell_link(
        &step, own,
        brief_link(brief, overall->subject, overall->surfaces.counted, figures, brief->metric),
        arena);
    if (weakness->rival)
        cell_link(&step, percent_text(weakness->rival->rate.rate, arena),
                  brief_link(brief, weakness->rival->subject, overall->surfaces.counted, figures,
                             brief->metric),
                  arena);
    return step;
}

static int compare_weaknesses(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return ORDER(((const Weakness *)right)->lost, ((const Weakness *)left)->lost);
}

typedef LIST_OF(Weakness) Weaknesses;

/* With no topics, the questions stand as one. */
static Weaknesses find_weaknesses(const Brief *brief) {
    FiguresList topics = brief_topics(brief);
    if (!topics.count && brief->standing->is_enough)
        topics = (FiguresList){(Figures *)&brief->standing->overall.whole, 1};
    Weaknesses weaknesses = {0};
    FOR_EACH (topic, topics) {
        const RankedBrand *rival = leaderboard_rival(&topic->leaderboards[brief->metric]);
        rival = rival && rival->rate.counts.count ? rival : NULL;
        MeanRate own = topic->rates[brief->metric];
        double gap = (rival ? rival->rate.rate : UNRIVALLED_MARK) - own.rate;
        if (gap >= WEAK_MARGIN)
            *LIST_ADD(brief->arena, weaknesses) = (Weakness){topic, rival, gap * own.questions};
    }
    if (weaknesses.count)
        g_qsort_with_data(weaknesses.items, (int)weaknesses.count, sizeof(Weakness),
                          compare_weaknesses, NULL);
    return weaknesses;
}

static Cell gap_step(const Brief *brief, const Counted *page) {
    Arena *arena = brief->arena;
    Cell step = {
        arena_printf(arena, TR("Look at %s."),
                     brief_clip(brief, view_url(brief->view, page->key), PAGE_WORDS_MAX)),
        arena_printf(arena,
                     TR_PLURAL(page->count, "%s answer that names a rival and not %s cites it.",
                               "%s answers that name a rival and not %s cite it."),
                     NUMBER(page->count), brief->name)};
    cell_link(&step, NUMBER(page->count), brief_link_answers(brief, page->key, page->answers),
              arena);
    return step;
}

void brief_put_steps(const Brief *brief) {
    const Citations *citations = brief->view->results->citations;
    if (brief->standing->stands_in)
        return;
    Weaknesses weaknesses = find_weaknesses(brief);
    CountedList gaps = citations ? brief_rank(brief, citations->gaps) : (CountedList){0};
    Cells steps = {0};
    for (size_t turn = 0; turn < brief->room.steps; turn++) {
        if (turn < weaknesses.count && steps.count < brief->room.steps)
            *LIST_ADD(brief->arena, steps) = topic_step(brief, &weaknesses.items[turn]);
        if (turn < gaps.count && gaps.items[turn]->count >= GAP_ANSWERS_MIN &&
            steps.count < brief->room.steps)
            *LIST_ADD(brief->arena, steps) = gap_step(brief, gaps.items[turn]);
    }
    if (steps.count)
        page_subheading(brief->view->page, TR("What to do next"));
    page_steps(brief->view->page, steps);
}
