#include "workflow/run/backlog.h"

#include <string.h>

const ObservationEntry *review_find(const OpenRun *open_run, const char *capture_id,
                                    const char *subject_id) {
    g_autofree char *id = g_strconcat(capture_id, "/", subject_id, NULL);
    return observation_set_find(open_run->attempts, id);
}

const CaptureEntry *review_find_capture(const OpenRun *open_run, const ObservationEntry *attempt) {
    if (!captures_count(open_run->captures) ||
        !observation_set_subject_conditions_count(open_run->attempts))
        return NULL;
    const char *subject_id =
        observation_set_subject_conditions(open_run->attempts, attempt->subject_conditions)
            ->subject_id;
    ptrdiff_t slash = (ptrdiff_t)strlen(attempt->id) - (ptrdiff_t)strlen(subject_id) - 1;
    if (slash < 0 || attempt->id[slash] != '/' || !g_str_has_suffix(attempt->id, subject_id))
        return NULL;
    g_autofree char *id = g_strndup(attempt->id, (size_t)slash);
    return captures_find(open_run->captures, id);
}

bool review_awaits(const OpenRun *open_run, const CaptureEntry *entry, const Tracked *tracked) {
    return tracked_is_admitted(tracked, entry->prompt, open_run->panel) &&
           !review_find(open_run, entry->id, tracked->subject.id);
}

bool review_is_owed(const OpenRun *open_run, const CaptureEntry *entry) {
    FOR_EACH (tracked, open_run->roster->subjects)
        if (review_awaits(open_run, entry, tracked))
            return true;
    return false;
}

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
        if (entry && entry->sources_unknown)
            observation_set_note_sources_unknown(open_run->attempts, i);
        else
            observation_set_add_marks(open_run->attempts, i, MARK_SOURCES_KNOWN);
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

size_t review_count_pending(const OpenRun *open_run) {
    const Backlog *backlog = backlog_of(open_run);
    /* With no subject yet, every answer still has its review ahead of it. */
    return open_run->roster->subjects.count ? backlog->pending : backlog->answered;
}
