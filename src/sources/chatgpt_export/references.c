#include "sources/chatgpt_export/references.h"

#include "base/text.h"
#include "sources/common/markers.h"
#include "sources/common/same_question.h"

/* Each search for a misplaced reference may read the whole answer. */
enum { SEARCHES_MAX = 200 };

typedef struct {
    const char *type;
    double start; /* in code points, or -1 */
    double end;
    const char *matched;
    const char *displayed; /* Markdown that stands for it, when it is not a citation */
    LIST_OF(const json_t *) pages;
} Reference;

typedef LIST_OF(Reference) ReferenceList;

static double number_at(const json_t *value, const char *path) {
    return json_is_number(json_at(value, path)) ? json_number_value(json_at(value, path)) : -1;
}

static void collect_pages(Reference *reference, const json_t *value, Arena *arena) {
    static const char *const LISTS[] = {"items", "supporting_websites", "sources"};
    if (link_resolve(json_text_at(value, "url"), NULL, arena).url)
        *LIST_ADD(arena, reference->pages) = value;
    size_t position;
    const json_t *item;
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
        json_array_foreach (json_at(value, LISTS[i]), position, item)
            collect_pages(reference, item, arena);
    if (!reference->pages.count)
        json_array_foreach (json_at(value, "fallback_items"), position, item)
            collect_pages(reference, item, arena);
}

static Reference read_reference(const json_t *value, Arena *arena) {
    static const char *const NAMED[] = {"alt_text", "entity", "product_entity", "products", NULL};
    static const char *const LINKED[] = {"sources_footnote", "nav_list", "video", "url", NULL};
    const char *type = json_text_at(value, "type");
    Reference reference = {type ? type : "", number_at(value, "start_idx"),
                           number_at(value, "end_idx"), json_text_at(value, "matched_text")};
    if (g_strv_contains(NAMED, reference.type))
        reference.displayed = json_text_at(value, "alt");
    else if (strstr(reference.type, "webpage") || g_strv_contains(LINKED, reference.type))
        collect_pages(&reference, value, arena);
    return reference;
}

static Reference read_legacy_citation(const json_t *value, Arena *arena) {
    Reference reference = {"citation", number_at(value, "start_ix"), number_at(value, "end_ix")};
    if (!text_equal(json_text_at(value, "metadata.type"), "file"))
        collect_pages(&reference, json_at(value, "metadata"), arena);
    return reference;
}

static int compare_starts(const void *a, const void *b) {
    double difference = ((const Reference *)a)->start - ((const Reference *)b)->start;
    return ORDER(difference, 0);
}

static ReferenceList read_references(const json_t *message, Arena *arena) {
    const json_t *list = json_at(message, "metadata.content_references");
    bool legacy = json_array_size(list) == 0;
    ReferenceList references = {0};
    size_t position;
    const json_t *value;
    json_array_foreach (legacy ? json_at(message, "metadata.citations") : list, position, value) {
        Reference reference = (legacy ? read_legacy_citation : read_reference)(value, arena);
        if (reference.pages.count || reference.displayed)
            *LIST_ADD(arena, references) = reference;
    }
    if (references.count)
        qsort(references.items, references.count, sizeof(Reference), compare_starts);
    return references;
}

typedef struct {
    const char *text;
    Offsets offsets;
    size_t written;
    size_t searches;
} Cursor;

static bool is_at(const Reference *reference, const char *text, ByteRange range) {
    if (!reference->matched)
        return strncmp(text + range.start, "【", strlen("【")) == 0 ||
               strncmp(text + range.start, "\uE200", strlen("\uE200")) == 0;
    if (range.end - range.start > 3 * strlen(reference->matched))
        return false;
    g_autofree char *found = g_strndup(text + range.start, range.end - range.start);
    g_autofree char *found_key = same_question_key(found);
    g_autofree char *key = same_question_key(reference->matched);
    return text_equal(found_key, key);
}

/* Offsets that point elsewhere than at the marker would cut words out of the answer. */
static bool locate(const Reference *reference, Cursor *cursor, ByteRange *range) {
    if (text_equal(reference->type, "sources_footnote"))
        return false;
    if (offsets_to_bytes(cursor->offsets, reference->start, reference->end, range) &&
        range->start >= cursor->written && is_at(reference, cursor->text, *range))
        return true;
    if (text_is_blank(reference->matched) || ++cursor->searches > SEARCHES_MAX)
        return false;
    const char *found = strstr(cursor->text + cursor->written, reference->matched);
    if (!found)
        return false;
    range->start = (size_t)(found - cursor->text);
    range->end = range->start + strlen(reference->matched);
    return true;
}

static FoundSource source_of(const json_t *page, bool cited) {
    return (FoundSource){json_text_at(page, "url"), json_text_at(page, "title"),
                         json_text_at(page, "snippet"), .cited = cited};
}

static void write_reference(Prose *prose, const Reference *reference, Cursor *cursor) {
    ByteRange range;
    if (!locate(reference, cursor, &range)) {
        FOR_EACH (page, reference->pages)
            builder_add_source(prose->builder, source_of(*page, true));
        return;
    }
    /* A link's marker holds the words that it displays. */
    bool keeps_marker = text_equal(reference->type, "url");
    markers_write_private(prose, cursor->text + cursor->written,
                          (keeps_marker ? range.end : range.start) - cursor->written);
    cursor->written = range.end;
    if (reference->displayed)
        g_string_append(prose->text, reference->displayed);
    FOR_EACH (page, reference->pages)
        prose_cite(prose, json_text_at(*page, "attribution"), source_of(*page, true));
}

void chatgpt_write_answer(Prose *prose, const char *text, const json_t *message) {
    g_autoptr(Arena) scratch = arena_new();
    ReferenceList references = read_references(message, scratch);
    Cursor cursor = {text, offsets_index(text, scratch)};
    FOR_EACH (reference, references)
        write_reference(prose, reference, &cursor);
    markers_write_private(prose, text + cursor.written, strlen(text + cursor.written));
}

void chatgpt_read_retrieved(const json_t *message, Builder *builder) {
    size_t i, j;
    const json_t *group, *page;
    json_array_foreach (json_at(message, "metadata.search_result_groups"), i, group)
        json_array_foreach (json_at(group, "entries"), j, page)
            builder_add_source(builder, source_of(page, false));
    json_array_foreach (json_at(message, "metadata._cite_metadata.metadata_list"), i, page)
        if (text_equal(json_text_at(page, "type"), "webpage"))
            builder_add_source(builder, source_of(page, false));
}

void chatgpt_put_references(JsonWriter *writer, const json_t *message) {
    g_autoptr(Arena) scratch = arena_new();
    ReferenceList references = read_references(message, scratch);
    json_open_list(writer, "references");
    FOR_EACH (reference, references) {
        json_open_object(writer, NULL);
        json_put_text(writer, "type", reference->type);
        json_put_number(writer, "start_idx", reference->start);
        json_put_number(writer, "end_idx", reference->end);
        json_put_text(writer, "alt", reference->displayed);
        json_open_list(writer, "pages");
        FOR_EACH (page, reference->pages) {
            json_open_object(writer, NULL);
            json_put_text(writer, "url", json_text_at(*page, "url"));
            json_put_text(writer, "title", json_text_at(*page, "title"));
            json_close_object(writer);
        }
        json_close_list(writer);
        json_close_object(writer);
    }
    json_close_list(writer);
}
