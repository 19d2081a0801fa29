/* GitHub's Markdown, with no HTML in it. */
#include "base/language.h"
#include "base/text.h"
#include "render/page/page_writer.h"

static bool is_address_character(char character) {
    return g_ascii_isalnum(character) || (character && strchr("@:/._-+%?=&#~", character));
}

static bool looks_like_address(const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (word[i] == '@' || strncmp(word + i, "//", 2) == 0 ||
            g_ascii_strncasecmp(word + i, "www.", 4) == 0)
            return true;
    return false;
}

static void put_escaped(GString *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (strchr("\\`*_[]<>|~&#$", text[i]))
            g_string_append_c(out, '\\');
        g_string_append_c(out, text[i]);
    }
}

/* Readers link a bare address whatever is escaped in it, but never one in a code span. */
static void put_words(GString *out, const char *text) {
    while (*text) {
        size_t length = 0;
        while (is_address_character(text[length]))
            length++;
        if (looks_like_address(text, length))
            g_string_append_printf(out, "`%.*s`", (int)length, text);
        else
            put_escaped(out, text, MAX(length, 1));
        text += MAX(length, 1);
    }
}

static void put_between(GString *out, const char *opening, const char *text, const char *closing) {
    g_autoptr(GString) visible = g_string_new("");
    text_append_visible(visible, text);
    g_string_append(out, opening);
    put_words(out, g_strstrip(visible->str));
    g_string_append(out, closing);
}

/* At the start of a block, "-", "+" and "1." would open a list or draw a rule. */
static void put_block(GString *out, const char *opening, const char *text) {
    size_t start = out->len + strlen(opening);
    put_between(out, opening, text, "\n");
    size_t digits = strspn(out->str + start, "0123456789");
    if (strchr(digits ? ".)" : "-+", out->str[start + digits]))
        g_string_insert_c(out, (gssize)(start + digits), '\\');
}

static void put_paragraph(Page *page, const char *text) {
    put_block(page->out, "", text);
}

static void open_document(Page *page, DocumentHeader header) {
    put_between(page->out, "# ", header.title, "\n\n");
    put_paragraph(page, header.subtitle);
}

static void close_document(Page *page, const char *footer) {
    put_block(page->out, "---\n\n", footer);
}

static void put_heading(Page *page, const char *text) {
    put_between(page->out, "## ", text, "\n");
}

static void put_subheading(Page *page, const char *text) {
    put_between(page->out, "### ", text, "\n");
}

static void put_notice(Page *page, const Cell *notice) {
    put_between(page->out, "> **", notice->text, "** ");
    put_between(page->out, "", notice->note, "\n");
}

static void put_list(Page *page, TextList items) {
    FOR_EACH (item, items)
        put_block(page->out, "- ", *item);
}

static void put_terms(Page *page, Terms terms) {
    FOR_EACH (term, terms) {
        /* Translators: the colon after a term, and Markdown's end of bold. */
        put_between(page->out, "- **", term->name, TR(":** "));
        put_between(page->out, "", term->text, "\n");
    }
}

static void open_section(Page *page, const char *title) {
    put_between(page->out, page->depth > 1 ? "##### " : "#### ", title, "\n");
}

static void put_cell(GString *out, const Cell *cell, bool strong) {
    strong = strong && !text_is_blank(cell->text);
    put_between(out, strong ? " **" : " ", cell->text, strong ? "**" : "");
    if (cell->note)
        put_between(out, " (", cell->note, cell->detail ? "" : ")");
    if (cell->detail)
        put_between(out, cell->note ? TR("; ") : " (", cell->detail, ")");
    g_string_append(out, " |");
}

static void put_row(GString *out, const Table *table, size_t row) {
    size_t first = table_first_column(table);
    g_string_append(out, first && !table_opens_group(table, row) ? "| |" : "|");
    if (table_opens_group(table, row))
        put_cell(out, table_cell(table, row, 0), true);
    for (size_t column = first; column < table->columns.count; column++)
        put_cell(out, table_cell(table, row, column), false);
    g_string_append_c(out, '\n');
}

static void put_table(Page *page, const Table *table) {
    GString *out = page->out;
    FOR_EACH (column, table->columns)
        put_between(out, "| ", column->title, " ");
    g_string_append(out, "|\n");
    FOR_EACH (column, table->columns)
        g_string_append(out, column->kind == COLUMN_NUMBER ? "|--:" : "|---");
    g_string_append(out, "|\n");
    for (size_t row = 0; row < table_row_count(table); row++)
        put_row(out, table, row);
}

const PageWriter MARKDOWN_WRITER = {
    .open_document = open_document,
    .close_document = close_document,
    .heading = put_heading,
    .subheading = put_subheading,
    .paragraph = put_paragraph,
    .aside = put_paragraph,
    .notice = put_notice,
    .list = put_list,
    .terms = put_terms,
    .figures = put_terms,
    .open_section = open_section,
    .table = put_table,
};
