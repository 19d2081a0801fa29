#include "workflow/report/scan_answers.h"

#include "base/text.h"
#include "model/search.h"
#include "suggest/sayings.h"
#include "workflow/report/capture_stream.h"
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

typedef struct {
    Results *results;
    const Answers *answers;
    Arena *arena;
    NameFinder *names;     /* NULL where only the figures are wanted */
    const Tracked *client; /* this and `sayings` are NULL then too, or where there is no client */
    SayingFinder *sayings;
    OrderReader *order;
} Scan;

/* What is made of one text on any thread. Each part is there only where something reads it. */
typedef struct {
    Markdown markdown;
    Outline outline;
    bool is_placed;
} Study;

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

/* NULL where there is none, or where only the figures are wanted. */
static const ObservationEntry *clients_attempt(const Scan *scan, ObservationEntries answer) {
    FOR_EACH (attempt, answer) {
        const SubjectConditions *key = observation_set_subject_conditions(
            scan->answers->attempts, (*attempt)->subject_conditions);
        if (scan->client && text_equal(key->subject_id, scan->client->subject.id))
            return *attempt;
    }
    return NULL;
}

static bool may_have_sayings(const ObservationEntry *own) {
    return own && own->marks & MARK_MENTIONED;
}

static const void *study_text(ObservationEntries answer, const char *text, Arena *arena,
                              void *context) {
    const Scan *scan = context;
    Study *study = ARENA_NEW(arena, Study, 1);
    bool needs_outline = (scan->order && order_reader_needs_text(scan->order, answer, arena)) ||
                         may_have_sayings(clients_attempt(scan, answer));
    if (needs_outline || scan->names)
        study->markdown = markdown_parse(text, arena);
    if (needs_outline)
        study->outline = outline_of_markdown(
            study->markdown,
            observation_set_prompt(scan->answers->attempts, answer.items[0])->language,
            cues_shared(), arena);
    if (scan->order)
        study->is_placed = order_reader_read(scan->order, answer, &study->outline, arena);
    return study;
}

static void count_study(const Scan *scan, ObservationEntries answer, const ObservationEntry *own,
                        const Study *study) {
    Results *results = scan->results;
    if (scan->order)
        ++*(study->is_placed ? &results->mention_order.read : &results->mention_order.unplaced);
    if (may_have_sayings(own))
        saying_finder_read(scan->sayings, &study->outline, own);
    if (scan->names) {
        name_finder_read(scan->names, &study->markdown, answer.items[0]);
        results->names.answers++;
    }
}

static void add_organic_place(const Scan *scan, const ObservationEntry *own, Capture search,
                              Arena *scratch) {
    search_order_results(&search, scratch);
    Placing placing = placing_of(&search, scan->client);
    if (placing.outcome == PLACING_RANKED || placing.outcome == PLACING_NOT_FOUND)
        *LIST_ADD(scan->arena, scan->results->organic_places) =
            (OrganicPlace){own, placing.position};
}

static void count_answer(const StreamedAnswer *answer, Arena *scratch, void *context) {
    const Scan *scan = context;
    Results *results = scan->results;
    const ObservationEntry *own = clients_attempt(scan, answer->attempts);
    citations_add(results->citations, answer->attempts, answer->capture, scratch);
    searching_add(results->searching, answer->attempts.items[0], answer->capture);
    if (own)
        add_organic_place(scan, own, *answer->capture, scratch);
    if (answer->studied)
        count_study(scan, answer->attempts, own, answer->studied);
    else
        results->mention_order.skipped += answer->capture->text != NULL;
}

static bool read_answers(Scan scan, const LoadedPeriod *period, const Job *job) {
    g_autoptr(OrderReader) order =
        order_reader_new(&scan.results->mention_order, period->attempts,
                         roster_of(period->attempts, scan.arena), scan.arena);
    scan.order = order;
    return capture_stream_run(&(CaptureStream){period, scan.answers, "Reading the answers",
                                               count_answer, &scan, SCAN_TEXTS_MAX, study_text},
                              job);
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

bool scan_answers(Results *results, const LoadedPeriod *period, NameFinder **finder, Arena *arena,
                  const Job *job) {
    g_autoptr(Arena) scratch = arena_new();
    Answers answers = answers_of(period->attempts, scratch);
    results->answer_count = answers.all.count;
    results->rivalry = rivalry_of(results->report, &answers, results->client_id, arena);
    results->citations = citations_new(period->attempts, results->client_id);
    results->searching = searching_new();
    if (!finder)
        return read_answers((Scan){results, &answers, arena}, period, job);
    *finder = name_finder_new(tracked_names(period->attempts, arena));
    const Roster *roster = roster_of(period->attempts, arena);
    const Tracked *client = results->client_id ? roster_find(roster, results->client_id) : NULL;
    g_autoptr(SayingFinder) sayings =
        client ? saying_finder_new(roster, (size_t)(client - roster->subjects.items), arena) : NULL;
    if (!read_answers((Scan){results, &answers, arena, *finder, client, sayings}, period, job))
        return false;
    if (sayings)
        results->sayings = saying_finder_finish(sayings);
    results->names.found = name_finder_finish(*finder);
    Records records = loaded_period_records(period);
    return find_claims(results, true, &records, arena) &&
           find_claims(results, false, &records, arena);
}
