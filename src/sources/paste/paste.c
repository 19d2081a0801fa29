#include "sources/paste/paste.h"

#include "base/markup/markdown.h"
#include "base/text.h"
#include "sources/common/markers.h"
#include "sources/common/own_search.h"
#include "sources/common/same_question.h"
#include "sources/paste/page_text.h"
#include "sources/paste/paste_sources.h"
#include "sources/paste/paste_text.h"
#include "sources/paste/paste_turns.h"
#include "sources/paste/wordings.h"

/* The wording, without the marks that Markdown adds around and within it. */
static char *unmarked_key(const char *text, size_t length) {
    g_autofree char *copy = g_strndup(text, length);
    return same_question_key(g_strdelimit(copy, "#*>\\", ' '));
}

const char *paste_after_question(const char *text, const Reply *reply) {
    g_autofree char *question = unmarked_key(reply->prompt->text, strlen(reply->prompt->text));
    const char *rest = question;
    while (*text && *rest) {
        const char *next = prose_next_line(text);
        g_autofree char *line = unmarked_key(text, (size_t)(next - text));
        if (strncmp(rest, line, strlen(line)) != 0)
            return NULL;
        rest += strlen(line);
        text = next;
    }
    return *rest ? NULL : text;
}

void paste_compare_question(const char *shown, const Reply *reply, Builder *builder) {
    if (text_is_blank(shown) || paste_after_question(shown, reply))
        return;
    g_autofree char *trimmed = g_strstrip(g_strdup(shown));
    g_autofree char *sentence = g_strdup_printf(
        "The paste shows the question or title %s, which is not the panel's wording.",
        QUOTE(trimmed));
    builder_add_limitation(builder, sentence);
}

static void *compile_interface(void *unused G_GNUC_UNUSED) {
    return wordings_compile("\\A" WORDINGS_SITE, "interface", "");
}

bool paste_is_own_link(const Builder *builder, const char *link) {
    static GOnce interface = G_ONCE_INIT;
    return wordings_find(g_once(&interface, compile_interface, NULL), link, strlen(link)) ||
           link_is_own_search(builder, link);
}

void paste_add_links(Builder *builder, const char *text) {
    g_autoptr(Arena) scratch = arena_new();
    Markdown markdown = markdown_parse(text, scratch);
    FOR_EACH (run, markdown.runs)
        if (run->url && run->kind != MARKDOWN_IMAGE && !paste_is_own_link(builder, run->url))
            builder_add_source(builder, (FoundSource){run->url, .cited = true});
    if (markdown.is_plain)
        builder_add_limitation(builder, "The answer is too intricate to read as Markdown, so its "
                                        "links may be missing from the sources.");
}

bool paste_check_length(const char *text, Check *check) {
    return strlen(text) <= ANSWER_BYTES_MAX ||
           check_report(check, RULE_LIMIT, NULL,
                        "The answer is longer than %d MB.\nCopy the one answer alone.",
                        ANSWER_BYTES_MAX >> 20);
}

static bool shows_nothing(const char *text) {
    g_autoptr(Arena) scratch = arena_new();
    return text_is_blank(markdown_parse(text, scratch).text);
}

/* ChatGPT tags the links that it shows. Another engine may repeat a few. */
static bool has_chatgpt_links(const Capture *capture) {
    size_t tagged = 0, cited = 0;
    FOR_EACH (source, capture->sources) {
        cited += source->cited;
        tagged += source->cited && source->url && strstr(source->url, "utm_source=chatgpt.com");
    }
    return tagged >= 2 && tagged * 2 > cited;
}

static bool write_answer(Prose *prose, const char *answer, Check *check) {
    g_autoptr(GString) unmarked = g_string_new("");
    markers_write_private(&(Prose){prose->builder, unmarked}, answer, strlen(answer));
    markers_drop_directives(unmarked);
    return paste_write_numbered(prose, unmarked->str, check) &&
           paste_check_length(prose->text->str, check);
}

bool paste_read(const char *text, const Reply *reply, Builder *builder, Check *check) {
    PastedTurn turn;
    g_autoptr(GString) answer = g_string_new("");
    if (!paste_check_length(text, check) || !paste_cut_turn(text, &turn, check))
        return false;
    const char *own = page_text_answer(turn.answer, turn.answer != text, reply, builder, check);
    if (!own || !write_answer(&(Prose){builder, answer}, own, check))
        return false;
    if (shows_nothing(answer->str))
        return paste_refuse_blank(check);
    Capture *capture = builder->capture;
    capture->outcome = OUTCOME_ANSWERED;
    capture->text = g_strstrip(arena_strdup(builder->arena, answer->str));
    paste_compare_question(turn.question, reply, builder);
    paste_add_links(builder, capture->text);
    if (!capture->conditions.surface)
        capture->conditions.surface = turn.surface;
    if (!capture->conditions.surface && has_chatgpt_links(capture))
        capture->conditions.surface = SURFACE_CHATGPT;
    return true;
}
