/* HTML: what the clipboard holds when an answer is selected, or a whole saved page. */
#include "sources/paste/html_answer.h"
#include "sources/paste/html_markdown.h"
#include "sources/paste/paste.h"
#include "sources/paste/paste_text.h"

#define CLIPBOARD_HEADER "\\AVersion:[\\d.]++\\s++StartHTML:"
#define DOCUMENT "\\A\\s*+<(?i:!doctype|\\?xml|!--|(html|head|body|meta)\\b)"

static bool recognises(const Reply *reply) {
    g_autofree char *opening = paste_opening(reply);
    if (!opening)
        return false;
    if (paste_matches(opening, CLIPBOARD_HEADER "|" DOCUMENT))
        return true;
    /* Markdown may hold tags too, and Perplexity's export opens with one. */
    if (paste_matches(opening,
                      "\\A\\s*+<(?i:p|div|span|[uo]l|h[1-6]|table|article|section|main)[ >]"))
        return true;
    return paste_matches(opening, "</(?i:p|a|li|td|div)>") && !paste_has_markdown(opening);
}

static bool read_html(const Reply *reply, Capture *capture, Check *check) {
    g_autofree char *text = paste_decode(reply, check);
    if (!text)
        return false;
    g_autoptr(Arena) tree = arena_new();
    const char *html = paste_matches(text, CLIPBOARD_HEADER) ? strchrnul(text, '<') : text;
    const HtmlNode *root = html_parse(html, tree, check);
    PageAnswer page;
    if (!root || !html_find_answer(root, &page, check))
        return false;
    g_auto(Builder) builder = builder_start(capture, check->arena);
    capture->conditions.surface = page.surface;
    if (page.question) {
        g_autoptr(GString) question = g_string_new("");
        html_append_text(question, page.question);
        paste_compare_question(question->str, reply, &builder);
    }
    if (page.has_surroundings && !page.marked)
        builder_add_limitation(&builder, "The page does not mark its answer, so the text and the "
                                         "sources may include some of the interface.");
    g_autofree char *markdown = html_to_markdown(page.answer, &builder);
    return paste_read(markdown, reply, &builder, check);
}

const Format HTML_FORMAT = {"html", "html", recognises, read_html};
