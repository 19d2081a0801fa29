/* HTML: what the clipboard holds when an answer is selected, or a whole saved page. */
#include "sources/paste/html_answer.h"
#include "sources/paste/html_markdown.h"
#include "sources/paste/html_sources.h"
#include "sources/paste/no_answer.h"
#include "sources/paste/paste.h"
#include "sources/paste/paste_text.h"

#define CLIPBOARD_HEADER "\\AVersion:[\\d.]++\\s++StartHTML:"
#define DOCUMENT "\\A\\s*+<(?i:!doctype|\\?xml|!--|(html|head|body|meta)\\b)"
#define FIRST_TAG \
    "\\A\\s*+<(?i:p|div|span|[uo]l|h[1-6]|table|article|section|main|[a-z]++-[a-z-]++)[\\s>]"
/* A saved page has a title in its head, and a copied selection has none. */
#define PAGE_TITLE "(?i)</title>\\s*+<(/head|meta|link|script|style)"

static bool recognises(const Reply *reply) {
    g_autofree char *opening = paste_opening(reply);
    if (!opening)
        return false;
    if (paste_matches(opening, CLIPBOARD_HEADER "|" DOCUMENT))
        return true;
    /* Markdown may hold tags too, and Perplexity's export opens with one. */
    if (paste_matches(opening, FIRST_TAG))
        return true;
    return paste_matches(opening, "</(?i:p|a|li|td|div)>") && !paste_has_markdown(opening);
}

/* A page that shows only a notice goes on, so that it can be filed as a failure. */
static bool check_has_answer(PageKind kind, const char *text, const Reply *reply, Check *check) {
    if ((kind != PAGE_RESULTS && kind != PAGE_SITE) ||
        no_answer_find_notice(text, reply->prompt, check->arena).reason)
        return true;
    if (kind == PAGE_SITE)
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "This is an engine's page, but its answer is blank or cannot be "
                            "found.\nIf it showed one, copy the answer alone, and file that.");
    return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                        "This is a page of search results, in which no AI answer can be told "
                        "from the results.\nSelect the answer, copy it, and file that. If the "
                        "page showed none, record that there was no Overview.");
}

static bool read_answer(const PageAnswer *page, const Reply *reply, Builder *builder,
                        Check *check) {
    if (page->question) {
        g_autoptr(GString) question = g_string_new("");
        html_append_text(question, page->question);
        paste_compare_question(question->str, reply, builder);
    }
    if (page->kind == PAGE_TURN || page->kind == PAGE_UNMARKED)
        builder_add_limitation(builder, "The page does not mark its answer, so the text and the "
                                        "sources may include some of the interface.");
    bool has_bare_chip;
    g_autofree char *markdown = html_to_markdown(page, builder, &has_bare_chip);
    if (!check_has_answer(page->kind, markdown, reply, check))
        return false;
    /* Where there are source cards, the chips only point to them. */
    if (!html_add_listed_sources(page->scope, builder) && has_bare_chip)
        builder_note_sources_unknown(builder, LIMITATION_LOST_CITATION);
    return paste_read(markdown, reply, builder, check);
}

static bool read_html(const Reply *reply, Capture *capture, Check *check) {
    g_autofree char *text = paste_decode(reply, check);
    if (!text)
        return false;
    g_autoptr(Arena) tree = arena_new();
    const char *html = paste_matches(text, CLIPBOARD_HEADER) ? strchrnul(text, '<') : text;
    const HtmlNode *root = html_parse(html, tree, check);
    PageAnswer page;
    if (!root || !html_find_answer(root, &page, tree, check))
        return false;
    g_auto(Builder) builder = builder_start(capture, check->arena);
    capture->conditions.surface = page.surface;
    if (page.kind == PAGE_FRAGMENT && paste_matches(html, PAGE_TITLE))
        page.kind = PAGE_UNMARKED;
    return read_answer(&page, reply, &builder, check);
}

const Format HTML_FORMAT = {"html", "html", recognises, read_html};
