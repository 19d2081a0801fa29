#include "workflow/site/action_pages.h"

#include "base/interner.h"
#include "base/text.h"
#include "store/cache_file.h"
#include "workflow/site/readings.h"

/* Raise it when what is stored, or the way that a page is read, changes within a version. */
#define CACHE_FORMAT "geoloop-changes/1 " GEOLOOP_VERSION

/* The two states, `is_compared`, and of the diff `is_cut`, its two counts and its changes. */
#define CHANGES_TYPE "a(aayaay)"
#define ENTRY_TYPE "(iibbtt" CHANGES_TYPE ")"

static const char *text_of(ExaminedPage *copy, Arena *scratch) {
    if (!copy->fetch)
        return NULL;
    PageReading reading = fetched_page_read(copy->fetch, &copy->state, scratch);
    return copy->state == PAGE_DEAD ? "" : copy->state <= PAGE_THIN ? reading.text : NULL;
}

static GVariant *encode_lines(TextList lines) {
    return g_variant_new_bytestring_array(lines.items, (gssize)lines.count);
}

static GVariant *compare(ActionPage *page) {
    g_autoptr(Arena) scratch = arena_new();
    const char *before = text_of(&page->copies[FETCH_STAGE_PLANNED], scratch);
    const char *after = text_of(&page->copies[FETCH_STAGE_LIVE], scratch);
    TextDiff diff = before && after ? text_diff(before, after, scratch) : (TextDiff){0};
    GVariantBuilder changes;
    g_variant_builder_init(&changes, G_VARIANT_TYPE(CHANGES_TYPE));
    FOR_EACH (change, diff.changes)
        g_variant_builder_add(&changes, "(@aay@aay)", encode_lines(change->removed),
                              encode_lines(change->added));
    return g_variant_new(ENTRY_TYPE, (int)page->copies[0].state, (int)page->copies[1].state,
                         before && after, (gboolean)diff.is_cut, (guint64)diff.removed,
                         (guint64)diff.added, &changes);
}

/* With a lost copy it is written under another key, so that a restored one is read. */
static CacheBody compare_all(CacheFile file, ActionPage *pages, size_t count, Arena *arena) {
    GVariantBuilder entries;
    g_variant_builder_init(&entries, G_VARIANT_TYPE("a" ENTRY_TYPE));
    for (ActionPage *page = pages; page < pages + count; page++) {
        g_variant_builder_add_value(&entries, compare(page));
        file.key +=
            page->copies[0].state == PAGE_COPY_LOST || page->copies[1].state == PAGE_COPY_LOST;
    }
    g_autoptr(GVariant) value = g_variant_ref_sink(g_variant_builder_end(&entries));
    return cache_file_write(file, value, arena);
}

static TextList decode_lines(const char **lines, Arena *arena) {
    TextList list = {0};
    for (; *lines; lines++)
        *LIST_ADD(arena, list) = *lines;
    return list;
}

/* The lines stay where they are. */
static void decode(GVariant *entries, size_t position, ActionPage *page, Arena *arena) {
    gint32 planned = 0, live = 0;
    gboolean is_compared = FALSE, is_cut = FALSE;
    guint64 removed = 0, added = 0;
    g_autoptr(GVariant) changes = NULL;
    g_variant_get_child(entries, position, "(iibbtt@" CHANGES_TYPE ")", &planned, &live,
                        &is_compared, &is_cut, &removed, &added, &changes);
    page->copies[FETCH_STAGE_PLANNED].state = (PageState)planned;
    page->copies[FETCH_STAGE_LIVE].state = (PageState)live;
    page->is_compared = is_compared;
    page->diff = (TextDiff){.removed = removed, .added = added, .is_cut = is_cut};
    for (size_t i = 0; i < g_variant_n_children(changes); i++) {
        g_autofree const char **went = NULL, **came = NULL;
        g_variant_get_child(changes, i, "(^a&ay^a&ay)", &went, &came);
        *LIST_ADD(arena, page->diff.changes) =
            (TextChange){decode_lines(went, arena), decode_lines(came, arena)};
    }
}

const ActionPage *action_pages_of(const char *run_dir, const Fetches *fetches,
                                  const Action *actions, size_t count, Arena *arena) {
    ActionPage *pages = ARENA_NEW(arena, ActionPage, count);
    CacheFile file = {run_dir, "summary-changes.cache",
                      hash_bytes(CACHE_FORMAT, strlen(CACHE_FORMAT), 0)};
    bool has_copy = false;
    for (size_t i = 0; i < count; i++)
        for (FetchStage stage = FETCH_STAGE_PLANNED; stage <= FETCH_STAGE_LIVE; stage++) {
            const FetchedPage *fetch =
                fetches_of_action(fetches, actions[i].id, actions[i].url, stage);
            uint64_t key = fetch ? fetched_page_key(fetch) : 0;
            pages[i].copies[stage].fetch = fetch;
            file.key = hash_bytes((const char *)&key, sizeof key, file.key);
            has_copy |= fetch != NULL;
        }
    if (!has_copy)
        return pages;
    CacheBody body = cache_file_read(file, arena);
    body = body.bytes ? body : compare_all(file, pages, count, arena);
    g_autoptr(GVariant) entries = g_variant_ref_sink(g_variant_new_from_data(
        G_VARIANT_TYPE("a" ENTRY_TYPE), body.bytes, body.length, FALSE, NULL, NULL));
    for (size_t i = 0; i < count; i++)
        decode(entries, i, &pages[i], arena);
    return pages;
}
