#include "workflow/report/scan_answers.h"

#include "base/text.h"

static TextList tracked_names(const Attempts *attempts, Arena *arena) {
    TextList names = {0};
    for (uint32_t i = 0; i < attempts_setting_count(attempts); i++) {
        *LIST_ADD(arena, names) = attempts_setting(attempts, i)->subject_name;
        *LIST_ADD(arena, names) = attempts_setting(attempts, i)->subject_domain;
    }
    const Roster *roster = attempts_standing(attempts)->roster;
    for (size_t i = 0; roster && i < roster->subjects.count; i++) {
        *LIST_ADD(arena, names) = roster->subjects.items[i].subject.name;
        FOR_EACH (alias, roster->subjects.items[i].aliases)
            *LIST_ADD(arena, names) = *alias;
    }
    return names;
}

static bool read_answers(Dossier *dossier, const Answers *answers, const Records *records,
                         NameFinder *finder, const Job *job) {
    g_autoptr(Arena) scratch = arena_new();
    size_t total = answers->all.count;
    for (size_t i = 0; i < total; i++) {
        AttemptList answer = answers->all.items[i];
        if (attempts_setting(records->attempts, answer.items[0]->setting)->control)
            continue;
        const Capture *capture = records->read_capture(records->context, answer.items[0], scratch);
        if (!capture)
            return false;
        citations_add(dossier->citations, answer, capture, scratch);
        searching_add(dossier->searching, answer.items[0], capture);
        /* Texts cost the most, so past a number they are taken at even steps. */
        if (capture->text && dossier->names.answers * total <= i * MIN(total, SURVEY_TEXTS_MAX)) {
            name_finder_read(finder, capture->text, answer.items[0]);
            dossier->names.answers++;
        }
        arena_reset(scratch);
        if (job->progress)
            job->progress("Reading the answers", i, total);
    }
    if (job->progress)
        job->progress("Reading the answers", total, total);
    return true;
}

static bool add_claims(Dossier *dossier, const Attempt *attempt, const Records *records,
                       Arena *arena) {
    Rate accuracy = attempt_rate(attempt, METRIC_FACT_ACCURACY);
    dossier->claim_count += accuracy.of - accuracy.count;
    if (accuracy.count == accuracy.of || dossier->claims.count >= SURVEY_CLAIMS_MAX)
        return true;
    const Observation *observation = records->read_observation(records->context, attempt, arena);
    if (!observation)
        return false;
    FOR_EACH (fact, observation->fact_checks)
        if (fact->verdict == VERDICT_INCORRECT && dossier->claims.count < SURVEY_CLAIMS_MAX)
            *LIST_ADD(arena, dossier->claims) = (WrongClaim){attempt, fact};
    return true;
}

static bool find_claims(Dossier *dossier, bool of_client, const Records *records, Arena *arena) {
    FOR_EACH (row, dossier->report->summary) {
        if (text_equal(row->group.key.setting->subject_id, dossier->client_id) != of_client)
            continue;
        FOR_EACH (attempt, row->group.attempts)
            if (!add_claims(dossier, *attempt, records, arena))
                return false;
    }
    return true;
}

bool survey_answers(Dossier *dossier, const Records *records, NameFinder **finder, Arena *arena,
                    const Job *job) {
    Answers answers = answers_of(records->attempts, arena);
    dossier->answer_count = answers.all.count;
    dossier->rivalry = rivalry_of(dossier->report, &answers, dossier->client_id, arena);
    dossier->citations = citations_new(records->attempts, dossier->client_id);
    dossier->searching = searching_new();
    *finder = name_finder_new(tracked_names(records->attempts, arena));
    if (!read_answers(dossier, &answers, records, *finder, job))
        return false;
    dossier->names.found = name_finder_finish(*finder);
    return find_claims(dossier, true, records, arena) &&
           find_claims(dossier, false, records, arena);
}
