#include "workflow/report/scan_answers.h"

#include "base/text.h"
#include "model/search.h"
#include "suggest/sayings.h"
#include "workflow/report/read_order.h"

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

/* What is looked for on the client's behalf. Both are NULL where there is no client. */
typedef struct {
    const Tracked *client;
    SayingFinder *sayings;
    Arena *arena;
    Arena *scratch; /* emptied after each answer */
} ClientScan;

/* A bare journal has no roster, so one is made of the subjects that it observes. */
static const Roster *roster_of(const ObservationSet *attempts, Arena *arena) {
    if (observation_set_run_context(attempts)->roster)
        return observation_set_run_context(attempts)->roster;
    Roster *roster = ARENA_NEW(arena, Roster, 1);
    g_autoptr(Interner) ids = interner_new();
    for (uint32_t i = 0; i < observation_set_subject_conditions_count(attempts); i++) {
        const SubjectConditions *key = observation_set_subject_conditions(attempts, i);
        if (interner_add(ids, key->subject_id, NULL) == roster->subjects.count)
            *LIST_ADD(arena, roster->subjects) =
                (Tracked){{key->subject_id, key->subject_name, NULL, key->subject_domain},
                          .domain = key->subject_domain};
    }
    return roster;
}

static void read_for_client(Results *results, const ClientScan *scan, ObservationEntries answer,
                            const Capture *capture, bool reads_text) {
    const ObservationSet *attempts = results->report->attempts;
    FOR_EACH (attempt, answer) {
        const SubjectConditions *key =
            observation_set_subject_conditions(attempts, (*attempt)->subject_conditions);
        if (!scan->client || !text_equal(key->subject_id, scan->client->subject.id))
            continue;
        if (reads_text && (*attempt)->marks & MARK_MENTIONED)
            saying_finder_read(scan->sayings, capture->text,
                               observation_set_prompt(attempts, *attempt)->language, *attempt);
        Capture search = *capture;
        search_order_results(&search, scan->scratch);
        Placing placing = placing_of(&search, scan->client);
        if (placing.outcome == PLACING_RANKED || placing.outcome == PLACING_NOT_FOUND)
            *LIST_ADD(scan->arena, results->organic_places) =
                (OrganicPlace){*attempt, placing.position};
    }
}

static bool read_answers(Results *results, const Answers *answers, const Records *records,
                         NameFinder *finder, const ClientScan *scan, const Job *job) {
    Arena *scratch = scan->scratch;
    size_t total = answers->all.count, sampled = 0;
    g_autoptr(OrderReader) order =
        order_reader_new(&results->mention_order, records->attempts,
                         roster_of(records->attempts, scan->arena), scan->arena);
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
        bool is_sampled = capture->text && sampled * total <= i * MIN(total, SCAN_TEXTS_MAX);
        bool reads_text = finder && is_sampled;
        sampled += is_sampled;
        results->mention_order.skipped += capture->text && !is_sampled;
        if (order && is_sampled)
            order_reader_read(order, answer, capture->text, scratch);
        read_for_client(results, scan, answer, capture, reads_text);
        if (reads_text) {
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
    g_autoptr(Arena) scratch = arena_new();
    if (!finder)
        return read_answers(results, &answers, records, NULL,
                            &(ClientScan){.arena = arena, scratch}, job);
    *finder = name_finder_new(tracked_names(records->attempts, arena));
    const Roster *roster = roster_of(records->attempts, arena);
    const Tracked *client = results->client_id ? roster_find(roster, results->client_id) : NULL;
    g_autoptr(SayingFinder) sayings =
        client ? saying_finder_new(roster, (size_t)(client - roster->subjects.items), arena) : NULL;
    if (!read_answers(results, &answers, records, *finder,
                      &(ClientScan){client, sayings, arena, scratch}, job))
        return false;
    if (sayings)
        results->sayings = saying_finder_finish(sayings);
    results->names.found = name_finder_finish(*finder);
    return find_claims(results, true, records, arena) &&
           find_claims(results, false, records, arena);
}
