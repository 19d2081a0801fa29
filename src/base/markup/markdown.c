#include "base/markup/markdown_steps.h"
#include "base/text.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <pthread.h>

typedef struct {
    Markdown markdown;
    Arena *arena;
    GString *text;
    MarkdownBlock inherited;   /* what the next block inherits */
    LIST_OF(unsigned) numbers; /* the next item's, for each open list */
    LIST_OF(size_t) open_runs;
    bool item_waits; /* an item has begun, and has no block yet */
    bool hidden;     /* inside HTML that is not displayed */
} MarkdownBuilder;

static void open_block(MarkdownBuilder *builder, MarkdownBlockKind kind) {
    MarkdownBlock *block = LIST_ADD(builder->arena, builder->markdown.blocks);
    *block = (MarkdownBlock){
        kind, {builder->text->len}, builder->inherited.depth, builder->inherited.quotes};
    if (kind == MARKDOWN_ITEM) {
        block->numbered = builder->inherited.numbered;
        block->number = builder->inherited.number;
    } else if (kind == MARKDOWN_HEADING) {
        block->level = builder->inherited.level;
    } else if (kind == MARKDOWN_CELL) {
        block->row = builder->inherited.row;
        block->column = builder->inherited.column++;
    }
}

static void close_block(MarkdownBuilder *builder) {
    Markdown *markdown = &builder->markdown;
    markdown->blocks.items[markdown->blocks.count - 1].span.end = builder->text->len;
    g_string_append_c(builder->text, '\n');
    builder->hidden = false;
}

static void add_text(MarkdownBuilder *builder, const char *text, size_t length) {
    if (!builder->hidden)
        g_string_append_len(builder->text, text, (gssize)length);
}

static void add_block(MarkdownBuilder *builder, MarkdownBlockKind kind, const char *text,
                      size_t length) {
    open_block(builder, kind);
    add_text(builder, text, length);
    close_block(builder);
}

static bool tag_is(const char *tag, const char *name) {
    size_t length = strlen(name);
    return g_ascii_strncasecmp(tag + 1, name, length) == 0 && !g_ascii_isalnum(tag[length + 1]);
}

static void take_tag(MarkdownBuilder *builder, const char *tag, size_t length) {
    if (memmem(tag, length, "display:none", 12) || tag_is(tag, "script") || tag_is(tag, "style"))
        builder->hidden = true;
    else if (tag[1] == '/')
        builder->hidden = false;
    if (tag_is(tag, "br") || tag_is(tag, "/p") || tag_is(tag, "/li") || tag_is(tag, "/td"))
        add_text(builder, "\n", 1);
}

static void add_html(MarkdownBuilder *builder, const char *html) {
    while (*html) {
        size_t length = strcspn(html, "<");
        add_text(builder, html, length);
        html += length;
        length = strcspn(html, ">");
        if (length)
            take_tag(builder, html, length);
        html += length + (html[length] != '\0');
    }
}

static void pass_run(MarkdownBuilder *builder, MarkdownRunKind kind, const char *url,
                     bool entering) {
    Markdown *markdown = &builder->markdown;
    if (entering) {
        *LIST_ADD(builder->arena, builder->open_runs) = markdown->runs.count;
        bool has_url = url && *url && !builder->hidden;
        *LIST_ADD(builder->arena, markdown->runs) = (MarkdownRun){
            kind, {builder->text->len}, has_url ? arena_strdup(builder->arena, url) : NULL};
    } else {
        size_t run = builder->open_runs.items[--builder->open_runs.count];
        markdown->runs.items[run].span.end = builder->text->len;
    }
}

static void pass_inline(MarkdownBuilder *builder, cmark_node *node, bool entering) {
    cmark_node_type type = cmark_node_get_type(node);
    const char *literal = cmark_node_get_literal(node);
    if (type == CMARK_NODE_TEXT) {
        add_text(builder, literal, strlen(literal));
    } else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
        add_text(builder, "\n", 1);
    } else if (type == CMARK_NODE_HTML_INLINE) {
        add_html(builder, literal);
    } else if (type == CMARK_NODE_CODE) {
        pass_run(builder, MARKDOWN_CODE, NULL, true);
        add_text(builder, literal, strlen(literal));
        pass_run(builder, MARKDOWN_CODE, NULL, false);
    } else {
        MarkdownRunKind kind = type == CMARK_NODE_EMPH     ? MARKDOWN_EMPHASIS
                               : type == CMARK_NODE_STRONG ? MARKDOWN_STRONG
                               : type == CMARK_NODE_LINK   ? MARKDOWN_LINK
                               : type == CMARK_NODE_IMAGE  ? MARKDOWN_IMAGE
                                                           : MARKDOWN_STRUCK;
        pass_run(builder, kind, cmark_node_get_url(node), entering);
    }
}

/* The table extension's node types are known only by name. */
static void pass_table_part(MarkdownBuilder *builder, cmark_node *node, bool entering) {
    const char *type = cmark_node_get_type_string(node);
    if (text_equal(type, "table")) {
        builder->inherited.row = 0;
    } else if (!text_equal(type, "table_cell")) {
        builder->inherited.row += !entering;
        builder->inherited.column = 0;
    } else if (entering) {
        open_block(builder, MARKDOWN_CELL);
    } else {
        close_block(builder);
    }
}

static void pass_list(MarkdownBuilder *builder, cmark_node *node, bool entering) {
    if (entering)
        *LIST_ADD(builder->arena, builder->numbers) = (unsigned)cmark_node_get_list_start(node);
    else
        builder->numbers.count--;
    builder->inherited.depth = (unsigned)builder->numbers.count;
}

static void open_item(MarkdownBuilder *builder, cmark_node *node) {
    MarkdownBlock *inherited = &builder->inherited;
    inherited->numbered = cmark_node_get_list_type(cmark_node_parent(node)) == CMARK_ORDERED_LIST;
    inherited->number = inherited->numbered ? builder->numbers.items[inherited->depth - 1]++ : 0;
    builder->item_waits = cmark_node_get_type(cmark_node_first_child(node)) == CMARK_NODE_PARAGRAPH;
    if (!builder->item_waits)
        add_block(builder, MARKDOWN_ITEM, "", 0);
}

static void pass_prose(MarkdownBuilder *builder, cmark_node *node, bool entering) {
    if (!entering) {
        close_block(builder);
        return;
    }
    builder->inherited.level = (unsigned)cmark_node_get_heading_level(node);
    open_block(builder, builder->inherited.level ? MARKDOWN_HEADING
                        : builder->item_waits    ? MARKDOWN_ITEM
                                                 : MARKDOWN_PARAGRAPH);
    builder->item_waits = false;
}

static void pass_block(MarkdownBuilder *builder, cmark_node *node, bool entering) {
    const char *literal = cmark_node_get_literal(node);
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_DOCUMENT:
        break;
    case CMARK_NODE_BLOCK_QUOTE:
        builder->inherited.quotes = builder->inherited.quotes + (entering ? 1 : -1);
        break;
    case CMARK_NODE_LIST:
        pass_list(builder, node, entering);
        break;
    case CMARK_NODE_ITEM:
        if (entering)
            open_item(builder, node);
        break;
    case CMARK_NODE_PARAGRAPH:
    case CMARK_NODE_HEADING:
        pass_prose(builder, node, entering);
        break;
    case CMARK_NODE_CODE_BLOCK:
        add_block(builder, MARKDOWN_PREFORMATTED, literal, MAX(strlen(literal), 1) - 1);
        break;
    case CMARK_NODE_HTML_BLOCK:
        open_block(builder, MARKDOWN_PARAGRAPH);
        add_html(builder, literal);
        close_block(builder);
        break;
    case CMARK_NODE_THEMATIC_BREAK:
        add_block(builder, MARKDOWN_RULE, "", 0);
        break;
    default:
        pass_table_part(builder, node, entering);
    }
}

/* While cmark parses with the strikethrough extension, it changes tables that all parsers share. */
static cmark_node *parse_guarded(cmark_parser *parser, const GString *source, bool strikes) {
    static pthread_rwlock_t tables = PTHREAD_RWLOCK_INITIALIZER;
    if (strikes)
        pthread_rwlock_wrlock(&tables);
    else
        pthread_rwlock_rdlock(&tables);
    cmark_parser_feed(parser, source->str, source->len);
    cmark_node *root = cmark_parser_finish(parser);
    pthread_rwlock_unlock(&tables);
    return root;
}

static void read_markdown(MarkdownBuilder *builder, const GString *source) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, cmark_gfm_core_extensions_ensure_registered);
    /* One tilde means "about" far more often than it strikes words out. */
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE);
    if (memchr(source->str, '|', source->len))
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    bool strikes = strstr(source->str, "~~") != NULL;
    if (strikes)
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("strikethrough"));
    cmark_node *root = parse_guarded(parser, source, strikes);
    cmark_iter *walk = cmark_iter_new(root);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(walk);
        if ((cmark_node_get_type(node) & CMARK_NODE_TYPE_MASK) == CMARK_NODE_TYPE_INLINE)
            pass_inline(builder, node, event == CMARK_EVENT_ENTER);
        else
            pass_block(builder, node, event == CMARK_EVENT_ENTER);
    }
    cmark_iter_free(walk);
    cmark_node_free(root);
    cmark_parser_free(parser);
}

static void read_plain(MarkdownBuilder *builder, const char *text) {
    builder->markdown.is_plain = true;
    while (*(text += strspn(text, "\r\n"))) {
        size_t length = strcspn(text, "\r\n");
        add_block(builder, MARKDOWN_PARAGRAPH, text, length);
        text += length;
    }
}

Markdown markdown_parse(const char *source, Arena *arena) {
    g_autoptr(GString) mended = markdown_mend(source);
    g_autoptr(GString) text = g_string_sized_new(mended->len);
    MarkdownBuilder builder = {.arena = arena, .text = text};
    if (markdown_is_affordable(mended->str, mended->len))
        read_markdown(&builder, mended);
    else
        read_plain(&builder, mended->str);
    builder.markdown.text = arena_strndup(arena, text->str, text->len);
    builder.markdown.length = text->len;
    markdown_find_chips(&builder.markdown, arena);
    return builder.markdown;
}
