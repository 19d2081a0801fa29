#include "workflow/report/scan_answers.h"

#include "base/text.h"

static TextList tracked_names(const ObservationSet *attempts, Arena *arena) {
    TextList names = {0};
    for (uint32_t i = 0; i < observation_set_subject_conditions_count(attempts); i++) {
        *LIST_ADD(arena, names) = observation_set_subject_conditions(attempts, i)->subject_name;
        *LIST_ADD(arena, names) = observation_set_subject_conditions(attempts, i)->subject_domain;
    }
    const Roster *roster = observation_set_run_context(attempts)->roster;
    for (size_t i = 0; roster && i < roster->subjects.count; i++) {
        *LIST_ADD(arena, names) = roster->subjects.items[i].subject.name;
        FOR_EACH (alias, roster->subjects.items[i].aliases)
            *LIST_ADD(arena, names) = *alias;
    }
    return names;
}

static bool read_answers(Results *results, const Answers *answers, const Records *records,
                         NameFinder *finder, const Job *job) {
    g_autoptr(Arena) scratch = arena_new();
    size_t total = answers->all.count;
    for (size_t i = 0; i < total; i++) {
        ObservationEntries answer = answers->all.items[i];
        if (observation_set_subject_conditions(records->attempts,
                                               answer.items[0]->subject_conditions)
                ->control)
            continue;
        const Capture *capture = records->read_capture(records->context, answer.items[0], scratch);
        if (!capture)
            return false;
        citations_add(results->citations, answer, capture, scratch);
        searching_add(results->searching, answer.items[0], capture);
        /* Reading texts is the slowest part, so past SCAN_TEXTS_MAX only an evenly spaced sample is
         * read. */
        if (capture->text && results->names.answers * total <= i * MIN(total, SCAN_TEXTS_MAX)) {
            name_finder_read(finder, capture->text, answer.items[0]);
            results->names.answers++;
        }
        arena_reset(scratch);
        if (!job_advance(job, "Reading the answers", i, total))
            return false;
    }
    job_tell_progress(job, "Reading the answers", total, total);
    return true;
}

static bool add_claims(Results *results, const ObservationEntry *attempt, const Records *records,
                       Arena *arena) {
    Rate accuracy = attempt_rate(attempt, METRIC_FACT_ACCURACY);
    results->claim_count += accuracy.of - accuracy.count;
    if (accuracy.count == accuracy.of || results->claims.count >= SCAN_CLAIMS_MAX)
        return true;
    const Observation *observation = records->read_observation(records->context, attempt, arena);
    if (!observation)
        return false;
    FOR_EACH (fact, observation->fact_checks)
        if (fact->verdict == VERDICT_INCORRECT && results->claims.count < SCAN_CLAIMS_MAX)
            *LIST_ADD(arena, results->claims) = (WrongClaim){attempt, fact};
    return true;
}

static bool find_claims(Results *results, bool of_client, const Records *records, Arena *arena) {
    FOR_EACH (row, results->report->summary) {
        if (text_equal(row->group.key.subject_conditions->subject_id, results->client_id) !=
            of_client)
            continue;
        FOR_EACH (attempt, row->group.attempts)
            if (!add_claims(results, *attempt, records, arena))
                return false;
    }
    return true;
}

bool scan_answers(Results *results, const Records *records, NameFinder **finder, Arena *arena,
                  const Job *job) {
    Answers answers = answers_of(records->attempts, arena);
    results->answer_count = answers.all.count;
    results->rivalry = rivalry_of(results->report, &answers, results->client_id, arena);
    results->citations = citations_new(records->attempts, results->client_id);
    results->searching = searching_new();
    *finder = name_finder_new(tracked_names(records->attempts, arena));
    if (!read_answers(results, &answers, records, *finder, job))
        return false;
    results->names.found = name_finder_finish(*finder);
    return find_claims(results, true, records, arena) &&
           find_claims(results, false, records, arena);
}
