#include "workflow/report/read_tones.h"

#include "workflow/review/tones.h"

typedef struct {
    const LoadedPeriod *period;
    Suggester *suggester;
    Arena *scratch;
    const CaptureEntry *asked; /* an answer's attempts mostly follow each other */
    Suggestions suggestions;   /* for that one, in `scratch` */
} Reading;

/* False after a problem. `*found` stays NULL where no judge has read the answer. */
static bool find_judged(Reading *reading, const ObservationEntry *attempt,
                        const Suggestion **found) {
    const OpenRun *open_run = reading->period->open_run;
    g_autofree char *capture_id = g_strndup(attempt->id, strcspn(attempt->id, "/"));
    const CaptureEntry *entry = captures_find(open_run->captures, capture_id);
    const Tracked *tracked = roster_find(
        open_run->roster,
        observation_set_subject_conditions(reading->period->attempts, attempt->subject_conditions)
            ->subject_id);
    if (!entry || !tracked || !judgements_of(open_run->judgements, entry->id).count)
        return true;
    if (reading->asked != entry) {
        arena_reset(reading->scratch);
        const Capture *capture = open_run_read_capture(open_run, entry, reading->scratch);
        if (!capture)
            return false;
        reading->asked = entry;
        reading->suggestions = suggester_ask(reading->suggester, capture, reading->scratch);
    }
    *found = &reading->suggestions.subjects.items[tracked - open_run->roster->subjects.items];
    return true;
}

bool read_tones(const LoadedPeriod *period, TonedMentions *toned, Arena *arena) {
    const OpenRun *open_run = period->open_run;
    if (!open_run)
        return true;
    bool has_judge = judgements_count(open_run->judgements) > 0;
    g_autoptr(Suggester) suggester = suggester_new(open_run, open_run->roster);
    g_autoptr(Arena) scratch = arena_new();
    Reading reading = {period, suggester, scratch};
    size_t count = observation_set_count(period->attempts);
    for (size_t i = 0; i < count; i++) {
        const ObservationEntry *attempt = observation_set_get(period->attempts, i);
        if (!(attempt->marks & MARK_MENTIONED) ||
            prompt_is_control(observation_set_prompt(period->attempts, attempt)))
            continue;
        const Suggestion *judged = NULL;
        if (has_judge && !(find_judged(&reading, attempt, &judged) &&
                           job_advance(period->job, "Reading the tones", i, count)))
            return false;
        TonedMention mention =
            tones_join(attempt, tones_standing(open_run, attempt), judged, arena);
        if (mention.tone || mention.is_judged)
            *LIST_ADD(arena, *toned) = mention;
    }
    if (has_judge)
        job_tell_progress(period->job, "Reading the tones", count, count);
    return true;
}
