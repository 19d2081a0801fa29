#include "workflow/setup/subject_corrections.h"

#include "base/text.h"
#include "workflow/setup/subject_matches.h"

static ObservationEntries observations_of(const OpenRun *open_run, const char *id, Arena *arena) {
    ObservationEntries own = {0};
    for (size_t i = 0; i < observation_set_count(open_run->attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(open_run->attempts, i);
        if (text_equal(observation_set_subject_row(open_run->attempts, attempt)->key.subject_id,
                       id))
            *LIST_ADD(arena, own) = attempt;
    }
    return own;
}

static bool retract(Correction *correction, ObservationEntries attempts, const char *id,
                    Check *check) {
    if (attempts.count && !correction->by)
        return check_report(check, RULE_USAGE, NULL,
                            "The journal has observations of %s, which would be retracted.\n"
                            "Sign that correction with " NAME_FIELD_AS("reviewer", "NAME") ".",
                            QUOTE(id));
    FOR_EACH (attempt, attempts)
        if (!correction_retract(correction, *attempt))
            return false;
    return true;
}

bool subject_retract_contradicted(Correction *correction, const Roster *changed, const char *id,
                                  Check *check) {
    SubjectMatches matches = {0};
    correction->reason = "The subject's names changed, so the answer is to be reviewed again.";
    return subject_matches_find(correction->open_run, changed, id, &matches, check->arena) &&
           retract(correction, matches.contradicted, id, check);
}

bool subject_retract_observations(Correction *correction, const char *id, Check *check) {
    correction->reason = "The subject is no longer tracked.";
    return retract(correction, observations_of(correction->open_run, id, check->arena), id, check);
}

static bool move(Correction *correction, const ObservationEntry *attempt, const Tracked *tracked) {
    Observation *observation =
        open_run_read_observation(correction->open_run, attempt, correction->arena);
    if (!observation)
        return false;
    observation->subject.domain = tracked->domain;
    if (observation->classification)
        observation->classification->citation_urls =
            tracked_citations(tracked, observation->source_urls, correction->arena);
    return correction_replace(correction, attempt, observation);
}

bool subject_move_observations(Correction *correction, const Tracked *tracked, Check *check) {
    const OpenRun *open_run = correction->open_run;
    g_autoptr(GHashTable) retracted = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (amendment, correction->amendments)
        g_hash_table_add(retracted, (char *)amendment->record_id);
    correction->reason = arena_printf(check->arena, "The subject's domain is %s.", tracked->domain);
    ObservationEntries own = observations_of(open_run, tracked->subject.id, check->arena);
    FOR_EACH (attempt, own) {
        const char *domain =
            observation_set_subject_row(open_run->attempts, *attempt)->key.subject_domain;
        if (text_equal(domain, tracked->domain) || g_hash_table_contains(retracted, (*attempt)->id))
            continue;
        if (!correction->by)
            return check_report(
                check, RULE_USAGE, NULL,
                "The journal has observations of %s at %s, and their citations would change.\n"
                "Sign that correction with " NAME_FIELD_AS("reviewer", "NAME") ".",
                QUOTE(tracked->subject.id), domain);
        if (!move(correction, *attempt, tracked))
            return false;
    }
    return true;
}
