#include "measure/periods.h"

#include "base/message.h"
#include "base/text.h"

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

/* The first valid attempt of the earlier period in each session and sample that has one in both, by
 * the later period's number for it. */
typedef struct {
    GHashTable *sessions, *samples;
} Reused;

static void keep_first(GHashTable *firsts, const uint32_t *number,
                       const ObservationEntry *earlier) {
    if (!g_hash_table_contains(firsts, number))
        g_hash_table_insert(firsts, (void *)number, (void *)earlier);
}

/* Only the later period is searched, so that the earlier one may be sealed. */
static void find_reused(const ObservationSet *const attempts[PERIODS], Reused reused) {
    const ObservationSet *before = attempts[BEFORE], *after = attempts[AFTER];
    for (size_t i = 0; i < observation_set_count(before); i++) {
        const ObservationEntry *earlier = observation_set_get(before, i);
        if (earlier->status != STATUS_VALID)
            continue;
        const ObservationEntry *in_session =
            observation_set_valid_in_session(after, observation_set_session_id(before, earlier));
        const ObservationEntry *in_sample =
            observation_set_valid_in_sample(after, observation_set_sample_id(before, earlier));
        if (in_session)
            keep_first(reused.sessions, &in_session->session, earlier);
        if (in_sample)
            keep_first(reused.samples, &in_sample->sample, earlier);
    }
}

static void check_independent(const ObservationSet *const attempts[PERIODS], Reused reused,
                              const ObservationEntry *attempt, Check *check) {
    const ObservationSet *before = attempts[BEFORE];
    const char *session = observation_set_session_id(attempts[AFTER], attempt);
    const char *sample = observation_set_sample_id(attempts[AFTER], attempt);
    const ObservationEntry *duplicate = observation_set_find(before, attempt->id);
    check->place = observation_set_place(attempts[AFTER], attempt);
    if (duplicate) {
        check_report(check, RULE_DUPLICATE_ID, "/id",
                     "The id %s is also in the earlier period, on %s.\n"
                     "Keep each record in one period, and give new attempts new ids.",
                     QUOTE(attempt->id),
                     check_name_place(check, observation_set_place(before, duplicate)));
    }
    if (attempt->status != STATUS_VALID)
        return;
    const ObservationEntry *in_session = g_hash_table_lookup(reused.sessions, &attempt->session);
    const ObservationEntry *earlier =
        in_session ? in_session : g_hash_table_lookup(reused.samples, &attempt->sample);
    if (earlier)
        check_report(check, RULE_SESSION_REUSED, in_session ? "/sessionId" : "/sampleId",
                     "The %s %s also has a valid answer in the earlier period, on %s.\n"
                     "Collect each period in new sessions, with new sample ids.",
                     in_session ? "session" : "sample", QUOTE(in_session ? session : sample),
                     check_name_place(check, observation_set_place(before, earlier)));
}

bool periods_check(const ObservationSet *const attempts[PERIODS], const Period periods[PERIODS],
                   const char *const files[PERIODS], Problems *problems) {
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
    g_autoptr(GHashTable) sessions = g_hash_table_new(g_int_hash, g_int_equal);
    g_autoptr(GHashTable) samples = g_hash_table_new(g_int_hash, g_int_equal);
    Reused reused = {sessions, samples};
    find_reused(attempts, reused);
    for (size_t i = 0;
         i < observation_set_count(attempts[AFTER]) && !problems_errors_dropped(problems); i++)
        check_independent(attempts, reused, observation_set_get(attempts[AFTER], i), &check);
    return !check.errors;
}
