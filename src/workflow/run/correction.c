#include "workflow/run/correction.h"

#include "base/os/digest.h"
#include "base/text.h"
#include "workflow/run/dating.h"
#include "workflow/run/observations.h"
#include "workflow/run/open_run.h"

static bool add(Correction *correction, AmendedJournal journal, const char *id,
                const char *old_record, const char *new_record) {
    Arena *arena = correction->arena;
    if (old_record)
        *LIST_ADD(arena, correction->amendments) =
            (Amendment){journal,
                        arena_strdup(arena, id),
                        moment_from(correction->open_run->job->now, arena),
                        correction->by,
                        correction->reason,
                        old_record,
                        new_record};
    return old_record != NULL;
}

const char *correction_stamp(const OpenRun *open_run, const ObservationEntry *attempt,
                             Arena *arena) {
    const char *text = open_run_observation_text(open_run, attempt, arena);
    return text ? arena_strdup(arena, digest_of_text(text).hex) : NULL;
}

const ObservationEntry *correction_find(Correction *correction, const char *id, const char *stamp) {
    const OpenRun *open_run = correction->open_run;
    const ObservationEntry *attempt = observation_set_find(open_run->attempts, id);
    if (!stamp && !attempt)
        problems_add(open_run->job->problems, RULE_RECORD_UNKNOWN, AT_FIELD("id"),
                     "The run has no capture or observation %s.\n"
                     "The review sheet and report.json show their ids.",
                     QUOTE(id));
    if (!stamp)
        return attempt;
    const char *current = attempt ? correction_stamp(open_run, attempt, correction->arena) : NULL;
    if (attempt && !current)
        return NULL;
    if (attempt && text_equal(current, stamp))
        return attempt;
    problems_add(open_run->job->problems, RULE_REVIEW_CONFLICT, NOWHERE,
                 "The review %s was %s in the meantime.\nSee what stands now on the answer's page.",
                 QUOTE(id), attempt ? "changed" : "retracted");
    return NULL;
}

bool correction_replace(Correction *correction, const ObservationEntry *attempt,
                        const Observation *fresh) {
    const OpenRun *open_run = correction->open_run;
    g_autoptr(GString) line = g_string_new("");
    g_autoptr(RecordInput) source = record_input_new(NULL);
    shape_write_line(line, observation_shape(open_run->panel), fresh);
    return record_input_add(source, line, 0, open_run->job->problems) &&
           observations_check(source, open_run->panel, open_run->job) &&
           add(correction, AMENDED_OBSERVATIONS, attempt->id,
               open_run_observation_text(open_run, attempt, correction->arena),
               arena_strndup(correction->arena, line->str, line->len - 1));
}

bool correction_relabel(Correction *correction, const ObservationEntry *attempt,
                        const Review *review) {
    const OpenRun *open_run = correction->open_run;
    Observation *observation = open_run_read_observation(open_run, attempt, correction->arena);
    if (!observation)
        return false;
    TextList citations = observation->classification->citation_urls;
    observation->domain =
        observation_set_subject_conditions(open_run->attempts, attempt->subject_conditions)
            ->subject_domain;
    review_apply(review, observation, correction->arena);
    /* A reviewer may have kept only some of the links. */
    if (citations.count && review->cited != MAYBE_NO)
        observation->classification->citation_urls = citations;
    if (review->cited == MAYBE_YES && !observation->classification->citation_urls.count)
        return problems_add(
            open_run->job->problems, RULE_CITATION_UNSOURCED, AT_FIELD("cited"),
            "The answer cites no link on %s.\nIf a link was lost in the paste, void "
            "the capture and file it again.",
            observation->domain);
    observation->reviewed_by = correction->by;
    observation->reviewed_at =
        dating_not_before(observation->observed_at.at, "review", open_run->job, correction->arena);
    return correction_replace(correction, attempt, observation);
}

bool correction_retract(Correction *correction, const ObservationEntry *attempt) {
    return add(correction, AMENDED_OBSERVATIONS, attempt->id,
               open_run_observation_text(correction->open_run, attempt, correction->arena), NULL);
}

bool correction_void(Correction *correction, const CaptureEntry *entry) {
    const OpenRun *open_run = correction->open_run;
    const char *prefix = review_observation_id(entry->id, "", correction->arena);
    for (size_t i = 0; i < observation_set_count(open_run->attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(open_run->attempts, i);
        if (g_str_has_prefix(attempt->id, prefix) && !correction_retract(correction, attempt))
            return false;
    }
    return add(correction, AMENDED_CAPTURES, entry->id,
               open_run_capture_text(open_run, entry, correction->arena), NULL);
}

bool correction_commit(Correction *correction) {
    return !correction->amendments.count ||
           open_run_amend(correction->open_run, correction->amendments);
}
