#include "sources/paste/html_answer.h"

#include "base/text.h"
#include "sources/paste/paste_text.h"

typedef enum {
    PART_ANSWER,
    PART_QUESTION,
    PART_MAIN,
    PART_NAVIGATION,
    PART_RESULTS,
    PARTS
} PagePart;

/* With no attribute, `value` is the element's name. A value that ends in "-" is a prefix. */
typedef struct {
    PagePart part;
    const char *attribute;
    const char *value;
    const char *surface;
} Selector;

static const Selector SELECTORS[] = {
    {PART_ANSWER, "data-message-author-role", "assistant", SURFACE_CHATGPT},
    {PART_QUESTION, "data-message-author-role", "user"},
    {PART_ANSWER, "id", "markdown-content-", SURFACE_PERPLEXITY},
    {PART_QUESTION, "class", "group/query"},
    {PART_ANSWER, "class", "font-claude-response", "claude_search"},
    {PART_ANSWER, "class", "font-claude-message", "claude_search"},
    {PART_QUESTION, "data-testid", "user-message"},
    {PART_ANSWER, NULL, "model-response", "gemini"},
    {PART_QUESTION, NULL, "user-query"},
    {PART_ANSWER, "data-content", "ai-message", "copilot"},
    {PART_QUESTION, "data-content", "user-message"},
    /* AI Mode and AI Overviews share this, so it names no surface. */
    {PART_ANSWER, "data-subtree", "aimc"},
    {PART_RESULTS, "id", "rso"},
    {PART_RESULTS, "id", "b_results"},
    {PART_MAIN, NULL, "main"},
    {PART_MAIN, "role", "main"},
    {PART_NAVIGATION, NULL, "nav"},
    {PART_NAVIGATION, "role", "navigation"},
};

typedef struct {
    const HtmlNode *first[PARTS];
    size_t count[PARTS];
    const char *surface;
} FoundParts;

static bool matches(const HtmlNode *node, const Selector *selector) {
    if (!selector->attribute)
        return html_is_named(node, selector->value);
    if (!g_str_has_suffix(selector->value, "-"))
        return html_has_word(node, selector->attribute, selector->value);
    const char *value = html_attribute(node, selector->attribute);
    return value && g_str_has_prefix(value, selector->value);
}

static bool has_text(const HtmlNode *node) {
    g_autoptr(GString) text = g_string_new("");
    html_append_text(text, node);
    return !text_is_blank(text->str);
}

static void survey_node(FoundParts *survey, const HtmlNode *node) {
    if (html_own_text(node) || html_is_hidden(node))
        return;
    for (const Selector *selector = SELECTORS; selector < SELECTORS + G_N_ELEMENTS(SELECTORS);
         selector++) {
        if (!matches(node, selector))
            continue;
        bool is_turn = selector->part == PART_ANSWER || selector->part == PART_QUESTION;
        if ((!is_turn || has_text(node)) && survey->count[selector->part]++ == 0)
            survey->first[selector->part] = node;
        survey->surface = selector->surface ? selector->surface : survey->surface;
        if (is_turn)
            return;
    }
    HTML_FOR_EACH (child, node)
        survey_node(survey, child);
}

bool html_find_answer(const HtmlNode *root, PageAnswer *found, Check *check) {
    FoundParts survey = {0};
    survey_node(&survey, root);
    if (survey.count[PART_ANSWER] > 1 || survey.count[PART_QUESTION] > 1)
        return paste_refuse_turns(check, "more than one question or answer on the page");
    const HtmlNode *answer = survey.first[PART_ANSWER], *main = survey.first[PART_MAIN];
    if (!answer && survey.count[PART_RESULTS])
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "This is a page of search results, in which no AI answer can be told "
                            "from the results.\nSelect the answer, copy it, and file that. If the "
                            "page showed none, record that there was no Overview.");
    if (!answer && (survey.surface || survey.count[PART_QUESTION]))
        return paste_refuse_blank(check);
    *found = (PageAnswer){answer ? answer
                          : main ? main
                                 : root,
                          survey.first[PART_QUESTION], survey.surface, answer != NULL,
                          main || survey.count[PART_NAVIGATION]};
    return true;
}
