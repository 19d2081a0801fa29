#include "measure/periods.h"

#include "base/message.h"
#include "base/text.h"
#include "model/samples.h"

bool periods_end_late(Period earlier, Period later) {
    return earlier.first && later.first && earlier.first->observed_at < later.first->observed_at &&
           earlier.last->observed_at >= later.first->observed_at;
}

static const char *overlap_remedy(const Period periods[PERIODS]) {
    if (periods[AFTER].last->observed_at < periods[BEFORE].first->observed_at)
        return "Swap the two: the earlier period comes first.";
    if (periods_end_late(periods[BEFORE], periods[AFTER]))
        return "To compare without the earlier period's late answers, use " NAME_FIELD(
            "leaveOutLate") ".";
    return "Split the records at one moment, so that the periods do not meet.";
}

static void check_order(const ObservationSet *const attempts[PERIODS],
                        const Period periods[PERIODS], Check *check) {
    const ObservationEntry *last = periods[BEFORE].last;
    const ObservationEntry *first = periods[AFTER].first;
    if (last->observed_at < first->observed_at)
        return;
    check->place = observation_set_place(attempts[AFTER], first);
    check_report(check, RULE_PERIOD_OVERLAP, "/observedAt",
                 "The later period starts at %s, but the earlier one runs until %s (%s).\n%s",
                 TIME_TEXT(first->observed_at), TIME_TEXT(last->observed_at),
                 check_name_place(check, observation_set_place(attempts[BEFORE], last)),
                 overlap_remedy(periods));
}

typedef struct {
    const ObservationSet *const *attempts;
    Rereader earlier;
    /* By the hash of an id that the later period may have too: a list of the earlier one's valid
     * attempts with that hash, the first of each id. */
    GHashTable *suspects[ID_KINDS];
    bool is_unread; /* a record could not be read again */
} Independence;

static void free_list(void *list) {
    g_slist_free(list);
}

static GHashTable *find_suspects(const ObservationSet *const attempts[PERIODS], IdKind kind) {
    GHashTable *suspects = g_hash_table_new_full(NULL, NULL, NULL, free_list);
    const Samples *before = observation_set_samples(attempts[BEFORE]),
                  *after = observation_set_samples(attempts[AFTER]);
    size_t count = observation_set_count(attempts[BEFORE]);
    g_autofree bool *is_listed =
        g_new0(bool, count); /* by session; a sample has one valid attempt */
    for (size_t i = 0; i < count; i++) {
        const ObservationEntry *earlier = observation_set_get(attempts[BEFORE], i);
        uint32_t hash = samples_hash(before, earlier, kind);
        if (earlier->status != STATUS_VALID || !samples_has_hash(after, hash, kind) ||
            is_listed[earlier->session])
            continue;
        is_listed[earlier->session] = kind == SESSION_ID;
        GSList *others = g_hash_table_lookup(suspects, GUINT_TO_POINTER(hash));
        GSList *list = g_slist_append(others, (void *)earlier);
        if (!others)
            g_hash_table_insert(suspects, GUINT_TO_POINTER(hash), list);
    }
    return suspects;
}

static bool had_id(Independence *independence, const ObservationEntry *earlier, IdKind kind,
                   const char *id) {
    const char *held =
        samples_id(observation_set_samples(independence->attempts[BEFORE]), earlier, kind);
    if (held)
        return text_equal(held, id);
    g_autoptr(Arena) scratch = arena_new();
    const Observation *record =
        independence->earlier.read(independence->earlier.context, earlier, scratch);
    independence->is_unread |= !record;
    return record && text_equal(kind == SESSION_ID ? record->session_id : record->sample_id, id);
}

static const char *name_earlier(const Independence *independence, const ObservationEntry *earlier,
                                const Check *check) {
    return check_name_place(check, observation_set_place(independence->attempts[BEFORE], earlier));
}

static bool check_id_unused(Independence *independence, const ObservationEntry *valid, IdKind kind,
                            Check *check) {
    const Samples *after = observation_set_samples(independence->attempts[AFTER]);
    GSList *suspect = g_hash_table_lookup(independence->suspects[kind],
                                          GUINT_TO_POINTER(samples_hash(after, valid, kind)));
    while (suspect && !had_id(independence, suspect->data, kind, samples_id(after, valid, kind)))
        suspect = suspect->next;
    if (!suspect)
        return true;
    check->place = observation_set_place(independence->attempts[AFTER], valid);
    return check_report(check, RULE_SESSION_REUSED, kind == SESSION_ID ? "/sessionId" : "/sampleId",
                        "The %s %s also has a valid answer in the earlier period, on %s.\n"
                        "Collect each period in new sessions, with new sample ids.",
                        kind == SESSION_ID ? "session" : "sample",
                        QUOTE(samples_id(after, valid, kind)),
                        name_earlier(independence, suspect->data, check));
}

static void check_independent(Independence *independence, const ObservationEntry *attempt,
                              Check *check) {
    const ObservationEntry *duplicate =
        observation_set_find(independence->attempts[BEFORE], attempt->id);
    if (duplicate) {
        check->place = observation_set_place(independence->attempts[AFTER], attempt);
        check_report(check, RULE_DUPLICATE_ID, "/id",
                     "The id %s is also in the earlier period, on %s.\n"
                     "Keep each record in one period, and give new attempts new ids.",
                     QUOTE(attempt->id), name_earlier(independence, duplicate, check));
    }
    if (attempt->status == STATUS_VALID &&
        check_id_unused(independence, attempt, SESSION_ID, check))
        check_id_unused(independence, attempt, SAMPLE_ID, check);
}

bool periods_check(const ObservationSet *const attempts[PERIODS], const Period periods[PERIODS],
                   const char *const files[PERIODS], Rereader earlier, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    Check check = {problems, .arena = arena};
    for (Side side = BEFORE; side < PERIODS; side++) {
        check.place = IN_FILE(files[side]);
        if (!periods[side].first)
            check_report(&check, RULE_PERIOD_EMPTY, NULL,
                         "The %s period has no valid answer among its %s.\n"
                         "Collect and review answers for it first: a failure is not a zero.",
                         SIDE_NAMES[side],
                         COUNTED(observation_set_count(attempts[side]), "record"));
    }
    if (!check.errors)
        check_order(attempts, periods, &check);
    g_autoptr(GHashTable) sessions = find_suspects(attempts, SESSION_ID);
    g_autoptr(GHashTable) samples = find_suspects(attempts, SAMPLE_ID);
    Independence independence = {attempts, earlier, {sessions, samples}};
    for (size_t i = 0; i < observation_set_count(attempts[AFTER]); i++) {
        check_independent(&independence, observation_set_get(attempts[AFTER], i), &check);
        if (independence.is_unread || problems_errors_dropped(problems))
            return false;
    }
    return !check.errors;
}
