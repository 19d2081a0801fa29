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

static void assess(Backlog *backlog, const Study *study, const CaptureEntry *entry) {
    bool *owed = &g_array_index(backlog->owed, bool, entry->position);
    size_t *count =
        outcome_status(entry->outcome) == STATUS_VALID ? &backlog->pending : &backlog->unsettled;
    *count -= *owed;
    *owed = review_is_owed(study, entry);
    *count += *owed;
}

static void take_attempts(Backlog *backlog, const Study *study) {
    g_array_set_size(backlog->observed, (guint)captures_count(study->captures));
    for (size_t i = backlog->capture_of->len; i < attempts_count(study->attempts); i++) {
        const CaptureEntry *entry = review_find_capture(study, attempts_get(study->attempts, i));
        g_array_append_vals(backlog->capture_of, &(uint32_t){entry ? entry->position : NO_CAPTURE},
                            1);
        backlog->uncaptured += !entry;
        if (entry)
            g_array_index(backlog->observed, bool, entry->position) = true;
        if (entry && entry->position < backlog->owed->len)
            assess(backlog, study, entry);
    }
}

static void take_captures(Backlog *backlog, const Study *study) {
    size_t first = backlog->owed->len;
    g_array_set_size(backlog->owed, (guint)captures_count(study->captures));
    for (size_t i = first; i < backlog->owed->len; i++) {
        const CaptureEntry *entry = captures_get(study->captures, i);
        backlog->answered += outcome_status(entry->outcome) == STATUS_VALID;
        assess(backlog, study, entry);
    }
}

const Backlog *backlog_of(const Study *study) {
    Backlog *backlog = study->backlog;
    /* Journals that are copied in can bring a capture after its observations. */
    bool may_pair = backlog->uncaptured && backlog->owed->len < captures_count(study->captures);
    if (may_pair || !readings_equal(backlog->readings, study->readings))
        *backlog =
            (Backlog){g_array_set_size(backlog->owed, 0), g_array_set_size(backlog->observed, 0),
                      g_array_set_size(backlog->capture_of, 0), .readings = study->readings};
    take_attempts(backlog, study);
    take_captures(backlog, study);
    return backlog;
}
