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
    Maybe *is_placed; /* for each answer, once its order is read */
    size_t sampled;
} Scan;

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

static void read_for_client(const Scan *scan, ObservationEntries answer, const Capture *capture,
                            bool reads_text, Arena *scratch) {
    Results *results = scan->results;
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
        search_order_results(&search, scratch);
        Placing placing = placing_of(&search, scan->client);
        if (placing.outcome == PLACING_RANKED || placing.outcome == PLACING_NOT_FOUND)
            *LIST_ADD(scan->arena, results->organic_places) =
                (OrganicPlace){*attempt, placing.position};
    }
}

static void read_order(const Scan *scan, size_t number, const Capture *capture, Arena *scratch) {
    scan->is_placed[number] = MAYBE_FROM(
        order_reader_read(scan->order, scan->answers->all.items[number], capture->text, scratch));
}

/* A text at which a new stride starts is in the sample, whatever the answers before it hold. */
static void read_order_ahead(size_t number, const Capture *capture, Arena *scratch, void *context) {
    const Scan *scan = context;
    size_t total = scan->answers->all.count, wanted = MIN(total, SCAN_TEXTS_MAX);
    if (scan->order && capture->text && number * wanted % total < wanted)
        read_order(scan, number, capture, scratch);
}

static void count_order(const Scan *scan, size_t number, const Capture *capture, Arena *scratch) {
    if (scan->is_placed[number] == MAYBE_UNKNOWN)
        read_order(scan, number, capture, scratch);
    scan->results->mention_order.read += scan->is_placed[number] == MAYBE_YES;
    scan->results->mention_order.unplaced += scan->is_placed[number] == MAYBE_NO;
}

static void read_answer(size_t number, const Capture *capture, Arena *scratch, void *context) {
    Scan *scan = context;
    Results *results = scan->results;
    ObservationEntries answer = scan->answers->all.items[number];
    citations_add(results->citations, answer, capture, scratch);
    searching_add(results->searching, answer.items[0], capture);
    /* Reading texts is the slowest part, so past SCAN_TEXTS_MAX only an evenly spaced sample is
     * read. */
    size_t total = scan->answers->all.count;
    bool is_sampled = capture->text && scan->sampled * total <= number * MIN(total, SCAN_TEXTS_MAX);
    bool reads_text = scan->names && is_sampled;
    scan->sampled += is_sampled;
    results->mention_order.skipped += capture->text && !is_sampled;
    if (scan->order && is_sampled)
        count_order(scan, number, capture, scratch);
    read_for_client(scan, answer, capture, reads_text, scratch);
    if (reads_text) {
        name_finder_read(scan->names, capture->text, answer.items[0]);
        results->names.answers++;
    }
}

static bool read_answers(Scan scan, const LoadedPeriod *period, const Job *job) {
    g_autoptr(OrderReader) order =
        order_reader_new(&scan.results->mention_order, period->attempts,
                         roster_of(period->attempts, scan.arena), scan.arena);
    g_autofree Maybe *is_placed = g_new0(Maybe, scan.answers->all.count);
    scan.order = order;
    scan.is_placed = is_placed;
    return capture_stream_run(&(CaptureStream){period, scan.answers, "Reading the answers",
                                               read_answer, &scan, read_order_ahead},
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
