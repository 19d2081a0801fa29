#include "workflow/track/summary_cache.h"

#include "base/text.h"
#include "store/bag.h"

#include <inttypes.h>
#include <pthread.h>

/* Raise it when the way that a figure is chosen or counted changes within a version. */
#define CACHE_FORMAT "geoloop-client-summary/3 " GEOLOOP_VERSION

struct SummaryCache {
    ResultsCache *results;
    pthread_mutex_t mutex;
    GHashTable *texts; /* by the file's path */
};

SummaryCache *summary_cache_new(ResultsCache *results) {
    SummaryCache *cache = g_new(SummaryCache, 1);
    *cache = (SummaryCache){results, PTHREAD_MUTEX_INITIALIZER,
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return cache;
}

void summary_cache_free(SummaryCache *cache) {
    g_hash_table_unref(cache->texts);
    g_free(cache);
}

static const char *latest_dir(const History *history) {
    return history->cycles.items[client_summary_latest(history)].dir;
}

static const char *path_of(const History *history, Arena *arena) {
    return arena_printf(arena, "%s/summary-client.cache", latest_dir(history));
}

static const char *stamp_of(const History *history, Arena *arena) {
    return arena_printf(arena, CACHE_FORMAT " %" PRIx64, history_stamp(history, 0));
}

static const ClientSummary *decode(const char *text, const History *history, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    const ClientSummary *summary = text ? shape_read_file(&CLIENT_SUMMARY_SHAPE, text, strlen(text),
                                                          &(Check){ignored, NOWHERE, arena})
                                        : NULL;
    return summary && summary->latest == client_summary_latest(history) &&
                   summary->answered <= summary->latest
               ? summary
               : NULL;
}

static KnownSummary look_up(SummaryCache *cache, const History *history, const char *stamp,
                            Arena *arena) {
    const char *path = path_of(history, arena);
    pthread_mutex_lock(&cache->mutex);
    const char *text = arena_strdup(arena, g_hash_table_lookup(cache->texts, path));
    pthread_mutex_unlock(&cache->mutex);
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(GString) file = text ? NULL : fs_read_file(path, JSON_BYTES_MAX, ignored);
    const ClientSummary *summary =
        decode(file ? arena_strdup(arena, file->str) : text, history, arena);
    return (KnownSummary){summary, summary && text_equal(summary->stamp, stamp)};
}

KnownSummary summary_cache_peek(SummaryCache *cache, const History *history, Arena *arena) {
    return client_summary_latest(history) < 0
               ? (KnownSummary){NULL, true}
               : look_up(cache, history, stamp_of(history, arena), arena);
}

/* A fault may be the machine's, so it is not saved. */
static void keep(SummaryCache *cache, const History *history, const ClientSummary *summary,
                 Arena *arena) {
    const char *path = path_of(history, arena);
    g_autoptr(GString) text = g_string_new("");
    shape_write_line(text, &CLIENT_SUMMARY_SHAPE, summary);
    g_autoptr(Problems) ignored = problems_new();
    if (!summary->fault && !bag_holds_folder(latest_dir(history)))
        fs_publish_bytes(path, FS_REPLACE, text->str, text->len, ignored);
    pthread_mutex_lock(&cache->mutex);
    g_hash_table_replace(cache->texts, g_strdup(path), g_strdup(text->str));
    pthread_mutex_unlock(&cache->mutex);
}

const ClientSummary *summary_cache_get(SummaryCache *cache, const History *history, Arena *arena,
                                       const Job *job) {
    if (client_summary_latest(history) < 0)
        return NULL;
    const char *stamp = stamp_of(history, arena);
    KnownSummary known = look_up(cache, history, stamp, arena);
    if (known.is_current)
        return known.summary;
    ClientSummary *summary = client_summary_build(history, cache->results, arena, job);
    if (summary) {
        summary->stamp = stamp;
        keep(cache, history, summary, arena);
    }
    return summary;
}
