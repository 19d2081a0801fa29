#include "workflow/run/correction.h"

#include "base/os/digest.h"
#include "base/text.h"
#include "workflow/run/observations.h"

static bool add(Correction *correction, AmendedJournal journal, const char *id,
                const char *old_record, const char *new_record) {
    Arena *arena = correction->arena;
    if (old_record)
        *LIST_ADD(arena, correction->amendments) =
            (Amendment){journal,
                        arena_strdup(arena, id),
                        moment_from(correction->study->job->now, arena),
                        correction->by,
                        correction->reason,
                        old_record,
                        new_record};
    return old_record != NULL;
}

const char *correction_stamp(const Study *study, const Attempt *attempt, Arena *arena) {
    const char *text = study_observation_text(study, attempt, arena);
    return text ? arena_strdup(arena, digest_of_text(text).hex) : NULL;
}

const Attempt *correction_find_unchanged(Correction *correction, const char *id,
                                         const char *stamp) {
    const Study *study = correction->study;
    const Attempt *attempt = attempts_find(study->attempts, id);
    const char *standing = attempt ? correction_stamp(study, attempt, correction->arena) : NULL;
    if (attempt && !standing)
        return NULL;
    if (attempt && text_equal(standing, stamp))
        return attempt;
    problems_add(study->job->problems, RULE_REVIEW_CONFLICT, NOWHERE,
                 "The review %s was %s in the meantime.\nSee what stands now on the answer's page.",
                 QUOTE(id), attempt ? "changed" : "retracted");
    return NULL;
}

bool correction_replace(Correction *correction, const Attempt *attempt, const Observation *fresh) {
    const Study *study = correction->study;
    g_autoptr(GString) line = g_string_new("");
    g_autoptr(Source) source = source_new(NULL);
    shape_write_line(line, observation_shape(study->panel), fresh);
    return source_add(source, line, 0, study->job->problems) &&
           observations_check(source, study->panel, study->job) &&
           add(correction, AMENDED_OBSERVATIONS, attempt->id,
               study_observation_text(study, attempt, correction->arena),
               arena_strndup(correction->arena, line->str, line->len - 1));
}

bool correction_relabel(Correction *correction, const Attempt *attempt, const Review *review) {
    const Study *study = correction->study;
    Observation *observation = study_read_observation(study, attempt, correction->arena);
    if (!observation)
        return false;
    TextList citations = observation->classification->citation_urls;
    observation->domain = attempts_setting(study->attempts, attempt->setting)->subject_domain;
    review_apply(review, observation, correction->arena);
    /* A reviewer may have kept only some of the links. */
    if (citations.count && review->cited != MAYBE_NO)
        observation->classification->citation_urls = citations;
    if (review->cited == MAYBE_YES && !observation->classification->citation_urls.count)
        return problems_add(
            study->job->problems, RULE_CITATION_UNSOURCED, NOWHERE,
            "The answer cites no link on %s.\nIf a link was lost in the paste, void "
            "the capture and file it again.",
            observation->domain);
    observation->reviewed_by = correction->by;
    observation->reviewed_at = moment_from(study->job->now, correction->arena);
    return correction_replace(correction, attempt, observation);
}

bool correction_retract(Correction *correction, const Attempt *attempt) {
    return add(correction, AMENDED_OBSERVATIONS, attempt->id,
               study_observation_text(correction->study, attempt, correction->arena), NULL);
}

bool correction_void(Correction *correction, const CaptureEntry *entry) {
    const Study *study = correction->study;
    const char *prefix = review_observation_id(entry->id, "", correction->arena);
    for (size_t i = 0; i < attempts_count(study->attempts); i++) {
        const Attempt *attempt = attempts_get(study->attempts, i);
        if (g_str_has_prefix(attempt->id, prefix) && !correction_retract(correction, attempt))
            return false;
    }
    return add(correction, AMENDED_CAPTURES, entry->id,
               study_capture_text(study, entry, correction->arena), NULL);
}

bool correction_commit(Correction *correction) {
    Study *study = correction->study;
    return !correction->amendments.count ||
           (amendments_commit(study->run, correction->amendments, NULL, study->job) &&
            study_refresh(study));
}
