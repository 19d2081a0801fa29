#include "workflow/verify/amendments.h"

#include "base/text.h"
#include "model/action_correction.h"
#include "model/capture.h"
#include "store/amendments.h"
#include "store/reader.h"

/* The last amendment of one record. */
typedef struct {
    const char *id;
    Place place;
    Digest record; /* what it left, or else what it retracted */
    bool retracted;
    bool reviewed_meanwhile; /* that review is no older than its retraction */
    bool seen;
    ActionCorrection correction; /* of an action */
} LastAmendment;

struct AmendmentChains {
    const Shape *shapes[AMENDED_JOURNALS];
    GHashTable *last[AMENDED_JOURNALS];
    LIST_OF(LastAmendment *) in_order[AMENDED_JOURNALS];
    Arena *arena;
    References *references;
    Verification *verification;
    Problems *problems;
};

/* The same for any layout of the same values. */
static Digest digest_of_record(const Shape *shape, const void *record) {
    g_autoptr(GString) line = g_string_new("");
    shape_write_line(line, shape, record);
    return digest_of_bytes(line->str, line->len);
}

static const void *read_version(const AmendmentChains *chains, const Amendment *amendment,
                                const char *json, const char *pointer, Check *check) {
    g_autoptr(Problems) ignored = problems_new();
    const void *record = shape_read_file(chains->shapes[amendment->journal], json, strlen(json),
                                         &(Check){ignored, .arena = check->arena});
    bool is_capture = amendment->journal == AMENDED_CAPTURES;
    const Capture *capture = record;
    const Observation *observation = record;
    if (!record || !text_equal(is_capture ? capture->id : observation->id, amendment->record_id)) {
        check_report(check, RULE_AMENDMENT_MISMATCH, pointer,
                     "This is not a sound record with the id %s.\n"
                     "Put " RUN_AMENDMENTS " back from a backup.",
                     QUOTE(amendment->record_id));
        return NULL;
    }
    if (is_capture)
        references_add(chains->references, capture->evidence_refs, check->place, false);
    else
        references_add_observation(chains->references, observation, check->place, false);
    return record;
}

static LastAmendment *add_last(AmendmentChains *chains, const Amendment *amendment) {
    LastAmendment *last = ARENA_NEW(chains->arena, LastAmendment, 1);
    last->id = arena_strdup(chains->arena, amendment->record_id);
    g_hash_table_insert(chains->last[amendment->journal], (char *)last->id, last);
    *LIST_ADD(chains->arena, chains->in_order[amendment->journal]) = last;
    return last;
}

static void report_gap(const LastAmendment *last, Check *check) {
    check_report(check, RULE_AMENDMENT_MISMATCH, "/old",
                 "%s was not as %s left it, so a change between the two has no amendment.\n"
                 "Put " RUN_AMENDMENTS " back from a backup.",
                 QUOTE(last->id), check_name_place(check, last->place));
}

/* An action takes further steps after a correction, and each keeps what was corrected. */
static bool keeps_correction(const Action *line, const ActionCorrection *correction, Arena *arena) {
    Action corrected = action_correction_apply(correction, line, arena);
    return action_correction_concerns(correction, line) && action_equal(&corrected, line);
}

static void take_action_amendment(AmendmentChains *chains, const Amendment *amendment,
                                  Check *check) {
    ActionCorrection correction;
    if (!action_correction_read(amendment, &correction, check))
        return;
    LastAmendment *last = g_hash_table_lookup(chains->last[AMENDED_ACTIONS], amendment->record_id);
    if (last && !keeps_correction(correction.old, &last->correction, check->arena))
        report_gap(last, check);
    last = last ? last : add_last(chains, amendment);
    last->place = check->place;
    last->correction =
        (ActionCorrection){shape_copy(&ACTION_SHAPE, correction.old, chains->arena),
                           shape_copy(&ACTION_SHAPE, correction.corrected, chains->arena)};
}

static void take_amendment(const Record *record, Check *check, void *context) {
    AmendmentChains *chains = context;
    const Amendment *amendment = record->value;
    chains->verification->counts.amendments++;
    if (!record->well_shaped)
        return;
    if (amendment->journal == AMENDED_ACTIONS) {
        take_action_amendment(chains, amendment, check);
        return;
    }
    const Shape *shape = chains->shapes[amendment->journal];
    const void *old = read_version(chains, amendment, amendment->old_record, "/old", check);
    const void *left = old && amendment->new_record
                           ? read_version(chains, amendment, amendment->new_record, "/new", check)
                           : old;
    if (!old || !left)
        return;
    LastAmendment *last =
        g_hash_table_lookup(chains->last[amendment->journal], amendment->record_id);
    if (last && !last->retracted && !digest_equal(last->record, digest_of_record(shape, old)))
        report_gap(last, check);
    last = last ? last : add_last(chains, amendment);
    *last = (LastAmendment){
        last->id, check->place, digest_of_record(shape, left), !amendment->new_record,
        amendment->journal == AMENDED_OBSERVATIONS &&
            ((const Observation *)old)->reviewed_at.at >= amendment->amended_at.at};
}

AmendmentChains *amendment_chains_read(const RecordInput *amendments, const Panel *panel,
                                       References *references, Verification *verification,
                                       const Job *job) {
    AmendmentChains *chains = g_new(AmendmentChains, 1);
    *chains = (AmendmentChains){{observation_shape(panel), &CAPTURE_SHAPE},
                                .arena = arena_new(),
                                references,
                                verification,
                                job->problems};
    for (AmendedJournal journal = 0; journal < AMENDED_JOURNALS; journal++)
        chains->last[journal] = g_hash_table_new(g_str_hash, g_str_equal);
    if (amendments)
        reader_run(&(Reader){&AMENDMENT_SHAPE, NULL, take_amendment, chains}, amendments, job);
    return chains;
}

void amendment_chains_free(AmendmentChains *chains) {
    for (AmendedJournal journal = 0; journal < AMENDED_JOURNALS; journal++)
        g_hash_table_unref(chains->last[journal]);
    arena_free(chains->arena);
    g_free(chains);
}

bool amendment_chains_has(const AmendmentChains *chains, AmendedJournal journal, const char *id) {
    return g_hash_table_contains(chains->last[journal], id);
}

void amendment_chains_check_record(AmendmentChains *chains, AmendedJournal journal, const char *id,
                                   const void *record, bool may_return, Check *check) {
    LastAmendment *last = g_hash_table_lookup(chains->last[journal], id);
    if (!last)
        return;
    last->seen = true;
    bool same = digest_equal(last->record, digest_of_record(chains->shapes[journal], record));
    if (!last->retracted && !same)
        check_report(check, RULE_AMENDMENT_MISMATCH, NULL,
                     "%s is not as its last amendment, on %s, left it.\n"
                     "Put that amendment's \"new\" record back on this line, and make any further "
                     "change with " NAME_OPERATION("amend") ".",
                     QUOTE(id), check_name_place(check, last->place));
    /* A later review has a later time, unless the clock could not tell the two apart. */
    if (!last->retracted || !same || last->reviewed_meanwhile)
        return;
    if (may_return)
        verification_add_unchecked(chains->verification, id, "retracted, and in the journal again",
                                   check->place);
    else
        check_report(check, RULE_AMENDMENT_MISMATCH, NULL,
                     "%s was retracted on %s, and is still in the journal.\n"
                     "Retract it again with " NAME_OPERATION("void") ".",
                     QUOTE(id), check_name_place(check, last->place));
}

void amendment_chains_check_action(AmendmentChains *chains, const Action *line, Check *check) {
    LastAmendment *last = g_hash_table_lookup(chains->last[AMENDED_ACTIONS], line->id);
    if (!last)
        return;
    last->seen = action_equal(line, last->correction.corrected) ||
                 (last->seen && keeps_correction(line, &last->correction, check->arena));
}

void amendment_chains_check_none_lost(const AmendmentChains *chains, AmendedJournal journal) {
    FOR_EACH (last, chains->in_order[journal])
        if (journal == AMENDED_ACTIONS && !(*last)->seen)
            problems_add(chains->problems, RULE_AMENDMENT_MISMATCH, (*last)->place,
                         "The action %s was amended here, and " RUN_ACTIONS " does not have it "
                         "as this left it.\nPut back what this amendment's \"new\" record says, "
                         "and make any further change with " NAME_OPERATION("action.amend") ".",
                         QUOTE((*last)->id));
        else if (!(*last)->retracted && !(*last)->seen)
            problems_add(
                chains->problems, RULE_AMENDMENT_MISMATCH, (*last)->place,
                "%s was amended here and never retracted, yet %s does not hold it.\n"
                "Put this amendment's \"new\" record back with " NAME_OPERATION("import") ".",
                QUOTE((*last)->id), run_amended_file(journal));
}
