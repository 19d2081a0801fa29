/* questions and question/ID: each question's figures, and its answers side by side. */
#include "render/explore/questions.h"
#include "render/report/day_words.h"
#include "web/parts/answer_view.h"
#include "web/parts/explore_page.h"

/* Of one engine. Each answer is read and marked for the page. */
enum { ANSWERS_SHOWN_MAX = 10 };

static void get_questions(WebRequest *request) {
    g_autoptr(ExplorePage) page = explore_page_open(request);
    if (!page)
        return;
    explore_questions(page->explorer);
    explore_page_show(page, TR("Questions"), NULL);
}

/* The brands that it counts for, each with the number that its marks in the text have. */
static json_t *describe_brands(const ExplorePage *page, ObservationEntries answer) {
    const Roster *roster = page->request->open_run->roster;
    json_t *brands = json_array();
    FOR_EACH (attempt, answer) {
        const SubjectConditions *key = observation_set_subject_conditions(
            page->explorer->attempts, (*attempt)->subject_conditions);
        const Tracked *tracked = roster_find(roster, key->subject_id);
        if ((*attempt)->marks & MARK_MENTIONED)
            json_array_append_new(
                brands, json_pack("{s:o, s:i, s:b}", "name", template_text(key->subject_name),
                                  "number", tracked ? (int)(tracked - roster->subjects.items) : -1,
                                  "recommended", (*attempt)->marks & MARK_RECOMMENDED));
    }
    return brands;
}

static MarkedSubjects mark_subjects(WebRequest *request, const ShownAnswer *shown) {
    const Roster *roster = request->open_run->roster;
    Suggestions suggestions = answer_suggest(request, shown, roster);
    MarkedSubjects marked = {0};
    for (size_t i = 0; i < roster->subjects.count; i++)
        *LIST_ADD(request->arena, marked) =
            (MarkedSubject){roster->subjects.items[i].subject.name, &suggestions.subjects.items[i]};
    return marked;
}

/* NULL after a problem. An attempt that is only suggested is found by its capture. */
static json_t *describe_answer(const ExplorePage *page, ObservationEntries answer) {
    WebRequest *request = page->request;
    const ObservationEntry *first = answer.items[0];
    ShownAnswer shown;
    if (!answer_find(request, first->id, &shown) &&
        !answer_find(request, review_capture_id(first->id, request->arena), &shown))
        return NULL;
    json_t *values = answer_describe(request, &shown, mark_subjects(request, &shown));
    json_object_update_new(
        values,
        json_pack("{s:s, s:s?, s:o, s:s}", "day", day_words(first->observed_at, request->arena),
                  "opens", drilldowns_add_answer(page->explorer->view->drilldowns, first), "brands",
                  describe_brands(page, answer), "sourceCount",
                  TR_COUNT(json_array_size(json_object_get(values, "citedSources")),
                           "%s cited source", "%s cited sources")));
    return values;
}

static json_t *describe_engine(const ExplorePage *page, const Slice *surface,
                               const Answers *answers) {
    json_t *shown = json_array();
    ObservationEntries firsts = {0};
    FOR_EACH (attempt, surface->attempts)
        if ((*attempt)->status == STATUS_VALID &&
            answers_find(answers, *attempt).items[0] == *attempt)
            *LIST_ADD(page->request->arena, firsts) = *attempt;
    for (size_t i = 0; i < MIN(firsts.count, ANSWERS_SHOWN_MAX); i++)
        json_array_append_new(shown, describe_answer(page, answers_find(answers, firsts.items[i])));
    json_object_set_new(json_array_get(shown, 0), "open", json_true());
    const char *all =
        firsts.count > ANSWERS_SHOWN_MAX
            ? figure_drilldown(page->explorer->view,
                               (Drilldown){TR("Answers to one question"), NULL, firsts})
            : NULL;
    return json_pack("{s:o, s:o, s:s?, s:s}", "engine",
                     template_text(explorer_engine_name(page->explorer, surface->key)), "answers",
                     shown, "all", all, "count", TR_COUNT(firsts.count, "%s answer", "%s answers"));
}

static json_t *describe_side_by_side(const ExplorePage *page, const QuestionDetail *question) {
    Arena *arena = page->request->arena;
    const ObservationSet *attempts = page->explorer->attempts;
    Answers answers = answers_of(attempts, arena);
    Slices surfaces = slices_of(attempts, question->attempts, PER_SURFACE, arena);
    if (!question->brands.count)
        return json_null();
    json_t *engines = json_array();
    TextList silent = {0};
    FOR_EACH (surface, surfaces) {
        if (attempts_rate(surface->attempts, METRIC_MENTION).of)
            json_array_append_new(engines, describe_engine(page, surface, &answers));
        else
            *LIST_ADD(arena, silent) = surface->key;
    }
    return json_pack("{s:o, s:o}", "engines", engines, "silent",
                     template_text(explorer_engine_names(page->explorer, silent)));
}

static void get_question(WebRequest *request) {
    g_autoptr(ExplorePage) page = explore_page_open(request);
    const Prompt *prompt =
        page ? panel_find_prompt(page->view->results->report->panel, request->rest) : NULL;
    if (!prompt || prompt_is_control(prompt))
        return;
    QuestionDetail question =
        question_detail_of(page->view->results, page->view->scope, prompt, request->arena);
    explore_question(page->explorer, &question);
    explore_page_show(page, prompt->text,
                      json_pack("{s:o, s:o}", "titleLanguage", template_text(prompt->language),
                                "sideBySide", describe_side_by_side(page, &question)));
}

const Route ROUTE_QUESTIONS = {"questions", .role = ROLE_VIEWER, .is_client_view = true,
                               .get = get_questions};
const Route ROUTE_QUESTION = {"question", .role = ROLE_VIEWER, .takes_rest = true,
                              .is_client_view = true, .get = get_question};
