#include "workflow/catalogue.h"

#include "workflow/review.h"

typedef struct {
    int rank;
    size_t line;
} QueuePlace;

struct Catalogue {
    Study *study;
    GHashTable *ranks; /* by capture id */
};

Catalogue *catalogue_new(Study *study) {
    Catalogue *catalogue = g_new(Catalogue, 1);
    *catalogue = (Catalogue){study, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return catalogue;
}

void catalogue_free(Catalogue *catalogue) {
    if (catalogue)
        g_hash_table_unref(catalogue->ranks);
    g_free(catalogue);
}

static bool is_queued(const Study *study, const CaptureEntry *entry) {
    return outcome_status(entry->outcome) == STATUS_VALID && review_is_owed(study, entry);
}

static int rank_of(const Pending *pending) {
    for (size_t i = 0; i < pending->suggestions.subjects.count; i++)
        if (pending->awaits[i] && !pending->suggestions.subjects.items[i].sure)
            return 0;
    return 1;
}

bool catalogue_catch_up(Catalogue *catalogue) {
    const Study *study = catalogue->study;
    g_autoptr(Labeller) labeller = labeller_new(study->roster);
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < captures_count(study->captures); i++) {
        const CaptureEntry *entry = captures_get(study->captures, i);
        Pending pending;
        if (g_hash_table_contains(catalogue->ranks, entry->id) || !is_queued(study, entry))
            continue;
        if (!review_prepare(study, entry, labeller, &pending, arena))
            return false;
        g_hash_table_insert(catalogue->ranks, g_strdup(entry->id),
                            GINT_TO_POINTER(rank_of(&pending)));
        arena_reset(arena);
    }
    return true;
}

size_t catalogue_count_pending(Catalogue *catalogue) {
    size_t count = 0;
    for (size_t i = 0; i < captures_count(catalogue->study->captures); i++)
        count += is_queued(catalogue->study, captures_get(catalogue->study->captures, i));
    return count;
}

static QueuePlace place_of(const Catalogue *catalogue, const CaptureEntry *entry) {
    return (QueuePlace){GPOINTER_TO_INT(g_hash_table_lookup(catalogue->ranks, entry->id)),
                        entry->line};
}

static bool comes_before(QueuePlace a, QueuePlace b) {
    return a.rank != b.rank ? a.rank < b.rank : a.line < b.line;
}

const CaptureEntry *catalogue_next_pending(Catalogue *catalogue, const char *after) {
    const Study *study = catalogue->study;
    const CaptureEntry *passed = after ? captures_find(study->captures, after) : NULL;
    const CaptureEntry *next = NULL;
    for (size_t i = 0; i < captures_count(study->captures); i++) {
        const CaptureEntry *entry = captures_get(study->captures, i);
        QueuePlace place = place_of(catalogue, entry);
        if (is_queued(study, entry) &&
            (!passed || comes_before(place_of(catalogue, passed), place)) &&
            (!next || comes_before(place, place_of(catalogue, next))))
            next = entry;
    }
    return next || !passed ? next : catalogue_next_pending(catalogue, NULL);
}
