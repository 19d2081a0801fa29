#include "render/page/answer_html.h"

#include "base/markup/markdown.h"
#include "base/markup/template.h"
#include "base/url.h"

#include <string.h>

/* Lists and runs that lie deeper are shown at this depth. */
enum { DEPTH_MAX = 8, OFFERS_MAX = 32 };

/* What is marked at one byte of the visible text. */
typedef struct {
    uint32_t offers;  /* a bit for each of the first subjects */
    uint16_t mention; /* a subject's position from 1, or 0 */
    bool is_cue;
} Highlight;

typedef struct {
    Markdown markdown;
    MarkedSubjects subjects;
    Highlight *highlight;
    size_t next_run;
    unsigned depth;           /* of the lists that are open, each with an open item */
    bool numbered[DEPTH_MAX]; /* for each of them */
    bool in_table;
    bool in_link;
    GString *out;
    Arena *arena;
} HtmlWriter;

static void highlight_subject(Highlight *highlight, const Suggestion *suggestion, size_t position) {
    FOR_EACH (span, suggestion->mentions)
        for (size_t at = span->start; at < span->end; at++)
            highlight[at].mention =
                highlight[at].mention ? highlight[at].mention : (uint16_t)(position + 1);
    FOR_EACH (span, suggestion->recommendations)
        for (size_t at = span->start; position < OFFERS_MAX && at < span->end; at++)
            highlight[at].offers |= UINT32_C(1) << position;
    FOR_EACH (span, suggestion->order_cues)
        for (size_t at = span->start; at < span->end; at++)
            highlight[at].is_cue = true;
}

static bool same_highlight(Highlight a, Highlight b) {
    return a.offers == b.offers && a.mention == b.mention && a.is_cue == b.is_cue;
}

static void write_highlighted(const HtmlWriter *writer, Highlight highlight, const char *text) {
    GString *out = writer->out;
    if (highlight.offers) {
        g_string_append(out, "<span data-offers=\"");
        for (unsigned i = 0; i < OFFERS_MAX; i++)
            if (highlight.offers >> i & 1)
                g_string_append_printf(out, "%u ", i);
        g_string_append(g_string_truncate(out, out->len - 1), "\">");
    }
    g_string_append(out, highlight.is_cue ? "<span class=\"cue\">" : "");
    if (highlight.mention) {
        g_string_append_printf(out, "<mark data-subject=\"%d\" title=\"", highlight.mention - 1);
        template_escape(out, writer->subjects.items[highlight.mention - 1].name);
        g_string_append(out, "\">");
    }
    template_escape(out, text);
    g_string_append(out, highlight.mention ? "</mark>" : "");
    g_string_append(out, highlight.is_cue ? "</span>" : "");
    g_string_append(out, highlight.offers ? "</span>" : "");
}

static void write_text(const HtmlWriter *writer, size_t from, size_t to) {
    while (from < to) {
        size_t end = from + 1;
        while (end < to && same_highlight(writer->highlight[end], writer->highlight[from]))
            end++;
        write_highlighted(writer, writer->highlight[from],
                          arena_strndup(writer->arena, writer->markdown.text + from, end - from));
        from = end;
    }
}

static void write_inline(HtmlWriter *writer, Span span, unsigned depth);

static void write_run(HtmlWriter *writer, const MarkdownRun *run, Span span, unsigned depth) {
    static const char *const TAGS[][2] = {[MARKDOWN_EMPHASIS] = {"<em>", "</em>"},
                                          [MARKDOWN_STRONG] = {"<strong>", "</strong>"},
                                          [MARKDOWN_STRUCK] = {"<s>", "</s>"},
                                          [MARKDOWN_CODE] = {"<code>", "</code>"},
                                          [MARKDOWN_LINK] = {"", ""},
                                          [MARKDOWN_CHIP] = {"<span class=\"chip\">", "</span>"},
                                          [MARKDOWN_IMAGE] = {"<span class=\"image\">", "</span>"}};
    GString *out = writer->out;
    bool links = run->kind != MARKDOWN_IMAGE && !writer->in_link && span.start < span.end &&
                 run->url && url_parse_web(run->url, NULL);
    g_string_append(out, TAGS[run->kind][0]);
    if (links) {
        g_string_append(out, "<a target=\"_blank\" rel=\"noreferrer\" draggable=\"false\" href=\"");
        template_escape(out, run->url);
        g_string_append(out, "\">");
    }
    writer->in_link |= links;
    write_inline(writer, span, depth + 1);
    writer->in_link &= !links;
    g_string_append(out, links ? "</a>" : "");
    g_string_append(out, TAGS[run->kind][1]);
}

/* A run that reaches past the one around it is cut there. */
static void write_inline(HtmlWriter *writer, Span span, unsigned depth) {
    size_t at = span.start;
    while (writer->next_run < writer->markdown.runs.count) {
        const MarkdownRun *run = &writer->markdown.runs.items[writer->next_run];
        if (run->span.start >= span.end)
            break;
        writer->next_run++;
        if (depth == DEPTH_MAX || run->span.start < at)
            continue;
        write_text(writer, at, run->span.start);
        at = MIN(run->span.end, span.end);
        write_run(writer, run, (Span){run->span.start, at}, depth);
    }
    write_text(writer, at, span.end);
}

static void close_lists(HtmlWriter *writer, unsigned depth) {
    while (writer->depth > depth)
        g_string_append(writer->out,
                        writer->numbered[--writer->depth] ? "</li></ol>" : "</li></ul>");
}

static void close_table(HtmlWriter *writer) {
    g_string_append(writer->out, writer->in_table ? "</tr></table></div>" : "");
    writer->in_table = false;
}

static void open_item(HtmlWriter *writer, const MarkdownBlock *block) {
    unsigned depth = CLAMP(block->depth, 1, MIN(writer->depth + 1, DEPTH_MAX));
    bool continues = writer->depth >= depth && writer->numbered[depth - 1] == block->numbered;
    close_lists(writer, continues ? depth : depth - 1);
    g_string_append(writer->out, continues ? "</li>" : block->numbered ? "<ol>" : "<ul>");
    writer->depth = depth;
    writer->numbered[depth - 1] = block->numbered;
    if (block->numbered)
        g_string_append_printf(writer->out, "<li value=\"%u\">", block->number);
    else
        g_string_append(writer->out, "<li>");
}

static void open_cell(HtmlWriter *writer, const MarkdownBlock *block) {
    if (!writer->in_table)
        g_string_append(writer->out, "<div class=\"table\" tabindex=\"0\"><table><tr>");
    else if (!block->column)
        g_string_append(writer->out, "</tr><tr>");
    writer->in_table = true;
}

static void write_block(HtmlWriter *writer, const MarkdownBlock *block) {
    static const char *const TAGS[] = {
        [MARKDOWN_PARAGRAPH] = "p", [MARKDOWN_HEADING] = "h3",       [MARKDOWN_ITEM] = "p",
        [MARKDOWN_CELL] = "td",     [MARKDOWN_PREFORMATTED] = "pre", [MARKDOWN_RULE] = "hr"};
    bool is_cell = block->kind == MARKDOWN_CELL;
    if (!is_cell || (!block->row && !block->column))
        close_table(writer);
    if (block->kind == MARKDOWN_ITEM)
        open_item(writer, block);
    else if (!writer->in_table)
        close_lists(writer, block->depth);
    if (is_cell)
        open_cell(writer, block);
    const char *tag = is_cell && !block->row ? "th" : TAGS[block->kind];
    g_string_append_printf(writer->out, "<%s%s>", tag, block->quotes ? " class=\"quoted\"" : "");
    if (block->kind == MARKDOWN_RULE)
        return;
    write_inline(writer, block->span, 0);
    g_string_append_printf(writer->out, "</%s>\n", tag);
}

void render_answer_html(const char *source, MarkedSubjects subjects, GString *out, Arena *arena) {
    HtmlWriter writer = {markdown_parse(source, arena), subjects, .out = out, .arena = arena};
    writer.highlight = ARENA_NEW(arena, Highlight, writer.markdown.length + 1);
    for (size_t i = 0; i < MIN(subjects.count, UINT16_MAX); i++)
        highlight_subject(writer.highlight, subjects.items[i].suggestion, i);
    FOR_EACH (block, writer.markdown.blocks)
        write_block(&writer, block);
    close_table(&writer);
    close_lists(&writer, 0);
}
