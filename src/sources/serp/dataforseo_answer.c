/* DataForSEO's answers as Markdown: citations become chips, and pictures and advertising go. */
#include "base/json/tree.h"
#include "base/text.h"
#include "sources/common/own_search.h"
#include "sources/common/service.h"
#include "sources/serp/dataforseo.h"
#include "sources/serp/vendor_text.h"

enum { LABEL_NESTING_MAX = 2, SEARCHES_OF_TEXT_MAX = 500 };

typedef struct {
    Prose prose;
    Arena *arena;
    GHashTable *listed; /* the references and sources at every level, by their url */
    FoundSources shown; /* those, and the links in the text */
    size_t searches_of_text;
} AnswerWriter;

/* [label](url) */
typedef struct {
    const char *label;
    const char *url;
    const char *end;
} Link;

FoundSource dataforseo_link(const json_t *item) {
    const char *domain = json_text_at(item, "domain");
    const char *passage = json_text_at(item, "text");
    /* Behind one of Google's redirects, `domain` may be Google's own. */
    return (FoundSource){json_text_at(item, "url"), json_text_at(item, "title"),
                         passage ? passage : json_text_at(item, "snippet"),
                         domain && !host_is_google(domain)
                             ? domain
                             : vendor_shown_host(json_text_at(item, "breadcrumb"))};
}

typedef enum { PART_UNKNOWN, PART_PROSE, PART_CARDS, PART_MEDIA, PART_ADVERTISING } PartKind;

static PartKind kind_of(const json_t *item) {
    static const struct {
        const char *ending; /* of the type */
        PartKind kind;
    } KINDS[] = {
        {"_paid", PART_ADVERTISING},
        {"_ad", PART_ADVERTISING},
        {"_shopping", PART_CARDS},
        {"_products", PART_CARDS},
        {"_local_businesses", PART_CARDS},
        {"_images", PART_MEDIA},
        {"_video_element", PART_MEDIA},
        {"_navigation_list", PART_MEDIA},
        {"_text", PART_PROSE},
        {"_table", PART_PROSE},
        {"_table_element", PART_PROSE},
        {"_overview_element", PART_PROSE},
        {"_expanded_element", PART_PROSE},
    };
    const char *type = json_text_at(item, "type");
    for (size_t i = 0; type && i < G_N_ELEMENTS(KINDS); i++)
        if (g_str_has_suffix(type, KINDS[i].ending))
            return KINDS[i].kind;
    return PART_UNKNOWN;
}

static const json_t *parts_of(const json_t *item) {
    const json_t *components = json_at(item, "components");
    return json_is_array(components) ? components : json_at(item, "items");
}

static void gather_sources(AnswerWriter *writer, const json_t *item) {
    static const char *const LISTS[] = {"references", "sources", "links"};
    size_t i;
    json_t *it;
    for (size_t list = 0; list < G_N_ELEMENTS(LISTS); list++)
        json_array_foreach (json_at(item, LISTS[list]), i, it) {
            FoundSource found = dataforseo_link(it);
            *LIST_ADD(writer->arena, writer->shown) = found;
            if (found.link && !g_hash_table_contains(writer->listed, found.link))
                g_hash_table_insert(writer->listed, (char *)found.link, it);
        }
    if (item_is(item, "ai_overview_video_element") && json_text_at(item, "url"))
        *LIST_ADD(writer->arena, writer->shown) = dataforseo_link(item);
    json_array_foreach (parts_of(item), i, it)
        if (kind_of(it) != PART_ADVERTISING)
            gather_sources(writer, it);
}

/* The bracket that closes the one at `at`, on the same line, or NULL. */
static const char *find_close(const char *at, char close) {
    char open = *at;
    for (int depth = 0; *at && *at != '\n' && depth <= LABEL_NESTING_MAX; at++) {
        if (*at == '\\' && at[1] && at[1] != '\n')
            at++;
        else if ((depth += (*at == open) - (*at == close)) == 0)
            return at;
    }
    return NULL;
}

/* A link's address, without its escapes and any title after it. */
static const char *read_address(const char *at, const char *end, Arena *arena) {
    GString *url = g_string_new("");
    for (; at < end && strncmp(at, " \"", 2) != 0; at++) {
        at += *at == '\\' && at + 1 < end && g_ascii_ispunct(at[1]);
        g_string_append_c(url, *at);
        at += strncmp(at, "&amp;", strlen("&amp;")) == 0 ? strlen("amp;") : 0;
    }
    return arena_take(arena, g_string_free(url, false));
}

static bool scan_link(const char *at, Link *link, Arena *arena) {
    const char *label_end = *at == '[' ? find_close(at, ']') : NULL;
    const char *url_end = label_end && label_end[1] == '(' ? find_close(label_end + 1, ')') : NULL;
    if (!url_end)
        return false;
    *link = (Link){arena_strndup(arena, at + 1, (size_t)(label_end - at - 1)),
                   read_address(label_end + strlen("]("), url_end, arena), url_end + 1};
    return true;
}

static bool follows_sentence(const Prose *prose) {
    size_t end = prose->text->len;
    while (end > prose->chip_end && prose->text->str[end - 1] == ' ')
        end--;
    return end && (end == prose->chip_end || strchr(".!?(", prose->text->str[end - 1]));
}

/* A chat lists a chip with its publisher, and a link that the model wrote with its Markdown. A
 * publisher's name inside a sentence is prose, and not a chip. */
static bool is_chip(const AnswerWriter *writer, const Link *link, const json_t *source) {
    if (*link->label == '[' && g_ascii_isdigit(link->label[1]))
        return true;
    const char *publisher = json_text_at(source, "source_name");
    const char *domain = json_text_at(source, "domain");
    bool names_host = domain && strchr(link->label, '.') && host_is_within(domain, link->label);
    return publisher && ((names_host && !json_text_at(source, "markdown")) ||
                         ((names_host || text_equal(link->label, publisher)) &&
                          follows_sentence(&writer->prose)));
}

/* The vendor often writes a link's words twice, as in "Acme[Acme](…)" or "**Acme**[Acme](…)", and
 * would run them together. `markdown` is what the link is written as. */
static void append_link_once(Prose *prose, const char *label, const char *markdown) {
    GString *out = prose->text;
    size_t end = out->len;
    while (end && out->len - end < strlen("***") && out->str[end - 1] == '*')
        end--;
    size_t length = strlen(label);
    bool is_doubled = length && prose->chip_end + length <= end &&
                      strncmp(out->str + end - length, label, length) == 0;
    size_t at = is_doubled ? end - length : out->len;
    g_string_erase(out, (gssize)at, is_doubled ? (gssize)length : 0);
    g_string_insert(out, (gssize)at, markdown);
    /* After a "!" the link would be taken for a picture. */
    char before = at ? out->str[at - 1] : ' ';
    if (before == '!' || (g_ascii_isalnum(before) && g_ascii_isalnum(*label)))
        g_string_insert_c(out, (gssize)at, ' ');
}

/* Writes the link or picture at `at`, and gives its end. NULL where there is none. */
static const char *write_link(AnswerWriter *writer, const char *at) {
    GString *out = writer->prose.text;
    Link link;
    if (!scan_link(at + (*at == '!'), &link, writer->arena))
        return NULL;
    if (*at == '!' || g_str_has_prefix(link.label, "!["))
        return link.end + strspn(link.end, " ");
    const json_t *source = g_hash_table_lookup(writer->listed, link.url);
    FoundSource found = source ? dataforseo_link(source) : (FoundSource){link.url};
    bool chip = is_chip(writer, &link, source);
    if (chip || strstr(link.url, "://"))
        *LIST_ADD(writer->arena, writer->shown) = found;
    bool is_own_search = link_is_own_search(writer->prose.builder, link.url);
    if (!chip) {
        append_link_once(&writer->prose, link.label,
                         is_own_search ? link.label
                                       : arena_strndup(writer->arena, at, (size_t)(link.end - at)));
        return link.end;
    }
    bool bracketed = out->len && out->str[out->len - 1] == '(' && *link.end == ')';
    g_string_truncate(out, out->len - bracketed);
    if (!is_own_search)
        prose_cite(&writer->prose, NULL, found);
    return link.end + bracketed;
}

static void write_markdown(AnswerWriter *writer, const char *markdown) {
    Fence fence = {0};
    for (const char *at = vendor_visible(markdown, writer->arena); *at;) {
        const char *line_end = prose_next_line(at);
        bool is_code = fence_holds(&fence, at);
        while (at < line_end) {
            const char *end = is_code ? NULL : write_link(writer, at);
            if (!end) {
                end = is_code ? line_end : at + prose_plain_length(at);
                g_string_append_len(writer->prose.text, at, end - at);
            }
            at = end;
        }
    }
}

static void write_lines(AnswerWriter *writer, const char *opening, const char *text) {
    GString *out = writer->prose.text;
    g_auto(GStrv) lines = g_strsplit(vendor_visible(text, writer->arena), "\n", -1);
    for (char **line = lines; *line; line++) {
        if (text_is_blank(*line))
            continue;
        vendor_start_block(out);
        size_t from = g_string_append(out, opening)->len;
        prose_append_literal(out, *line);
        vendor_guard_line(out, from);
    }
}

static void write_parts(AnswerWriter *writer, const json_t *whole);

static void write_item(AnswerWriter *writer, const json_t *item) {
    static const char *const KNOWN[] = {"type",       "position", "title", "text",   "markdown",
                                        "references", "sources",  "links", "images", "items",
                                        "components", "xpath",    NULL};
    GString *out = writer->prose.text;
    const char *markdown = json_text_at(item, "markdown");
    const char *title = json_text_at(item, "title");
    if (!markdown || !title || !strstr(markdown, title))
        write_lines(writer, "### ", title);
    vendor_start_block(out);
    size_t from = out->len;
    size_t claims = writer->prose.builder->capture->claims.count;
    write_markdown(writer, markdown);
    bool has_markdown = !text_is_blank(out->str + from);
    if (!has_markdown)
        write_lines(writer, "", json_text_at(item, "text"));
    FoundSources sources = {0};
    size_t i;
    const json_t *reference;
    json_array_foreach (json_at(item, "references"), i, reference)
        *LIST_ADD(writer->arena, sources) = dataforseo_link(reference);
    if (claims == writer->prose.builder->capture->claims.count)
        vendor_cite(&writer->prose, from, sources);
    if (has_markdown)
        return;
    write_parts(writer, item);
    vendor_note_unread(writer->prose.builder, item, KNOWN);
}

/* Past the limit, words are written twice rather than looked for. */
static bool has_words(AnswerWriter *writer, const char *text, const char *words) {
    return words && writer->searches_of_text++ < SEARCHES_OF_TEXT_MAX && strstr(text, words);
}

/* The answer's Markdown names some of the cards, and not others. */
static void write_cards(AnswerWriter *writer, const json_t *list) {
    size_t written = 0;
    size_t i;
    const json_t *card;
    if (!json_array_size(parts_of(list)))
        write_item(writer, list);
    json_array_foreach (parts_of(list), i, card) {
        const char *title = json_text_at(card, "title");
        const char *url = json_text_at(card, "url");
        const char *seller = json_text_at(card, json_at(card, "seller") ? "seller" : "merchants");
        if (!text_is_blank(title) && !has_words(writer, writer->prose.text->str, title))
            vendor_write_card(&writer->prose,
                              (Card){title,
                                     url,
                                     {json_text_at(card, "price.displayed_price"), seller,
                                      json_text_at(card, "address")}},
                              !written++);
        else if (url)
            *LIST_ADD(writer->arena, writer->shown) = dataforseo_link(card);
    }
}

/* The titles of pictures, videos and source cards are not the answer's words. */
static void write_parts(AnswerWriter *writer, const json_t *whole) {
    size_t i;
    const json_t *item;
    json_array_foreach (parts_of(whole), i, item)
        if (kind_of(item) == PART_CARDS)
            write_cards(writer, item);
        else if (kind_of(item) == PART_PROSE || kind_of(item) == PART_UNKNOWN)
            write_item(writer, item);
}

/* The whole answer's Markdown holds its prose, and may lack any other part. */
static void write_missing_parts(AnswerWriter *writer, const json_t *answer) {
    const char *markdown = json_text_at(answer, "markdown");
    size_t i;
    const json_t *item;
    json_array_foreach (parts_of(answer), i, item) {
        const char *own = json_text_at(item, json_text_at(item, "markdown") ? "markdown" : "text");
        if (kind_of(item) == PART_CARDS && json_array_size(parts_of(item)))
            write_cards(writer, item);
        else if ((kind_of(item) == PART_UNKNOWN || kind_of(item) == PART_CARDS) &&
                 !has_words(writer, markdown, own))
            write_item(writer, item);
    }
}

static bool has_advertising(const json_t *answer) {
    size_t i;
    const json_t *item;
    json_array_foreach (parts_of(answer), i, item)
        if (kind_of(item) == PART_ADVERTISING)
            return true;
    return false;
}

bool dataforseo_read_answer(Builder *builder, const json_t *answer) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    AnswerWriter writer = {{builder, text}, arena, listed};
    gather_sources(&writer, answer);
    /* The whole answer's Markdown may hold an advertisement's words; its parts keep them apart. */
    if (has_advertising(answer))
        builder_add_limitation(builder, "The page showed advertising, which is left out.");
    else
        write_markdown(&writer, json_text_at(answer, "markdown"));
    if (text_is_blank(text->str))
        write_parts(&writer, answer);
    else
        write_missing_parts(&writer, answer);
    if (!vendor_finish_answer(&writer.prose))
        return false;
    FOR_EACH (source, writer.shown)
        vendor_add_source(builder, *source);
    vendor_finish_sources(builder);
    return true;
}
