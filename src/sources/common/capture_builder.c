#include "sources/common/capture_builder.h"

#include "base/text.h"

Builder builder_start(Capture *capture, Arena *arena) {
    return (Builder){capture, arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new(NULL, NULL)};
}

void builder_clear(Builder *builder) {
    g_hash_table_unref(builder->positions);
    g_hash_table_unref(builder->support);
}

static CaptureSource *find_or_add(Builder *builder, Destination to, const char *title) {
    Capture *capture = builder->capture;
    char *page = to.url ? link_page(to.url) : g_strconcat(to.host, " ", title, NULL);
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(builder->positions, page));
    if (!number) {
        CaptureSource *source = LIST_ADD(builder->arena, capture->sources);
        number = capture->sources.count;
        source->id = arena_printf(builder->arena, "s%zu", number);
    }
    g_hash_table_insert(builder->positions, page, GSIZE_TO_POINTER(number));
    return &capture->sources.items[number - 1];
}

static void fill_gap(const char **field, const char *text, Arena *arena) {
    if (!*field && !text_is_blank(text))
        *field = arena_strdup(arena, text);
}

const CaptureSource *builder_add_source(Builder *builder, FoundSource found) {
    Destination to = link_resolve(found.link, found.shown, builder->arena);
    if (!to.url && !to.host)
        return NULL;
    CaptureSource *source = find_or_add(builder, to, found.title);
    if (!source->url || (found.cited && !source->cited))
        source->url = to.url;
    source->cited |= found.cited;
    fill_gap(&source->host, to.host, builder->arena);
    fill_gap(&source->title, found.title, builder->arena);
    fill_gap(&source->passage, found.passage, builder->arena);
    if (to.opaque)
        builder_add_limitation(builder, "Some links are redirects that hide their destination.");
    return source;
}

bool builder_add_claim(Builder *builder, const char *text, size_t length) {
    const char *claim = g_strstrip(arena_strndup(builder->arena, text, length));
    if (text_is_blank(claim))
        return false;
    LIST_ADD(builder->arena, builder->capture->claims)->text = claim;
    g_hash_table_remove_all(builder->support);
    return true;
}

void builder_support_claim(Builder *builder, const CaptureSource *source) {
    size_t count = builder->capture->claims.count;
    if (!count || !source || !g_hash_table_add(builder->support, (char *)source->id))
        return;
    CaptureClaim *claim = &builder->capture->claims.items[count - 1];
    *LIST_ADD(builder->arena, claim->source_ids) = source->id;
}

void builder_add_limitation(Builder *builder, const char *sentence) {
    if (!text_list_has(builder->capture->limitations, sentence))
        *LIST_ADD(builder->arena, builder->capture->limitations) =
            arena_strdup(builder->arena, sentence);
}

void builder_note_sources_unknown(Builder *builder, const char *why) {
    builder->capture->sources_known = MAYBE_NO;
    builder_add_limitation(builder, why);
}

void builder_note_lost_citation(Builder *builder) {
    builder_add_limitation(builder, LIMITATION_LOST_CITATION);
}
