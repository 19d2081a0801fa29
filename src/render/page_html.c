/* One self-contained file, with no script. */
#include "base/embedded.h"
#include "base/text.h"
#include "render/page_writer.h"

#include <math.h>

static void put_text(GString *out, const char *text) {
    g_autoptr(GString) visible = g_string_new("");
    text_append_visible(visible, text);
    g_autofree char *escaped = g_markup_escape_text(visible->str, (gssize)visible->len);
    g_string_append(out, escaped);
}

static void put_between(GString *out, const char *opening, const char *text, const char *closing) {
    g_string_append(out, opening);
    put_text(out, text);
    g_string_append(out, closing);
}

/* The policy admits the style sheet by its digest, and nothing else at all. */
static void put_policy(GString *out, const char *style) {
    guint8 digest[32];
    gsize length = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)style, -1);
    g_checksum_get_digest(checksum, digest, &length);
    g_autofree char *encoded = g_base64_encode(digest, length);
    g_string_append_printf(
        out,
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
        "'none'; style-src 'sha256-%s'; base-uri 'none'; form-action 'none'\">\n",
        encoded);
}

static void open_document(Page *page, const char *title, const char *subtitle) {
    GString *out = page->out;
    const char *style = embedded_text("pages/page.css");
    g_string_append(out, "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n");
    put_policy(out, style);
    g_string_append(out,
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">");
    put_between(out, "\n<title>", title, "</title>\n");
    g_string_append_printf(out, "<style>%s</style>\n</head>\n<body>\n", style);
    put_between(out, "<header>\n<h1>", title, "</h1>\n");
    put_between(out, "<p>", subtitle, "</p>\n</header>\n<main>\n");
}

static void close_document(Page *page, const char *footer) {
    put_between(page->out, "</main>\n<footer>", footer, "</footer>\n</body>\n</html>\n");
}

static void put_heading(Page *page, const char *text) {
    put_between(page->out, "<h2>", text, "</h2>\n");
}

static void put_paragraph(Page *page, const char *text) {
    put_between(page->out, "<p>", text, "</p>\n");
}

static void put_aside(Page *page, const char *text) {
    put_between(page->out, "<p class=\"aside\">", text, "</p>\n");
}

static void put_notice(Page *page, const char *title, const char *text) {
    put_between(page->out, "<p class=\"notice\" role=\"note\"><strong>", title, "</strong> ");
    put_between(page->out, "", text, "</p>\n");
}

static void put_list(Page *page, TextList items) {
    g_string_append(page->out, "<ul>\n");
    FOR_EACH (item, items)
        put_between(page->out, "<li>", *item, "</li>\n");
    g_string_append(page->out, "</ul>\n");
}

static void put_term_list(GString *out, const char *class, Terms terms) {
    g_string_append_printf(out, "<dl class=\"%s\">\n", class);
    FOR_EACH (term, terms) {
        put_between(out, "<div><dt>", term->name, "</dt>");
        put_between(out, "<dd>", term->text, "</dd></div>\n");
    }
    g_string_append(out, "</dl>\n");
}

static void put_terms(Page *page, Terms terms) {
    put_term_list(page->out, "terms", terms);
}

static void put_figures(Page *page, Terms figures) {
    put_term_list(page->out, "figures", figures);
}

static void open_section(Page *page, const char *title) {
    put_between(page->out, "<details>\n<summary>", title, "</summary>\n");
}

static void close_section(Page *page) {
    g_string_append(page->out, "</details>\n");
}

/* SVG, because the policy forbids a style attribute and printers drop backgrounds. */
static void put_bar(GString *out, double value, bool latest) {
    long percent = value > 0 ? CLAMP(lround(value * 100), 1, value < 1 ? 99 : 100) : 0;
    g_string_append_printf(out,
                           "<svg class=\"bar%s\" aria-hidden=\"true\">"
                           "<rect width=\"%ld%%\" height=\"100%%\"/></svg>",
                           latest ? "" : " earlier", percent);
}

/* `used` counts the links that have found their words. */
static void put_linked(GString *out, const char *text, const Cell *cell, size_t *used) {
    for (; *used < CELL_LINKS_MAX && cell->links[*used].words; ++*used) {
        const CellLink *link = &cell->links[*used];
        const char *found = strstr(text, link->words);
        if (!found)
            break;
        g_autofree char *before = g_strndup(text, (gsize)(found - text));
        put_text(out, before);
        put_between(out, "<a href=\"", link->address, "\">");
        put_between(out, "", link->words, "</a>");
        text = found + strlen(link->words);
    }
    put_text(out, text);
}

static void put_content(GString *out, const Cell *cell) {
    size_t used = 0;
    g_string_append(out, cell->quiet ? "<span class=\"quiet\">" : "<span>");
    put_linked(out, cell->text, cell, &used);
    g_string_append(out, "</span>");
    if (cell->note) {
        g_string_append(out, " <small>");
        put_linked(out, cell->note, cell, &used);
        g_string_append(out, "</small>");
    }
    for (unsigned i = 0; i < cell->bar_count; i++)
        put_bar(out, cell->bars[i], i + 1 == cell->bar_count);
}

static const char *column_class(const Table *table, size_t column) {
    return table->columns.items[column].kind == COLUMN_NUMBER ? " class=\"number\"" : "";
}

static void put_titles(GString *out, const Table *table) {
    g_string_append(out, "<thead><tr>");
    for (size_t column = table_first_column(table); column < table->columns.count; column++) {
        g_string_append_printf(out, "<th scope=\"col\"%s>", column_class(table, column));
        put_between(out, "", table->columns.items[column].title, "</th>");
    }
    g_string_append(out, "</tr></thead>\n");
}

static void put_group(GString *out, const Table *table, size_t row) {
    g_string_append_printf(out, "%s<tr class=\"group\"><th scope=\"rowgroup\" colspan=\"%zu\">",
                           row ? "</tbody>\n<tbody>\n" : "", table->columns.count - 1);
    put_content(out, table_cell(table, row, 0));
    g_string_append(out, "</th></tr>\n");
}

static void put_row(GString *out, const Table *table, size_t row) {
    size_t first = table_first_column(table);
    g_string_append(out, "<tr>");
    for (size_t column = first; column < table->columns.count; column++) {
        g_string_append_printf(out, "<%s%s>", column == first ? "th scope=\"row\"" : "td",
                               column_class(table, column));
        put_content(out, table_cell(table, row, column));
        g_string_append(out, column == first ? "</th>" : "</td>");
    }
    g_string_append(out, "</tr>\n");
}

/* The box takes the focus, so that a keyboard can scroll it. */
static void put_table(Page *page, const Table *table) {
    GString *out = page->out;
    put_between(out, "<div class=\"table\" tabindex=\"0\" role=\"group\" aria-label=\"",
                page->heading ? page->heading : "Table", "\">\n<table>\n");
    put_titles(out, table);
    g_string_append(out, "<tbody>\n");
    for (size_t row = 0; row < table_row_count(table); row++) {
        if (table_opens_group(table, row))
            put_group(out, table, row);
        put_row(out, table, row);
    }
    g_string_append(out, "</tbody>\n</table>\n</div>\n");
}

const PageWriter HTML_WRITER = {
    .open_document = open_document,
    .close_document = close_document,
    .heading = put_heading,
    .paragraph = put_paragraph,
    .aside = put_aside,
    .notice = put_notice,
    .list = put_list,
    .terms = put_terms,
    .figures = put_figures,
    .open_section = open_section,
    .close_section = close_section,
    .table = put_table,
};
