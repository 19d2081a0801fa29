#include "render/brief/brief.h"

#include "render/brief/parts.h"
#include "render/report/basis_notice.h"
#include "render/report/day_words.h"

/* The first that fits is taken. */
static const Room ROOMS[] = {{6, 5, 3, 3}, {5, 4, 3, 3}, {4, 3, 2, 3},
                             {4, 3, 2, 2}, {3, 0, 1, 1}, {3, 0, 0, 1}};
/* For a chart's labels, the marks on a printed page, and the footer. */
enum { SPARE_WORDS = 70 };
/* Long words fill two pages before they reach the limit on words. */
enum { CHARACTERS_MAX = 3300 };
enum { QUESTION_WORDS_MAX = 14 };

static void open_document(View *view) {
    Period period = view->results->report->period;
    view_open_frame(view, TR("AI visibility report"),
                    period.first ? day_words_span(period.first->observed_at,
                                                  period.last->observed_at, view->arena)
                                 : TR("Not measured"));
}

static void put_summary(const Brief *brief) {
    brief_put_lead(brief);
    if (brief->standing->subject) {
        brief_put_tiles(brief);
        brief_put_footing(brief);
    }
}

static void put_branded_questions(const Brief *brief) {
    const Results *results = brief->view->results;
    TextList texts = {0};
    FOR_EACH (prompt, results->branded)
        FOR_EACH (question, brief->standing->questions)
            if (*prompt == &results->report->panel->prompts.items[question->prompt])
                *LIST_ADD(brief->arena, texts) = (*prompt)->text;
    if (!texts.count)
        return;
    page_notice(
        brief->view->page,
        arena_strdup(brief->arena,
                     TR_COUNT(texts.count, "%s question names the brand, and is counted.",
                              "%s questions name the brand, and are counted.")),
        arena_printf(brief->arena,
                     TR("An answer to “%s” is bound to name it too, which raises its rates."),
                     brief_clip(brief, texts.items[0], QUESTION_WORDS_MAX)));
}

static void put_opening(const Brief *brief) {
    view_put_sample_notice(brief->view);
    page_headline(brief->view->page, brief_headline(brief));
    put_summary(brief);
    put_branded_questions(brief);
    view_put_late_answers(brief->view);
    basis_notice_put(brief->view);
}

static void put_boxed(const Brief *brief, const char *classes, void (*put)(const Brief *brief)) {
    page_open_box(brief->view->page, classes);
    put(brief);
    page_close_box(brief->view->page);
}

static void put_findings(const Brief *brief) {
    Page *page = brief->view->page;
    page_open_box(page, "pair");
    if (brief_has_trend(brief))
        put_boxed(brief, "wider", brief_put_trend);
    if (brief->standing->overall.whole.leaderboards[brief->metric].client)
        put_boxed(brief, "narrower", brief_put_leaderboard);
    page_close_box(page);
    brief_put_engines(brief);
    brief_put_topics(brief);
    put_boxed(brief, "together", brief_put_quotes);
    put_boxed(brief, "together", brief_put_action);
    brief_put_steps(brief);
    brief_put_sites(brief);
}

static void put_all(const Brief *brief) {
    open_document(brief->view);
    page_open_box(brief->view->page, "brief");
    put_opening(brief);
    if (brief->standing->subject)
        put_findings(brief);
    page_close_box(brief->view->page);
}

/* It writes the brief as Markdown, apart from the page, and counts what is not mere markup. */
static bool fits(Brief brief) {
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(Page) page = page_new(MEDIUM_MARKDOWN, text);
    View trial = *brief.view;
    trial.page = page;
    trial.drilldowns = NULL;
    brief.view = &trial;
    put_all(&brief);
    g_string_replace(text, "\u00a0", " ", 0);
    g_auto(GStrv) words = g_strsplit_set(text->str, " \n", -1);
    size_t count = SPARE_WORDS, characters = 0;
    for (char **word = words; *word; word++)
        if ((*word)[strspn(*word, "#>|-:*")]) {
            count++;
            characters += text_width(*word);
        }
    return count <= BRIEF_WORDS_MAX && characters <= CHARACTERS_MAX;
}

static Brief brief_of(View *view) {
    Standing *standing = ARENA_NEW(view->arena, Standing, 1);
    Scope scope = view->presentation.scope;
    *standing = standing_of(view->results, scope, view->arena);
    Brief brief = {view,    view->arena, standing, scope, .metric = headline_metric(standing),
                   ROOMS[0]};
    brief.name = standing->subject ? brief_brand(&brief, standing->subject) : view->client;
    return brief;
}

void brief_put(View *view) {
    Brief brief = brief_of(view);
    for (size_t i = 1; i < G_N_ELEMENTS(ROOMS) && !fits(brief); i++)
        brief.room = ROOMS[i];
    put_all(&brief);
}

void brief_put_opening(View *view) {
    Brief brief = brief_of(view);
    open_document(view);
    put_opening(&brief);
}

void brief_put_summary(View *view) {
    Brief brief = brief_of(view);
    page_paragraph(view->page, "%s.", brief_headline(&brief));
    put_summary(&brief);
}
