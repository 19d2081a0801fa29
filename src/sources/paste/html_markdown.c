/* Line breaks, list markers and emphasis are held back until some text follows, so that an empty
 * element leaves nothing behind. */
#include "sources/paste/html_markdown.h"

#include "base/text.h"
#include "sources/common/prose.h"
#include "sources/paste/html_parts.h"
#include "sources/paste/html_rules.h"
#include "sources/paste/html_sources.h"
#include "sources/paste/paste.h"

enum { NEW_LINE = 1, NEW_BLOCK = 2 };

typedef struct {
    Builder *builder;
    GString *out;
    GString *indent; /* what starts a line */
    GString *lead;   /* the same for the next line, with the markers of the items that it opens */
    size_t kept_indent; /* how much of `indent` the last line had too */
    int breaks;         /* held back */
    bool space;         /* held back */
    const char *emphasis;
    bool emphasis_open;
    bool one_line; /* in a heading or a cell */
    bool in_prose;
    bool in_citation;
    bool drops_labels;
    bool has_bare_chip;
    size_t links;
    int64_t number; /* of the list's next item; negative for bullets */
} MarkdownWriter;

static void write_node(MarkdownWriter *writer, const HtmlNode *node);

static void write_children(MarkdownWriter *writer, const HtmlNode *node) {
    HTML_FOR_EACH (child, node)
        write_node(writer, child);
}

static char last_byte(const MarkdownWriter *writer) {
    return writer->out->len ? writer->out->str[writer->out->len - 1] : '\n';
}

static void close_emphasis(MarkdownWriter *writer) {
    if (writer->emphasis_open)
        g_string_append(writer->out, writer->emphasis);
    writer->emphasis_open = false;
}

static void owe_break(MarkdownWriter *writer, int breaks) {
    bool item_is_new = !g_string_equal(writer->lead, writer->indent);
    if (writer->one_line)
        writer->space = true;
    else if (!item_is_new)
        writer->breaks = MAX(writer->breaks, breaks);
}

/* Writes the breaks and markers that were held back, before some text. True at the start of a
 * line. */
static bool start_text(MarkdownWriter *writer) {
    bool new_line = writer->breaks > 0;
    if (new_line) {
        close_emphasis(writer);
        size_t shared = 0;
        for (size_t i = 0; i < writer->kept_indent; i++)
            shared = writer->indent->str[i] == '>' ? i + 1 : shared;
        if (writer->out->len && writer->breaks == NEW_BLOCK)
            g_string_append_printf(writer->out, "\n%.*s", (int)shared, writer->lead->str);
        g_string_append_printf(writer->out, "%s%s", writer->out->len ? "\n" : "",
                               writer->lead->str);
        g_string_assign(writer->lead, writer->indent->str);
        writer->kept_indent = writer->indent->len;
    } else if (writer->space && last_byte(writer) != ' ') {
        g_string_append_c(writer->out, ' ');
    }
    writer->breaks = 0;
    writer->space = false;
    if (writer->emphasis && !writer->emphasis_open)
        g_string_append(writer->out, writer->emphasis);
    writer->emphasis_open = writer->emphasis != NULL;
    return new_line && !writer->emphasis;
}

static void write_text(MarkdownWriter *writer, const char *text) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    writer->space |= g_ascii_isspace(*text);
    if (text_is_blank(trimmed)) {
        writer->space |= g_unichar_isspace(g_utf8_get_char(trimmed));
        return;
    }
    if (start_text(writer) && strchr("#>=", *trimmed))
        g_string_append_c(writer->out, '\\');
    prose_append_literal(writer->out, trimmed);
    writer->space = g_ascii_isspace(text[strlen(text) - 1]);
}

static void write_emphasis(MarkdownWriter *writer, const HtmlNode *node) {
    writer->emphasis = html_emphasis(node);
    write_children(writer, node);
    close_emphasis(writer);
    writer->emphasis = NULL;
}

static void write_code(MarkdownWriter *writer, const HtmlNode *node) {
    g_autoptr(GString) code = g_string_new("");
    html_append_text(code, node);
    if (text_is_blank(code->str) || strpbrk(code->str, "`|\n")) {
        write_children(writer, node);
        return;
    }
    start_text(writer);
    g_string_append_printf(writer->out, "`%s`", code->str);
}

static const HtmlNode *find_tag(const HtmlNode *node, GumboTag tag) {
    const HtmlNode *found = html_tag(node) == tag ? node : NULL;
    for (size_t i = 0; !found && html_child(node, i); i++)
        found = find_tag(html_child(node, i), tag);
    return found;
}

static void write_line(MarkdownWriter *writer, const char *line, size_t length) {
    owe_break(writer, NEW_LINE);
    start_text(writer);
    g_string_append_len(writer->out, line, (gssize)length);
}

static void write_preformatted(MarkdownWriter *writer, const HtmlNode *node) {
    const HtmlNode *code = find_tag(node, GUMBO_TAG_CODE);
    g_autoptr(GString) text = g_string_new("");
    html_append_text(text, code ? code : node);
    size_t length = 3;
    for (const char *at = text->str; (at = strchr(at, '`')); at += strspn(at, "`"))
        length = MAX(length, strspn(at, "`") + 1);
    g_autofree char *fence = g_strnfill(length, '`');
    owe_break(writer, NEW_BLOCK);
    write_line(writer, fence, length);
    for (const char *line = text->str; *line && writer->out->len <= ANSWER_BYTES_MAX;
         line = prose_next_line(line))
        write_line(writer, line, strcspn(line, "\n"));
    write_line(writer, fence, length);
    owe_break(writer, NEW_BLOCK);
}

/* Takes the "+2" off a chip that stands for further sources. */
static void cut_overflow(MarkdownWriter *writer, char *label) {
    char *plus = strrchr(label, '+');
    if (!plus || !plus[1] || plus[1 + strspn(plus + 1, "0123456789")])
        return;
    *strchr(label, '+') = '\0';
    g_strchomp(label);
    builder_add_limitation(writer->builder, "Some citation chips stand for further sources, whose "
                                            "links the HTML does not hold.");
}

static bool is_number(const char *label) {
    return !label[strspn(label, "0123456789[] ")];
}

static void write_link(MarkdownWriter *writer, const HtmlNode *node) {
    g_autofree char *label = html_shown_text(node);
    bool is_pill = writer->in_citation;
    HTML_FOR_EACH (child, node)
        is_pill |= html_is_part(child, PART_CITATION);
    bool is_chip = is_pill || is_number(label) || text_is_blank(label);
    if (text_is_blank(label) && !is_pill && find_tag(node, GUMBO_TAG_IMG))
        return;
    if (is_chip)
        cut_overflow(writer, label);
    const char *title = html_attribute(node, "title");
    FoundSource found = {html_link(node), title ? title : html_attribute(node, "aria-label"),
                         .shown = label};
    Destination to = link_resolve(found.link, label, writer->builder->arena);
    if (!to.url || paste_is_own_link(writer->builder, to.url)) {
        write_children(writer, node);
        return;
    }
    builder_add_source(writer->builder, found);
    writer->links++;
    if (is_chip)
        close_emphasis(writer);
    const char *emphasis = is_chip ? g_steal_pointer(&writer->emphasis) : writer->emphasis;
    start_text(writer);
    writer->emphasis = emphasis;
    if (is_chip)
        prose_append_chip(writer->out, text_is_blank(label) ? to.host ? to.host : "source" : label,
                          to.url);
    else
        prose_append_link(writer->out, label, to.url);
}

static void write_citation(MarkdownWriter *writer, const HtmlNode *node) {
    size_t links = writer->links;
    writer->in_citation = true;
    write_node(writer, node);
    writer->in_citation = false;
    writer->has_bare_chip |= writer->links == links;
}

static void write_heading(MarkdownWriter *writer, const HtmlNode *node) {
    g_autoptr(GString) text = g_string_new("");
    html_append_text(text, node);
    if (text_is_blank(text->str))
        return;
    owe_break(writer, NEW_BLOCK);
    write_line(writer, "######", (size_t)html_heading_level(node));
    writer->space = writer->one_line = true;
    write_children(writer, node);
    writer->one_line = false;
    owe_break(writer, NEW_BLOCK);
}

static void write_indented(MarkdownWriter *writer, const HtmlNode *node, const char *marker) {
    size_t length = writer->indent->len;
    g_string_append(writer->lead, marker);
    g_string_append_printf(writer->indent, "%*s", (int)strlen(marker),
                           *marker == '>' ? marker : "");
    write_children(writer, node);
    g_string_truncate(writer->indent, length);
    g_string_truncate(writer->lead, length);
    writer->kept_indent = MIN(writer->kept_indent, length);
}

static void write_quotation(MarkdownWriter *writer, const HtmlNode *node) {
    owe_break(writer, NEW_BLOCK);
    write_indented(writer, node, "> ");
    owe_break(writer, NEW_BLOCK);
}

static int64_t number_in(const HtmlNode *node, const char *attribute, int64_t otherwise) {
    const char *text = html_attribute(node, attribute);
    gint64 number;
    return text && g_ascii_string_to_signed(text, 10, 0, 1000000, &number, NULL) ? number
                                                                                 : otherwise;
}

static void write_list(MarkdownWriter *writer, const HtmlNode *node) {
    int64_t outer = writer->number;
    writer->number = html_tag(node) == GUMBO_TAG_OL ? number_in(node, "start", 1) : -1;
    owe_break(writer, NEW_BLOCK);
    write_children(writer, node);
    owe_break(writer, NEW_BLOCK);
    writer->number = outer;
}

static void write_item(MarkdownWriter *writer, const HtmlNode *node) {
    char marker[24] = "- ";
    if (writer->number >= 0) {
        writer->number = number_in(node, "value", writer->number);
        g_snprintf(marker, sizeof marker, "%" G_GINT64_FORMAT ". ", writer->number++);
    }
    owe_break(writer, NEW_LINE);
    write_indented(writer, node, marker);
    owe_break(writer, NEW_LINE);
}

enum { COLUMNS_MAX = 100 };

static int64_t span_of(const HtmlNode *cell) {
    if (html_tag(cell) != GUMBO_TAG_TD && html_tag(cell) != GUMBO_TAG_TH)
        return 0;
    int64_t span = number_in(cell, "colspan", 1);
    return CLAMP(span, 1, COLUMNS_MAX);
}

static void write_row(MarkdownWriter *writer, const HtmlNode *row, int64_t columns,
                      bool is_header) {
    write_line(writer, "|", 1);
    writer->one_line = true;
    int64_t written = 0;
    HTML_FOR_EACH (cell, row) {
        writer->space = true;
        write_node(writer, cell);
        for (int64_t i = 0; i < span_of(cell) && writer->out->len <= ANSWER_BYTES_MAX;
             i++, written++)
            g_string_append(writer->out, " |");
    }
    writer->one_line = false;
    if (!is_header)
        return;
    for (; written < columns; written++)
        g_string_append(writer->out, " |");
    write_line(writer, "|", 1);
    for (int64_t i = 0; i < written; i++)
        g_string_append(writer->out, " --- |");
}

/* Markdown drops the cells that lie beyond the header, so that is as wide as the widest row. */
static void write_table(MarkdownWriter *writer, const HtmlNode *table) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    int64_t columns = 0;
    HTML_FOR_EACH (section, table) {
        if (html_tag(section) == GUMBO_TAG_CAPTION)
            write_node(writer, section);
        HTML_FOR_EACH (row, section) {
            int64_t width = 0;
            HTML_FOR_EACH (cell, row)
                width += span_of(cell);
            if (width && !html_is_hidden(row))
                g_ptr_array_add(rows, (HtmlNode *)row);
            columns = MAX(columns, MIN(width, ANSWER_BYTES_MAX));
        }
    }
    owe_break(writer, NEW_BLOCK);
    for (size_t i = 0; i < rows->len && writer->out->len <= ANSWER_BYTES_MAX; i++)
        write_row(writer, rows->pdata[i], columns, i == 0);
    owe_break(writer, NEW_BLOCK);
}

static void write_block(MarkdownWriter *writer, const HtmlNode *node) {
    owe_break(writer, NEW_BLOCK);
    write_children(writer, node);
    owe_break(writer, NEW_BLOCK);
}

static void write_break(MarkdownWriter *writer, const HtmlNode *node G_GNUC_UNUSED) {
    owe_break(writer, writer->breaks ? NEW_BLOCK : NEW_LINE);
}

static void write_rule(MarkdownWriter *writer, const HtmlNode *node G_GNUC_UNUSED) {
    owe_break(writer, NEW_BLOCK);
    write_line(writer, "***", 3);
    owe_break(writer, NEW_BLOCK);
}

typedef void (*Write)(MarkdownWriter *writer, const HtmlNode *node);

static Write choose_structure(const HtmlNode *node) {
    static const Write BY_TAG[GUMBO_TAG_LAST + 1] = {
        [GUMBO_TAG_UL] = write_list,          [GUMBO_TAG_OL] = write_list,
        [GUMBO_TAG_LI] = write_item,          [GUMBO_TAG_TABLE] = write_table,
        [GUMBO_TAG_PRE] = write_preformatted, [GUMBO_TAG_BLOCKQUOTE] = write_quotation,
        [GUMBO_TAG_HR] = write_rule,
    };
    return html_heading_level(node) ? write_heading : BY_TAG[html_tag(node)];
}

static Write choose(const MarkdownWriter *writer, const HtmlNode *node) {
    if (!writer->in_citation && html_is_part(node, PART_CITATION))
        return write_citation;
    if (html_link(node))
        return write_link;
    if (writer->in_citation)
        return write_children;
    Write structure = choose_structure(node);
    if (structure && !writer->one_line && !writer->emphasis)
        return structure;
    if (structure || html_is_block(node))
        return write_block;
    if (html_tag(node) == GUMBO_TAG_BR)
        return write_break;
    if (html_tag(node) == GUMBO_TAG_CODE)
        return write_code;
    return !writer->emphasis && html_emphasis(node) ? write_emphasis : write_children;
}

static void write_node(MarkdownWriter *writer, const HtmlNode *node) {
    if (writer->out->len > ANSWER_BYTES_MAX)
        return;
    if (html_own_text(node)) {
        if (!writer->in_citation)
            write_text(writer, html_own_text(node));
        return;
    }
    bool in_prose = writer->in_prose;
    if (html_is_page_control(node, in_prose || writer->one_line || writer->in_citation) ||
        (writer->drops_labels && html_is_part(node, PART_LABEL)))
        return;
    writer->in_prose |= html_tag(node) == GUMBO_TAG_P || html_tag(node) == GUMBO_TAG_LI;
    choose(writer, node)(writer, node);
    writer->in_prose = in_prose;
}

char *html_to_markdown(const PageAnswer *page, Builder *builder, bool *has_bare_chip) {
    g_autoptr(GString) indent = g_string_new("");
    g_autoptr(GString) lead = g_string_new("");
    MarkdownWriter writer = {builder, g_string_new(""), indent, lead, NEW_BLOCK, .number = -1};
    writer.drops_labels = page->kind == PAGE_TURN;
    FOR_EACH (block, page->blocks)
        write_block(&writer, *block);
    *has_bare_chip = writer.has_bare_chip;
    return g_string_free(writer.out, false);
}
