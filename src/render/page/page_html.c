/* One self-contained file. It has no script, unless a server shows it and names one. */
#include "base/embedded.h"
#include "base/text.h"
#include "render/page/accent.h"
#include "render/page/markup.h"
#include "render/page/page_writer.h"

#include <math.h>

char *page_style_sheet(void) {
    return g_strconcat(embedded_text("pages/page.css"), embedded_text("pages/brief.css"), NULL);
}

/* The policy admits the style sheet by its digest, an embedded picture, the script if there is one,
 * and nothing else at all. */
static void put_policy(GString *out, const char *style, bool has_script) {
    guint8 digest[32];
    gsize length = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)style, -1);
    g_checksum_get_digest(checksum, digest, &length);
    g_autofree char *encoded = g_base64_encode(digest, length);
    g_string_append_printf(
        out,
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
        "'none'; style-src 'sha256-%s'; img-src data:; base-uri 'none'; form-action 'none'%s\">\n",
        encoded, has_script ? "; script-src 'self'" : "");
}

static void open_document(Page *page, DocumentHeader header) {
    GString *out = page->out;
    g_autofree char *sheet = page_style_sheet();
    g_autoptr(GString) style = g_string_new(sheet);
    if (header.colour)
        accent_write_css(style, header.colour);
    markup_put(out, "<!doctype html>\n<html lang=\"", LANGUAGE_NAMES[language_in_use()],
               "\">\n<head>\n<meta charset=\"utf-8\">\n");
    put_policy(out, style->str, header.script != NULL);
    /* Without an icon of its own, a served page would ask for one that the policy refuses. */
    if (header.script)
        markup_put(out, "<link rel=\"icon\" href=\"data:,\"><script defer src=\"", header.script,
                   "\"></script>\n");
    g_string_append(out,
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">");
    markup_put(out, "\n<title>", header.title, "</title>\n");
    g_string_append_printf(out, "<style>%s</style>\n</head>\n<body>\n", style->str);
    g_string_append(out, "<header>\n");
    if (header.logo)
        markup_put(out, "<img class=\"logo\" alt=\"\" src=\"", header.logo, "\">\n");
    markup_put(out, "<h1>", header.title, "</h1>\n");
    markup_put(out, "<p>", header.subtitle, "</p>\n</header>\n<main>\n");
}

static void close_document(Page *page, const char *footer) {
    markup_put(page->out, "</main>\n<footer>", footer, "</footer>\n</body>\n</html>\n");
}

static void put_heading(Page *page, const char *text) {
    if (page->chapters.count)
        g_string_append_printf(page->out, "<h2 id=\"part-%zu\">", page->chapters.count);
    markup_put(page->out, page->chapters.count ? "" : "<h2>", text, "</h2>\n");
}

static void put_subheading(Page *page, const char *text) {
    markup_put(page->out, "<h3>", text, "</h3>\n");
}

static void put_contents(Page *page) {
    if (!page->chapters.count)
        return;
    g_autoptr(GString) links = g_string_new("");
    markup_put(links, "<nav class=\"contents\" aria-label=\"", TR("Contents"), "\">\n");
    for (size_t i = 0; i < page->chapters.count; i++) {
        g_string_append_printf(links, "<a href=\"#part-%zu\">", i + 1);
        markup_put(links, "", page->chapters.items[i], "</a>\n");
    }
    g_string_insert(page->out, (gssize)page->contents_at, g_string_append(links, "</nav>\n")->str);
}

/* `used` counts the links that have found their words. */
static void put_linked(GString *out, const char *text, const Cell *cell, size_t *used) {
    for (; *used < CELL_LINKS_MAX && cell->links[*used].words; ++*used) {
        const CellLink *link = &cell->links[*used];
        const char *found = strstr(text, link->words);
        if (!found)
            break;
        g_autofree char *before = g_strndup(text, (gsize)(found - text));
        markup_put(out, "", before, "");
        markup_put(out, "<a href=\"", link->address,
                   g_str_has_prefix(link->address, "http") ? "\" rel=\"noreferrer\">" : "\">");
        markup_put(out, "", link->words, "</a>");
        text = found + strlen(link->words);
    }
    markup_put(out, "", text, "");
}

static void put_paragraph(Page *page, const char *text) {
    markup_put(page->out, "<p>", text, "</p>\n");
}

static void put_linked_aside(Page *page, const Cell *aside) {
    put_linked(g_string_append(page->out, "<p class=\"aside\">"), aside->text, aside, &(size_t){0});
    g_string_append(page->out, "</p>\n");
}

static void put_aside(Page *page, const char *text) {
    put_linked_aside(page, &(Cell){text});
}

static void put_notice(Page *page, const Cell *notice) {
    size_t used = 0;
    put_linked(g_string_append(page->out, "<p class=\"notice\" role=\"note\"><strong>"),
               notice->text, notice, &used);
    put_linked(g_string_append(page->out, "</strong> "), notice->note, notice, &used);
    g_string_append(page->out, "</p>\n");
}

static void put_list(Page *page, TextList items) {
    g_string_append(page->out, "<ul>\n");
    FOR_EACH (item, items)
        markup_put(page->out, "<li>", *item, "</li>\n");
    g_string_append(page->out, "</ul>\n");
}

static void put_term_list(GString *out, const char *class, Terms terms) {
    g_string_append_printf(out, "<dl class=\"%s\">\n", class);
    FOR_EACH (term, terms) {
        markup_put(out, "<div><dt>", term->name, "</dt>");
        put_linked(g_string_append(out, "<dd>"), term->text,
                   term->linked ? term->linked : &(Cell){0}, &(size_t){0});
        g_string_append(out, "</dd></div>\n");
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
    markup_put(page->out, "<details class=\"extra\">\n<summary>", title, "</summary>\n");
}

static void close_section(Page *page) {
    g_string_append(page->out, "</details>\n");
}

/* SVG, because the policy forbids a style attribute and printers drop backgrounds. */
static void put_bars(GString *out, const Cell *cell) {
    if (cell->shades) {
        g_string_append_printf(out,
                               "<svg class=\"shade\" aria-hidden=\"true\"><rect width=\"100%%\" "
                               "height=\"100%%\" fill-opacity=\"%ld%%\"/></svg>",
                               lround(cell->bars[0] * 100));
        return;
    }
    for (unsigned i = 0; i < cell->bar_count; i++) {
        bool latest = cell->is_head_to_head ? i == 0 : i + 1 == cell->bar_count;
        g_string_append_printf(out, "<svg class=\"bar%s\" aria-hidden=\"true\">",
                               latest && !cell->is_muted ? "" : " earlier");
        chart_write_bar(out, cell->bars[i], latest ? cell->range : NO_RANGE);
        g_string_append(out, "</svg>");
    }
}

static void put_content(GString *out, const Cell *cell) {
    size_t used = 0;
    g_string_append(out, cell->quiet       ? "<span class=\"quiet\">"
                         : cell->is_strong ? "<span class=\"strong\">"
                                           : "<span>");
    put_linked(out, cell->text, cell, &used);
    g_string_append(out, "</span>");
    if (cell->note) {
        g_string_append(out, cell->note_is_id ? " <small class=\"on-screen\">" : " <small>");
        put_linked(out, cell->note, cell, &used);
        g_string_append(out, "</small>");
    }
    put_bars(out, cell);
    if (cell->detail)
        markup_put(out, " <small class=\"detail\">", cell->detail, "</small>");
}

static void put_findings(Page *page, Cells sentences) {
    g_string_append(page->out, "<ul class=\"findings\">\n");
    FOR_EACH (sentence, sentences) {
        put_linked(g_string_append(page->out, "<li>"), sentence->text, sentence, &(size_t){0});
        g_string_append(page->out, "</li>\n");
    }
    g_string_append(page->out, "</ul>\n");
}

static void put_box(Page *page, const char *classes) {
    g_string_append_printf(page->out, classes ? "<div class=\"%s\">\n" : "%s</div>\n",
                           classes ? classes : "");
}

static void put_headline(Page *page, const char *text) {
    markup_put(page->out, "<h2 class=\"headline\">", text, "</h2>\n");
}

static void put_tiles(Page *page, Tiles tiles) {
    g_string_append(page->out, "<dl class=\"tiles\">\n");
    FOR_EACH (tile, tiles) {
        markup_put(page->out, "<div><dt>", tile->name, "</dt><dd>");
        put_content(page->out, &tile->figure);
        g_string_append(page->out, "</dd></div>\n");
    }
    g_string_append(page->out, "</dl>\n");
}

static void put_quote(Page *page, const Cell *quote) {
    markup_put(page->out,
               quote->detail ? "<blockquote class=\"quote wrong\">"
                             : "<blockquote class=\"quote\">",
               quote->text, "");
    if (quote->detail)
        markup_put(page->out, " <strong>", quote->detail, "</strong>");
    put_linked(g_string_append(page->out, " <small>"), quote->note, quote, &(size_t){0});
    g_string_append(page->out, "</small></blockquote>\n");
}

static void put_steps(Page *page, Cells steps) {
    g_string_append(page->out, "<ol class=\"steps\">\n");
    FOR_EACH (step, steps) {
        markup_put(page->out, "<li><strong>", step->text, "</strong> ");
        put_linked(page->out, step->note, step, &(size_t){0});
        g_string_append(page->out, "</li>\n");
    }
    g_string_append(page->out, "</ol>\n");
}

static const char *column_class(const Table *table, size_t column) {
    const Column *own = &table->columns.items[column];
    return own->is_off_paper            ? " class=\"number on-screen\""
           : own->kind == COLUMN_NUMBER ? " class=\"number\""
           : own->kind == COLUMN_PROSE  ? " class=\"prose\""
                                        : "";
}

static void put_titles(GString *out, const Table *table) {
    g_string_append(out, "<thead><tr>");
    for (size_t column = table_first_column(table); column < table->columns.count; column++) {
        g_string_append_printf(out, "<th scope=\"col\"%s>", column_class(table, column));
        markup_put(out, "", table->columns.items[column].title, "</th>");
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
    g_string_append(out, table->off_paper[row] ? "<tr class=\"on-screen\">" : "<tr>");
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
    markup_put(out, "<div class=\"table\" tabindex=\"0\" role=\"group\" aria-label=\"",
               page->heading ? page->heading : TR("Table"), "\">\n<table>\n");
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
    .subheading = put_subheading,
    .chart = chart_write_html,
    .findings = put_findings,
    .finish = put_contents,
    .paragraph = put_paragraph,
    .aside = put_aside,
    .linked_aside = put_linked_aside,
    .notice = put_notice,
    .list = put_list,
    .terms = put_terms,
    .figures = put_figures,
    .open_section = open_section,
    .close_section = close_section,
    .table = put_table,
    .line_chart = line_chart_write_html,
    .box = put_box,
    .headline = put_headline,
    .tiles = put_tiles,
    .quote = put_quote,
    .steps = put_steps,
};
