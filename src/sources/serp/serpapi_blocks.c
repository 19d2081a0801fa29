/* SerpApi's text blocks as Markdown. They do not say whether a list was numbered, so every list has
 * bullets. */
#include "base/json/tree.h"
#include "base/text.h"
#include "sources/common/own_search.h"
#include "sources/common/service.h"
#include "sources/serp/serpapi.h"
#include "sources/serp/vendor_text.h"

enum { NESTING_MAX = 12, LINKS_A_SNIPPET_MAX = 64 };

/* The members that are read, that repeat what is read, or that are not the answer's words. */
// clang-format off
static const char *const KNOWN_IN_BLOCK[] = {
    "type", "title", "subtitle", "snippet", "snippet_links", "snippet_highlighted_words",
    "snippet_latex", "list", "text_blocks", "table", "detailed", "formatted", "comparison",
    "product_labels", "code", "language", "shopping_result", "shopping_results", "products",
    "local_results", "video", "top_stories", "thumbnail", NULL};
static const char *const KNOWN_IN_ANSWER[] = {
    "search_metadata", "search_parameters", "search_information", "text_blocks", "references",
    "shopping_results", "products", "local_results", "reconstructed_markdown", "quick_results",
    "related_questions", "inline_images", "inline_videos", "header_images", "thumbnail",
    "page_token", "subsequent_request_token", "error", NULL};
// clang-format on

typedef struct {
    Prose prose;
    Arena *arena;
    GHashTable *references; /* by their index */
    bool too_deep;
} BlockWriter;

static void write_blocks(BlockWriter *writer, const json_t *blocks, int lists, int depth);

static FoundSource source_of(const json_t *reference) {
    return (FoundSource){json_text_at(reference, "link"), json_text_at(reference, "title"),
                         json_text_at(reference, "snippet"),
                         vendor_shown_host(json_text_at(reference, "source"))};
}

static void cite_references(BlockWriter *writer, const json_t *block, size_t from) {
    FoundSources sources = {0};
    size_t i;
    const json_t *index;
    json_array_foreach (json_at(block, "reference_indexes"), i, index) {
        double number = json_is_number(index) ? json_number_value(index) : -1;
        const json_t *reference = g_hash_table_lookup(writer->references, &number);
        if (reference)
            *LIST_ADD(writer->arena, sources) = source_of(reference);
        else
            builder_note_lost_citation(writer->prose.builder);
    }
    vendor_cite(&writer->prose, from, sources);
}

static void write_text(BlockWriter *writer, const char *text) {
    prose_append_literal(writer->prose.text, vendor_visible(text, writer->arena));
}

static void write_link(BlockWriter *writer, const char *label, const char *link) {
    Destination to = link_resolve(link, NULL, writer->arena);
    bool leads_out = to.url && !link_is_own_search(writer->prose.builder, link);
    if (leads_out)
        vendor_add_source(writer->prose.builder, (FoundSource){link});
    if (!*label)
        builder_add_limitation(writer->prose.builder,
                               "Some links lost their words, so a name may be missing.");
    else if (leads_out)
        prose_append_link(writer->prose.text, label, to.url);
    else
        prose_append_literal(writer->prose.text, label);
}

/* A link's words that the vendor left out of the snippet follow it. */
static void write_snippet(BlockWriter *writer, const json_t *block) {
    const char *snippet = vendor_visible(json_text_at(block, "snippet"), writer->arena);
    const char *rest = snippet;
    LIST_OF(const json_t *) strays = {0};
    size_t i;
    const json_t *link;
    json_array_foreach (json_at(block, "snippet_links"), i, link) {
        const char *label = vendor_visible(json_text_at(link, "text"), writer->arena);
        bool sought = *label && i < LINKS_A_SNIPPET_MAX;
        const char *at = sought ? strstr(rest, label) : NULL;
        if (at) {
            write_text(writer, arena_strndup(writer->arena, rest, (size_t)(at - rest)));
            write_link(writer, label, json_text_at(link, "link"));
            rest = at + strlen(label);
        } else {
            *LIST_ADD(writer->arena, strays) = link;
        }
    }
    write_text(writer, rest);
    FOR_EACH (stray, strays) {
        const char *label = vendor_visible(json_text_at(*stray, "text"), writer->arena);
        if (*label)
            g_string_append(writer->prose.text, " · ");
        write_link(writer, label, json_text_at(*stray, "link"));
    }
}

static void write_title(BlockWriter *writer, const char *title) {
    GString *out = writer->prose.text;
    char *words = g_strstrip(arena_strdup(writer->arena, vendor_visible(title, writer->arena)));
    if (!*words)
        return;
    g_string_append(out, "**");
    prose_append_literal(out, words);
    g_string_append(out, "** ");
}

static void write_line(BlockWriter *writer, const json_t *block) {
    GString *out = writer->prose.text;
    const char *title = json_text_at(block, "title");
    const char *product = json_text_at(block, "shopping_result.title");
    const char *snippet = json_text_at(block, "snippet");
    size_t from = out->len;
    write_title(writer, title);
    if (product && !(title && strstr(title, product)) && !(snippet && strstr(snippet, product)))
        write_title(writer, product);
    if (json_text_at(block, "subtitle"))
        write_text(writer, arena_printf(writer->arena, "%s ", json_text_at(block, "subtitle")));
    write_snippet(writer, block);
    vendor_guard_line(out, from);
    while (out->len > from && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
}

/* `first` is a cell before the others, or NULL. */
static void write_row(BlockWriter *writer, const char *first, const json_t *cells, size_t width) {
    GString *out = writer->prose.text;
    g_string_append_c(out, '|');
    for (size_t i = 0; i < width; i++) {
        g_string_append_c(out, ' ');
        write_text(writer,
                   first && !i ? first : json_string_value(json_array_get(cells, i - !!first)));
        g_string_append(out, " |");
    }
    g_string_append_c(out, '\n');
}

static void write_header(BlockWriter *writer, const char *first, const json_t *cells,
                         size_t width) {
    vendor_start_block(writer->prose.text);
    write_row(writer, first, cells, width);
    for (size_t i = 0; i < width; i++)
        g_string_append(writer->prose.text, "|---");
    g_string_append(writer->prose.text, "|\n");
}

/* Markdown drops the cells past the header's, so the header is as wide as the widest row. */
static void write_table(BlockWriter *writer, const json_t *rows) {
    size_t width = 0;
    size_t i;
    const json_t *row;
    json_array_foreach (rows, i, row)
        width = MAX(width, json_array_size(row));
    json_array_foreach (width ? rows : NULL, i, row)
        if (i)
            write_row(writer, NULL, row, MAX(json_array_size(row), 1));
        else
            write_header(writer, NULL, row, width);
}

static void write_comparison(BlockWriter *writer, const json_t *block) {
    const json_t *products = json_at(block, "product_labels");
    size_t i;
    const json_t *row;
    json_array_foreach (json_at(block, "comparison"), i, row) {
        const char *feature = json_text_at(row, "feature");
        const json_t *values = json_at(row, "values");
        if (!i)
            write_header(writer, "", products,
                         MAX(json_array_size(products), json_array_size(values)) + 1);
        write_row(writer, feature ? feature : "", values, json_array_size(values) + 1);
    }
}

static void write_code(BlockWriter *writer, const char *code) {
    if (text_is_blank(code))
        return;
    size_t longest = 0;
    for (const char *at = code; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = MAX(longest, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(MAX(longest + 1, strlen("```")), '`');
    vendor_start_block(writer->prose.text);
    g_string_append_printf(writer->prose.text, "%s\n%s\n%s\n", fence, code, fence);
}

/* The cards come apart from the blocks, with no word of where they stood. */
static void write_cards(BlockWriter *writer, const json_t *holder) {
    static const char *const LISTS[] = {"shopping_results", "products", "local_results"};
    size_t written = 0;
    size_t i;
    const json_t *card;
    for (size_t list = 0; list < G_N_ELEMENTS(LISTS); list++) {
        const json_t *cards = json_at(holder, LISTS[list]);
        if (json_object_size(cards))
            builder_add_limitation(writer->prose.builder, LIMITATION_UNREAD_PART);
        json_array_foreach (cards, i, card)
            if (!text_is_blank(json_text_at(card, "title")))
                vendor_write_card(&writer->prose,
                                  (Card){json_text_at(card, "title"),
                                         json_text_at(card, "link"),
                                         {json_text_at(card, "price"), json_text_at(card, "source"),
                                          json_text_at(card, "address")}},
                                  !written++);
    }
}

/* A video or a news story in a block is a source, whose title is not the answer's words. */
static void cite_media(BlockWriter *writer, const json_t *block) {
    if (json_text_at(block, "video.link"))
        vendor_add_source(writer->prose.builder, source_of(json_at(block, "video")));
    size_t i;
    const json_t *story;
    json_array_foreach (json_at(block, "top_stories"), i, story)
        vendor_add_source(writer->prose.builder, source_of(story));
}

static void write_item(BlockWriter *writer, const json_t *item, int lists, int depth);

/* What lies in a block or an item, after its own line. `from` is where that line's words start. */
static void write_parts(BlockWriter *writer, const json_t *block, size_t from, int lists,
                        int depth) {
    if (depth > NESTING_MAX) {
        writer->too_deep = true;
        return;
    }
    write_table(writer, json_at(block, "table"));
    write_comparison(writer, block);
    size_t i;
    const json_t *item;
    json_array_foreach (json_at(block, "list"), i, item)
        write_item(writer, item, lists, depth + 1);
    write_blocks(writer, json_at(block, "text_blocks"), lists, depth + 1);
    cite_references(writer, block, from);
    write_code(writer, json_text_at(block, "code"));
    write_cards(writer, block);
    cite_media(writer, block);
    vendor_note_unread(writer->prose.builder, block, KNOWN_IN_BLOCK);
}

static void write_item(BlockWriter *writer, const json_t *item, int lists, int depth) {
    GString *out = writer->prose.text;
    bool starts_line = !out->len || out->str[out->len - 1] == '\n';
    g_string_append_printf(out, "%s%*s- ", starts_line ? "" : "\n", 2 * lists, "");
    size_t from = out->len;
    write_line(writer, item);
    if (out->len == from)
        g_string_truncate(out, from - (size_t)(2 * lists) - strlen("- "));
    write_parts(writer, item, MIN(from, out->len), lists + (out->len > from), depth);
}

static void write_blocks(BlockWriter *writer, const json_t *blocks, int lists, int depth) {
    GString *out = writer->prose.text;
    size_t i;
    const json_t *block;
    json_array_foreach (blocks, i, block) {
        bool heads = text_equal(json_text_at(block, "type"), "heading") &&
                     !text_is_blank(json_text_at(block, "snippet"));
        vendor_start_block(out);
        size_t line = out->len;
        g_string_append_printf(out, "%*s%s", 2 * lists, "", heads ? "### " : "");
        size_t from = out->len;
        write_line(writer, block);
        if (out->len == from)
            g_string_truncate(out, from = line);
        write_parts(writer, block, from, lists, depth);
        if (out->len == line && !json_at(block, "video") && !json_at(block, "top_stories"))
            builder_add_limitation(writer->prose.builder,
                                   "Some parts of the answer came with no text.");
    }
}

bool serpapi_read_blocks(Builder *builder, const json_t *answer) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GHashTable) by_index = g_hash_table_new(g_double_hash, g_double_equal);
    BlockWriter writer = {{builder, text}, arena, by_index};
    const json_t *references = json_at(answer, "references");
    double *indexes = ARENA_NEW(arena, double, json_array_size(references));
    size_t i;
    json_t *reference;
    json_array_foreach (references, i, reference) {
        int64_t index = vendor_count_at(reference, "index");
        indexes[i] = index < 0 ? (double)i : (double)index;
        g_hash_table_insert(by_index, &indexes[i], reference);
    }
    write_blocks(&writer, json_at(answer, "text_blocks"), 0, 0);
    write_cards(&writer, answer);
    if (!vendor_finish_answer(&writer.prose))
        return false;
    vendor_note_unread(builder, answer, KNOWN_IN_ANSWER);
    /* Those that no block points at are still shown beside the answer. */
    json_array_foreach (references, i, reference)
        vendor_add_source(builder, source_of(reference));
    if (writer.too_deep)
        vendor_fail(builder, OUTCOME_TRUNCATED, "The answer is nested too deeply to read whole",
                    ADVICE_SETTLED);
    vendor_finish_sources(builder);
    return true;
}
