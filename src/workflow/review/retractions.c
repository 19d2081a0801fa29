#include "workflow/review/retractions.h"

#include "base/text.h"
#include "store/amendments.h"

struct Retractions {
    GHashTable *counts; /* by the observation's id */
};

static guint count_of(const Retractions *retractions, const char *id) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(retractions->counts, id));
}

Retractions *retractions_load(const Run *run, const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    Amendments amendments = {0};
    if (!amendments_load(run->dir, &amendments, arena, job))
        return NULL;
    Retractions *retractions = g_new(Retractions, 1);
    retractions->counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (amendment, amendments)
        if (amendment->journal == AMENDED_OBSERVATIONS && !amendment->new_record)
            g_hash_table_insert(retractions->counts, g_strdup(amendment->record_id),
                                GUINT_TO_POINTER(count_of(retractions, amendment->record_id) + 1));
    return retractions;
}

void retractions_free(Retractions *retractions) {
    g_hash_table_unref(retractions->counts);
    g_free(retractions);
}

const char *retractions_mark(const Retractions *retractions, const char *id, Arena *arena) {
    guint count = count_of(retractions, id);
    return count ? arena_printf(arena, "%s~%u", id, count) : id;
}

/* How many retractions the row knew of. A subject's own id may end like a mark. */
static guint64 take_mark(Review *review, const Roster *roster, Arena *arena) {
    const char *mark = strrchr(review->subject_id, '~');
    guint64 count = 0;
    if (mark && !roster_find(roster, review->subject_id) &&
        g_ascii_string_to_unsigned(mark + 1, 10, 1, G_MAXUINT, &count, NULL))
        review->subject_id =
            arena_strndup(arena, review->subject_id, (size_t)(mark - review->subject_id));
    return count;
}

bool retractions_drop_stale(const OpenRun *open_run, ReviewBatch *batch, Arena *arena) {
    g_autoptr(Retractions) retractions = retractions_load(open_run->run, open_run->job);
    if (!retractions)
        return false;
    size_t kept = 0;
    FOR_EACH (review, batch->reviews) {
        guint64 known = take_mark(review, open_run->roster, arena);
        const char *id = review_observation_id(review->capture_id, review->subject_id, arena);
        if (known >= count_of(retractions, id))
            batch->reviews.items[kept++] = *review;
        else
            problems_add(open_run->job->problems, RULE_LIKELY_SLIP,
                         (Place){batch->file, review->line},
                         "The review %s was retracted after this sheet was written, so its row is "
                         "left out.\n"
                         "To review that answer again, write a new sheet.",
                         QUOTE(id));
    }
    batch->reviews.count = kept;
    return true;
}
