#include "base/embedded.h"
#include "base/text.h"
#include "model/response.h"

static void require(bool present, const char *parent, const char *name, Check *check) {
    if (!present)
        check_report(check, RULE_SCHEMA, POINTER(check, "%s/%s", parent, name),
                     "This record is not a sample, but has no %s.\n"
                     "Add it. Invented data must keep \"sample\": true.",
                     name);
}

static void check_provenance(const ResponseHead *head, const Provenance *provenance,
                             const char *pointer, Check *check) {
    if (head->sample)
        return;
    const ResponseContext *context = provenance->context;
    require(provenance->source, pointer, "source", check);
    require(provenance->observed_at.text, pointer, "observed_at", check);
    require(provenance->outcome, pointer, "outcome", check);
    require(context, pointer, "context", check);
    require(!context || context->requested, pointer, "context/requested", check);
    require(!context || context->confirmed, pointer, "context/confirmed", check);
}

static void check_serp(const void *value, Check *check) {
    const SerpRecord *record = value;
    const char *outcome = record->provenance.outcome;
    check_provenance(&record->head, &record->provenance, "", check);
    bool listed = text_equal(outcome, SEARCH_OUTCOME_NAMES[SEARCH_RESULTS]);
    bool read = listed || text_equal(outcome, SEARCH_OUTCOME_NAMES[SEARCH_EMPTY]);
    if (outcome && (listed != (record->results.count > 0) || read != !!record->results.items))
        check_report(check, RULE_OUTCOME_MISMATCH, "/organic_results",
                     "The outcome is %s, but organic_results %s%s.\n"
                     "Use \"results\" with a list, \"empty\" with [], and null with the others.",
                     QUOTE(outcome), record->results.items ? "has " : "is ",
                     record->results.items ? COUNTED(record->results.count, "item") : "null");
    if (read && !record->coverage && !record->head.sample)
        check_report(check, RULE_OUTCOME_MISMATCH, "/coverage",
                     "The outcome is %s, but nothing says how deep the results were read.\n"
                     "Add coverage, with depth, pages and partial.",
                     QUOTE(outcome));
}

static void check_observation(const KeywordObservation *observation, const char *pointer,
                              Check *check) {
    const char *outcome = observation->provenance.outcome;
    int64_t position = observation->placing.position;
    bool absent = text_equal(outcome, PLACING_NAMES[PLACING_NOT_FOUND]);
    if (outcome && text_equal(outcome, PLACING_NAMES[PLACING_RANKED]) != (position > 0))
        check_report(check, RULE_OUTCOME_MISMATCH, POINTER(check, "%s/position", pointer),
                     "The outcome is %s, but the position is %s.\n"
                     "Give a position with \"ranked\", and null with any other outcome.",
                     QUOTE(outcome), position ? NUMBER((size_t)position) : "null");
    if (absent && (!observation->coverage || observation->placing.unknown))
        check_report(check, RULE_OUTCOME_MISMATCH, POINTER(check, "%s/outcome", pointer),
                     "The outcome is \"not_found\", but %s.\n"
                     "Give the coverage, and use \"undetermined\" when a destination is unknown.",
                     observation->coverage ? "some results may be the subject's"
                                           : "nothing says how deep the results were read");
}

static void check_keyword(const void *value, Check *check) {
    const KeywordRecord *record = value;
    FOR_EACH (observation, record->observations) {
        const char *pointer =
            POINTER(check, "/observations/%td", observation - record->observations.items);
        check_provenance(&record->head, &observation->provenance, pointer, check);
        check_observation(observation, pointer, check);
    }
}

static void check_references(TextList references, TextList sorted_ids, const char *parent,
                             Check *check) {
    FOR_EACH (id, references)
        if (!text_list_search(sorted_ids, *id))
            check_report(check, RULE_CLAIM_REFERENCE,
                         POINTER(check, "%s/claim_refs/%td", parent, id - references.items),
                         "No source of this record has the id %s.\n"
                         "Correct the id, or add the source.",
                         QUOTE(*id));
}

static void check_evidence(const void *value, Check *check) {
    const EvidenceRecord *record = value;
    check_provenance(&record->head, &record->provenance, "", check);
    TextList ids = {0};
    FOR_EACH (source, record->sources)
        *LIST_ADD(check->arena, ids) = source->id;
    ptrdiff_t repeat = text_list_find_repeat(ids, check->arena);
    if (repeat >= 0)
        check_report(check, RULE_DUPLICATE_ID, POINTER(check, "/sources/%td/id", repeat),
                     "Two sources have the id %s.\nGive each its own.", QUOTE(ids.items[repeat]));
    ids = text_list_sorted(ids, check->arena);
    check_references(record->claim_refs, ids, "", check);
    FOR_EACH (claim, record->claims)
        check_references(claim->source_ids, ids,
                         POINTER(check, "/claims/%td", claim - record->claims.items), check);
}

const ResponseKind *response_kind_named(const char *name) {
    static const ResponseKind KINDS[] = {
        {"serp", &SERP_SHAPE, check_serp},
        {"keyword", &KEYWORD_SHAPE, check_keyword},
        {"evidence", &EVIDENCE_RECORD_SHAPE, check_evidence},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (text_equal(KINDS[i].name, name))
            return &KINDS[i];
    return NULL;
}

const char *response_example(const ResponseKind *kind) {
    g_autofree char *name = g_strdup_printf("examples/%s.json", kind->name);
    return embedded_text(name);
}
