#include "sources/paste/paste_sources.h"

#include "base/bare_address.h"
#include "base/text.h"
#include "sources/common/markers.h"
#include "sources/paste/paste_text.h"

typedef struct {
    const char *number;
    FoundSource source;
    bool stays; /* a link definition, which the text may refer to */
} NumberedSource;

typedef struct {
    GHashTable *sources; /* by number */
    const char *first_number;
    Builder *builder;
    Check *check;
} NumberedSources;

/* Perplexity lists the user's own files among its sources. */
static bool is_upload(const char *link) {
    const char *host = strstr(link, "://");
    return host && g_str_has_prefix(host, "://ppl-ai-");
}

/* A list gives an address as it is, with any dash or bracket in its path, and Perplexity leaves
 * even the spaces in a document's name. */
static size_t link_length(const char *link, bool is_whole_entry) {
    size_t length = bare_address_length(link, SIZE_MAX);
    bool has_path = memchr(link + strlen("https://"), '/',
                           MAX(length, strlen("https://")) - strlen("https://"));
    if (!length ||
        (is_whole_entry && has_path && paste_matches(link + length, "\\A[^ \\t]*\\w\\)?\\z")))
        length = strcspn(link, " \t");
    const char *ending = strrchr(link, '.');
    bool is_document = ending > link + length && !strstr(link, " - ") &&
                       paste_matches(ending, "\\A\\.(?i:pdf|docx?|xlsx?|pptx?|html?|aspx?)\\z");
    return is_document ? strlen(link) : length;
}

static const char *read_title(char *text, Arena *arena) {
    text += strspn(text, " \t-:>");
    size_t length = strlen(text);
    while (length && strchr(" \t-:<(", text[length - 1]))
        length--;
    bool quoted = length >= 2 && strchr("\"'", *text) && text[length - 1] == *text;
    char *title = arena_strndup(arena, text + quoted, length - (quoted ? 2 : 0));
    char *end = title;
    for (const char *at = title; *at; at++)
        if (*at != '\\' || !g_ascii_ispunct(at[1]))
            *end++ = *at;
    *end = '\0';
    return title;
}

/* `rest` follows the number: a link with or without a title, on either side of it. */
static FoundSource read_source(char *rest, Arena *arena) {
    char *link = strstr(rest, "http");
    while (link && strncmp(link, "http://", 7) != 0 && strncmp(link, "https://", 8) != 0)
        link = strstr(link + 1, "http");
    if (!link)
        return (FoundSource){0};
    size_t length = link_length(link, link == rest + strspn(rest, ":( "));
    if (link > rest && link[-1] == '(' && link[length - 1] == ')' && link[length] != ')')
        length--;
    FoundSource source = {arena_strndup(arena, link, length)};
    char *after = link + length + (link[length] == ')');
    *link = '\0';
    source.title = read_title(*after ? after : rest, arena);
    return source;
}

/* Reads "[1] link", "[1](link)", "[1]: link" and "[^1]: link or file". */
static bool read_entry(const char *line, NumberedSource *entry, Arena *arena) {
    size_t length = marker_length(line);
    if (!length || line[length] == '[')
        return false;
    bool is_footnote = line[1] == '^';
    bool defines = line[length] == ':';
    char *rest = g_strstrip(arena_strndup(arena, line + length, strcspn(line + length, "\n")));
    if (line[length] == '(' && (!g_str_has_suffix(rest, ")") || strstr(rest, "](")))
        return false;
    bool is_file = paste_matches(rest, is_footnote ? "\\.\\w{2,5}\\z" : "\\A[^ ]+\\.\\w{2,5}\\z");
    *entry =
        (NumberedSource){arena_strndup(arena, line + 1 + is_footnote, length - 2 - is_footnote),
                         read_source(rest, arena), defines && !is_footnote};
    if (!entry->source.link)
        return is_file && !entry->stays;
    if (is_upload(entry->source.link))
        *entry = (NumberedSource){entry->number};
    return true;
}

static bool is_other_turn(const char *number, const char *first) {
    size_t turn = strcspn(first, "_");
    return first[turn] && strncmp(number, first, turn + 1) != 0;
}

static bool add_entry(NumberedSources *listing, const NumberedSource *entry) {
    const FoundSource *known = g_hash_table_lookup(listing->sources, entry->number);
    if (!listing->first_number)
        listing->first_number = entry->number;
    if ((known && known->link && !text_equal(known->link, entry->source.link)) ||
        is_other_turn(entry->number, listing->first_number))
        return paste_refuse_turns(listing->check, "more than one numbered list of sources");
    FoundSource *source = ARENA_NEW(listing->check->arena, FoundSource, 1);
    *source = entry->source;
    g_hash_table_insert(listing->sources, (char *)entry->number, source);
    if (source->link && !builder_add_source(listing->builder, *source)) {
        source->link = NULL;
        builder_note_lost_citation(listing->builder);
    }
    return true;
}

static void drop_list_heading(GString *body) {
    size_t end = body->len;
    while (end && g_ascii_isspace(body->str[end - 1]))
        end--;
    const char *line_break = memrchr(body->str, '\n', end);
    if (line_break && paste_matches(line_break + 1, "\\A[#* ]*+(?i:citations|sources|references|"
                                                    "références)[*: ]*+$"))
        g_string_truncate(body, (size_t)(line_break + 1 - body->str));
}

static const FoundSource *look_up(const char *number, void *sources) {
    return g_hash_table_lookup(sources, number);
}

bool paste_write_numbered(Prose *prose, const char *text, Check *check) {
    g_autoptr(GHashTable) sources = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) body = g_string_new("");
    NumberedSources listing = {sources, .builder = prose->builder, .check = check};
    Fence fence = {0};
    for (const char *line = text; *line; line = prose_next_line(line)) {
        NumberedSource entry;
        bool listed = !fence_holds(&fence, line) && read_entry(line, &entry, check->arena);
        if (listed && !listing.first_number)
            drop_list_heading(body);
        if (listed && !add_entry(&listing, &entry))
            return false;
        if (!listed || entry.stays)
            g_string_append_len(body, line, prose_next_line(line) - line);
    }
    markers_write_numbered(prose, body->str, look_up, sources);
    return true;
}
