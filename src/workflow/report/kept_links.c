#include "workflow/report/kept_links.h"

#include "base/os/spool.h"

#include <string.h>

/* Positions are mostly read in order, so one read serves many. */
enum { WINDOW_BYTES = 15 * 1024 };

/* A record is a byte that says whether it has a text, and then each link with its NUL. */
struct KeptLinks {
    Spool *spool;
    GArray *ends; /* of each record, as int64_t */
    GString *record;
    Problems *failures; /* nobody is told of them, since the journal has all that the spool has */
};

KeptLinks *kept_links_new(void) {
    KeptLinks links = {spool_new(), g_array_new(FALSE, FALSE, sizeof(int64_t)), g_string_new(""),
                       problems_new()};
    return g_memdup2(&links, sizeof links);
}

void kept_links_free(KeptLinks *links) {
    if (!links)
        return;
    spool_free(links->spool);
    g_array_unref(links->ends);
    g_string_free(links->record, TRUE);
    problems_free(links->failures);
    g_free(links);
}

void kept_links_add(KeptLinks *links, const Observation *observation) {
    GString *record = g_string_truncate(links->record, 0);
    g_string_append_c(record, observation->raw_response != NULL);
    FOR_EACH (url, observation->source_urls)
        if (*url)
            g_string_append_len(record, *url, (gssize)strlen(*url) + 1);
    spool_add(links->spool, record->str, record->len, links->failures);
    int64_t end = spool_length(links->spool);
    g_array_append_val(links->ends, end);
}

static bool move_window(const KeptLinks *links, int64_t start, int64_t end, LinksWindow *window,
                        Arena *arena) {
    size_t wanted = (size_t)MAX(end - start, WINDOW_BYTES);
    char *bytes = arena_alloc(arena, wanted);
    ssize_t got = spool_read_at(links->spool, bytes, wanted, start);
    *window = (LinksWindow){bytes, start, start + got};
    return window->end >= end;
}

bool kept_links_read(const KeptLinks *links, size_t position, LinksWindow *window,
                     Observation *observation, Arena *arena) {
    if (problems_count(links->failures))
        return false;
    int64_t start = position ? g_array_index(links->ends, int64_t, position - 1) : 0;
    int64_t end = g_array_index(links->ends, int64_t, position);
    bool is_in_view = start >= window->start && end <= window->end;
    if (!is_in_view && !move_window(links, start, end, window, arena))
        return false;
    const char *record = window->bytes + (start - window->start);
    observation->raw_response = *record ? "" : NULL;
    for (const char *url = record + 1; url < record + (end - start); url += strlen(url) + 1)
        *LIST_ADD(arena, observation->source_urls) = url;
    return true;
}
