#include "workflow/verify/amendments.h"

#include "base/text.h"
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
} Last;

struct Trail {
    const Shape *shapes[AMENDED_JOURNALS];
    GHashTable *last[AMENDED_JOURNALS];
    LIST_OF(Last *) in_order[AMENDED_JOURNALS];
    Arena *arena;
    References *references;
    Findings *findings;
    Problems *problems;
};

/* The same for any layout of the same values. */
static Digest digest_of_record(const Shape *shape, const void *record) {
    g_autoptr(GString) line = g_string_new("");
    shape_write_line(line, shape, record);
    return digest_of_bytes(line->str, line->len);
}

static const void *read_version(const Trail *trail, const Amendment *amendment, const char *json,
                                const char *pointer, Check *check) {
    g_autoptr(Problems) unheard = problems_new();
    const void *record = shape_read_file(trail->shapes[amendment->journal], json, strlen(json),
                                         &(Check){unheard, .arena = check->arena});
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
        references_add(trail->references, capture->evidence_refs, check->place, false);
    else
        references_add_observation(trail->references, observation, check->place, false);
    return record;
}

static Last *add_last(Trail *trail, const Amendment *amendment) {
    Last *last = ARENA_NEW(trail->arena, Last, 1);
    last->id = arena_strdup(trail->arena, amendment->record_id);
    g_hash_table_insert(trail->last[amendment->journal], (char *)last->id, last);
    *LIST_ADD(trail->arena, trail->in_order[amendment->journal]) = last;
    return last;
}

static void take_amendment(const Record *record, Check *check, void *context) {
    Trail *trail = context;
    const Amendment *amendment = record->value;
    trail->findings->amendments++;
    if (!record->well_shaped)
        return;
    const Shape *shape = trail->shapes[amendment->journal];
    const void *old = read_version(trail, amendment, amendment->old_record, "/old", check);
    const void *left = old && amendment->new_record
                           ? read_version(trail, amendment, amendment->new_record, "/new", check)
                           : old;
    if (!old || !left)
        return;
    Last *last = g_hash_table_lookup(trail->last[amendment->journal], amendment->record_id);
    if (last && !last->retracted && !digest_equal(last->record, digest_of_record(shape, old)))
        check_report(check, RULE_AMENDMENT_MISMATCH, "/old",
                     "%s was not as %s left it, so a change between the two has no amendment.\n"
                     "Put " RUN_AMENDMENTS " back from a backup.",
                     QUOTE(last->id), check_name_place(check, last->place));
    last = last ? last : add_last(trail, amendment);
    *last = (Last){last->id, check->place, digest_of_record(shape, left), !amendment->new_record,
                   amendment->journal == AMENDED_OBSERVATIONS &&
                       ((const Observation *)old)->reviewed_at.at >= amendment->amended_at.at};
}

Trail *trail_read(const Source *amendments, const Panel *panel, References *references,
                  Findings *findings, const Job *job) {
    Trail *trail = g_new(Trail, 1);
    *trail = (Trail){{observation_shape(panel), &CAPTURE_SHAPE},
                     .arena = arena_new(),
                     references,
                     findings,
                     job->problems};
    for (AmendedJournal journal = 0; journal < AMENDED_JOURNALS; journal++)
        trail->last[journal] = g_hash_table_new(g_str_hash, g_str_equal);
    if (amendments)
        reader_run(&(Reader){&AMENDMENT_SHAPE, NULL, take_amendment, trail}, amendments, job);
    return trail;
}

void trail_free(Trail *trail) {
    for (AmendedJournal journal = 0; journal < AMENDED_JOURNALS; journal++)
        g_hash_table_unref(trail->last[journal]);
    arena_free(trail->arena);
    g_free(trail);
}

bool trail_has(const Trail *trail, AmendedJournal journal, const char *id) {
    return g_hash_table_contains(trail->last[journal], id);
}

void trail_check_record(Trail *trail, AmendedJournal journal, const char *id, const void *record,
                        bool may_return, Check *check) {
    Last *last = g_hash_table_lookup(trail->last[journal], id);
    if (!last)
        return;
    last->seen = true;
    bool same = digest_equal(last->record, digest_of_record(trail->shapes[journal], record));
    if (!last->retracted && !same)
        check_report(check, RULE_AMENDMENT_MISMATCH, NULL,
                     "%s is not as its last amendment, on %s, left it.\n"
                     "Put that amendment's \"new\" record back on this line, and make any further "
                     "change with `geoloop amend`.",
                     QUOTE(id), check_name_place(check, last->place));
    /* A later review has a later time, unless the clock could not tell the two apart. */
    if (!last->retracted || !same || last->reviewed_meanwhile)
        return;
    if (may_return)
        findings_add_unchecked(trail->findings, id, "retracted, and in the journal again",
                               check->place);
    else
        check_report(check, RULE_AMENDMENT_MISMATCH, NULL,
                     "%s was retracted on %s, and is still in the journal.\n"
                     "Retract it again with `geoloop void`.",
                     QUOTE(id), check_name_place(check, last->place));
}

void trail_check_none_lost(const Trail *trail, AmendedJournal journal) {
    FOR_EACH (last, trail->in_order[journal])
        if (!(*last)->retracted && !(*last)->seen)
            problems_add(trail->problems, RULE_AMENDMENT_MISMATCH, (*last)->place,
                         "%s was amended here and never retracted, yet %s does not hold it.\n"
                         "Put this amendment's \"new\" record back with `geoloop import`.",
                         QUOTE((*last)->id), AMENDED_FILES[journal]);
}
