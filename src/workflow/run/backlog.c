#include "workflow/run/backlog.h"

#include "workflow/review/review.h"

#include <string.h>

Backlog *backlog_new(void) {
    Backlog *backlog = g_new(Backlog, 1);
    *backlog =
        (Backlog){g_array_new(FALSE, TRUE, sizeof(bool)), g_array_new(FALSE, TRUE, sizeof(bool)),
                  g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    return backlog;
}

void backlog_free(Backlog *backlog) {
    g_array_unref(backlog->owed);
    g_array_unref(backlog->observed);
    g_array_unref(backlog->capture_of);
    g_free(backlog);
}

static void assess(Backlog *backlog, const OpenRun *open_run, const CaptureEntry *entry) {
    bool *owed = &g_array_index(backlog->owed, bool, entry->position);
    size_t *count =
        outcome_status(entry->outcome) == STATUS_VALID ? &backlog->pending : &backlog->unsettled;
    *count -= *owed;
    *owed = review_is_owed(open_run, entry);
    *count += *owed;
}

static void take_attempts(Backlog *backlog, const OpenRun *open_run) {
    g_array_set_size(backlog->observed, (guint)captures_count(open_run->captures));
    for (size_t i = backlog->capture_of->len; i < observation_set_count(open_run->attempts); i++) {
        const CaptureEntry *entry =
            review_find_capture(open_run, observation_set_get(open_run->attempts, i));
        g_array_append_vals(backlog->capture_of, &(uint32_t){entry ? entry->position : NO_CAPTURE},
                            1);
        backlog->uncaptured += !entry;
        if (entry)
            g_array_index(backlog->observed, bool, entry->position) = true;
        if (entry && entry->position < backlog->owed->len)
            assess(backlog, open_run, entry);
    }
}

static void take_captures(Backlog *backlog, const OpenRun *open_run) {
    size_t first = backlog->owed->len;
    g_array_set_size(backlog->owed, (guint)captures_count(open_run->captures));
    for (size_t i = first; i < backlog->owed->len; i++) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        backlog->answered += outcome_status(entry->outcome) == STATUS_VALID;
        assess(backlog, open_run, entry);
    }
}

const Backlog *backlog_of(const OpenRun *open_run) {
    Backlog *backlog = open_run->backlog;
    /* Journals that are copied in can bring a capture after its observations. */
    bool may_pair = backlog->uncaptured && backlog->owed->len < captures_count(open_run->captures);
    if (may_pair || !generations_equal(backlog->generations, open_run->generations))
        *backlog = (Backlog){
            g_array_set_size(backlog->owed, 0), g_array_set_size(backlog->observed, 0),
            g_array_set_size(backlog->capture_of, 0), .generations = open_run->generations};
    take_attempts(backlog, open_run);
    take_captures(backlog, open_run);
    return backlog;
}
