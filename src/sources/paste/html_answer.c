#include "sources/paste/html_answer.h"

#include "base/text.h"
#include "sources/paste/html_parts.h"
#include "sources/paste/html_rules.h"
#include "sources/paste/paste_text.h"

typedef struct {
    PageAnswer *page;
    Arena *arena;
    const HtmlNode *first[PAGE_PARTS];
    size_t answers, questions;
    const HtmlNode *last_turn; /* of the latest block */
    size_t unmarked_turns;
} Survey;

/* The turns that an element lies in. An Overview's sources can be in the outer one. */
typedef struct {
    const HtmlNode *inner, *outer;
} Turns;

static bool has_text(const HtmlNode *node) {
    g_autofree char *text = html_shown_text(node);
    return !text_is_blank(text);
}

static void add_block(Survey *survey, const HtmlNode *node, Turns turns) {
    survey->answers += !turns.inner || turns.inner != survey->last_turn;
    survey->last_turn = turns.inner;
    *LIST_ADD(survey->arena, survey->page->blocks) = node;
    survey->page->scope = turns.outer ? turns.outer : node;
}

/* True for a question or an answer, in which nothing more is to be found. */
static bool note_message(Survey *survey, const HtmlNode *node, Turns turns) {
    bool is_question = html_is_part(node, PART_QUESTION);
    if (!is_question && !html_is_part(node, PART_ANSWER))
        return false;
    survey->page->surface = html_part_surface(node);
    survey->first[PART_ANSWER] = node;
    if (!has_text(node))
        return true;
    if (is_question) {
        survey->page->question = node;
        survey->questions++;
    } else {
        add_block(survey, node, turns);
    }
    return true;
}

/* Gives whether `node` holds a marked question or answer, or a turn. */
static bool survey_node(Survey *survey, const HtmlNode *node, Turns turns) {
    if (html_own_text(node) || html_is_left_out(node))
        return false;
    if (note_message(survey, node, turns))
        return true;
    for (PagePart part = PART_SITE; part <= PART_MENU; part++)
        if (!survey->first[part] && html_is_part(node, part))
            survey->first[part] = node;
    bool is_turn = html_is_part(node, PART_TURN), holds_message = false;
    if (is_turn)
        turns = (Turns){node, turns.outer ? turns.outer : node};
    HTML_FOR_EACH (child, node)
        holds_message |= survey_node(survey, child, turns);
    if (is_turn && !holds_message && has_text(node)) {
        survey->first[PART_TURN] = node;
        survey->unmarked_turns++;
        survey->page->surface = html_part_surface(node);
    }
    return holds_message || is_turn;
}

static PageKind kind_without_answer(const Survey *survey) {
    if (survey->first[PART_TURN])
        return PAGE_TURN;
    if (survey->first[PART_RESULTS])
        return PAGE_RESULTS;
    if (survey->first[PART_SITE] || survey->first[PART_ANSWER])
        return PAGE_SITE;
    return survey->first[PART_MAIN] || survey->first[PART_MENU] ? PAGE_UNMARKED : PAGE_FRAGMENT;
}

bool html_find_answer(const HtmlNode *root, PageAnswer *found, Arena *arena, Check *check) {
    *found = (PageAnswer){PAGE_MARKED};
    Survey survey = {found, arena};
    html_mark_parts(root);
    survey_node(&survey, root, (Turns){0});
    if ((survey.answers ? survey.answers : survey.unmarked_turns) > 1 || survey.questions > 1)
        return paste_refuse_turns(check, "more than one question or answer on the page");
    if (survey.answers)
        return true;
    const HtmlNode *turn = survey.first[PART_TURN], *main = survey.first[PART_MAIN];
    found->kind = kind_without_answer(&survey);
    found->scope = turn ? turn : main ? main : root;
    *LIST_ADD(arena, found->blocks) = found->scope;
    return true;
}
