#include "model/observation_set.h"

#include "base/stepped.h"
#include "base/text.h"
#include "base/url.h"
#include "model/samples.h"

const char *const BASIS_NAMES[] = {"reviewed", "suggested", "audited", "corrected", NULL};

struct ObservationSet {
    const Panel *panel;
    Arena *arena;
    GArray *list;   /* of ObservationEntry */
    Stepped *lines; /* each attempt's line, less its position */
    Interner *files;
    Interner *ids; /* numbered as `list` is */
    Samples *samples;
    SubjectTable *subjects;
    Interner *fact_keys;
    GPtrArray *facts; /* the distinct FactCounts, numbered as `fact_keys` are */
    Interner *retired;
    size_t uncuttable; /* no later attempt than this many changed any subject conditions */
    RunContext *run_context;
    ObservationSet *original; /* of a copy; else NULL */
};

ObservationSet *observation_set_new(const Panel *panel) {
    ObservationSet *attempts = g_atomic_rc_box_new(ObservationSet);
    *attempts = (ObservationSet){
        .panel = panel,
        .arena = arena_new(),
        .list = g_array_new(FALSE, FALSE, sizeof(ObservationEntry)),
        .lines = stepped_new(),
        .files = interner_new(),
        .ids = interner_new(),
        .samples = samples_new(attempts),
        .subjects = subject_table_new(),
        .fact_keys = interner_new(),
        .facts = g_ptr_array_new(),
        .retired = interner_new(),
    };
    attempts->run_context = ARENA_NEW(attempts->arena, RunContext, 1);
    return attempts;
}

ObservationSet *observation_set_share(ObservationSet *attempts) {
    return g_atomic_rc_box_acquire(attempts);
}

ObservationSet *observation_set_copy(ObservationSet *original) {
    ObservationSet *copy = g_atomic_rc_box_new(ObservationSet);
    *copy = (ObservationSet){
        .panel = original->panel,
        .arena = arena_new(),
        .list = g_array_copy(original->list),
        .lines = g_array_copy(original->lines),
        .files = interner_copy(original->files),
        .ids = interner_copy(original->ids),
        .samples = samples_copy(original->samples, copy),
        .subjects = subject_table_copy(original->subjects),
        .fact_keys = interner_copy(original->fact_keys),
        .facts = g_ptr_array_copy(original->facts, NULL, NULL),
        .retired = interner_copy(original->retired),
        .uncuttable = original->uncuttable,
        .original = observation_set_share(original),
    };
    copy->run_context = ARENA_NEW(copy->arena, RunContext, 1);
    *copy->run_context = *original->run_context;
    return copy;
}

void observation_set_keep_only_hashes(ObservationSet *attempts) {
    samples_keep_only_hashes(attempts->samples);
}

void observation_set_shrink(ObservationSet *attempts, unsigned kept) {
    samples_forget(attempts->samples, kept & KEEP_SESSION_IDS);
    if (!(kept & KEEP_FINDING))
        interner_seal(attempts->ids);
}

static void clear(void *set) {
    ObservationSet *attempts = set;
    g_array_unref(attempts->list);
    g_array_unref(attempts->lines);
    interner_free(attempts->files);
    interner_free(attempts->ids);
    samples_free(attempts->samples);
    subject_table_free(attempts->subjects);
    interner_free(attempts->fact_keys);
    g_ptr_array_unref(attempts->facts);
    interner_free(attempts->retired);
    arena_free(attempts->arena);
    observation_set_free(attempts->original);
}

void observation_set_free(ObservationSet *attempts) {
    if (attempts)
        g_atomic_rc_box_release_full(attempts, clear);
}

static ObservationEntry *entry_at(const ObservationSet *attempts, size_t position) {
    return &g_array_index(attempts->list, ObservationEntry, position);
}

static uint16_t marks_of(const Observation *o) {
    return (uint16_t)(labels_marks(o) | MARK_SOURCES_KNOWN |
                      MARK_OVERVIEW_SOUGHT * (o->overview_present != MAYBE_UNKNOWN) |
                      MARK_OVERVIEW_SHOWN * (o->overview_present == MAYBE_YES) |
                      MARK_UNREVIEWED * !o->reviewed_by |
                      MARK_COMMERCIAL * (o->prompt->intent == INTENT_COMMERCIAL));
}

static uint16_t site_marks(const Tracked *tracked, const Observation *o) {
    if (!tracked || !tracked->sites.count || !o->classification)
        return 0;
    bool cited = o->classification->citation_urls.count > 0;
    FOR_EACH (url, o->source_urls) {
        Host host;
        /* Only further domains are checked here: the reviewer decides for the main one. */
        cited = cited || (url_parse_web(*url, &host) && !host_is_within(host.name, o->domain) &&
                          tracked_owns_host(tracked, host.name));
    }
    return MARK_HAS_SITES | MARK_SITE_CITED * cited;
}

/* Few counts differ, so attempts share them. */
static const FactCounts *count_facts(ObservationSet *attempts, const Observation *o) {
    if (o->fact_checks.count == 0)
        return NULL;
    FactCounts facts = {0};
    FOR_EACH (fact, o->fact_checks)
        facts.count[fact->category][fact->verdict]++;
    bool is_new = false;
    uint32_t number = interner_add_bytes(attempts->fact_keys, &facts, sizeof facts, &is_new);
    if (is_new)
        g_ptr_array_add(attempts->facts,
                        memcpy(ARENA_NEW(attempts->arena, FactCounts, 1), &facts, sizeof facts));
    return attempts->facts->pdata[number];
}

static void take_labels(ObservationSet *attempts, ObservationEntry *attempt, const Observation *o) {
    attempt->marks =
        marks_of(o) | site_marks(observation_set_subject_row(attempts, attempt)->tracked, o);
    attempt->facts = count_facts(attempts, o);
}

static uint32_t number_file(ObservationSet *attempts, const char *file) {
    uint32_t count = interner_count(attempts->files);
    bool is_last = count && strcmp(interner_text(attempts->files, count - 1), file) == 0;
    return is_last ? count - 1 : interner_add(attempts->files, file, NULL);
}

static ObservationEntry *add_entry(ObservationSet *attempts, const Observation *o, Place place) {
    uint32_t position = attempts->list->len;
    stepped_set(attempts->lines, position, (uint32_t)place.line - position);
    ObservationEntry attempt = {
        .observed_at = o->observed_at.at,
        .file = (uint16_t)number_file(attempts, place.file ? place.file : ""),
        .status = o->status,
    };
    g_array_append_val(attempts->list, attempt);
    return entry_at(attempts, position);
}

static const char *add_id(ObservationSet *attempts, HashedKey id, Check *check) {
    uint32_t first = interner_append(attempts->ids, id);
    if (first != attempts->list->len - 1)
        check_report(
            check, RULE_DUPLICATE_ID, "/id",
            "The id %s is already used on %s.\nGive a new attempt a new id. To pass over records "
            "that a journal already holds, import with " NAME_FIELD("skipExisting") ".",
            QUOTE(id.bytes), observation_set_name_place(attempts, first, check));
    return interner_text(attempts->ids, first);
}

static void describe(ObservationSet *attempts, ObservationEntry *last, const Observation *o,
                     Check *check) {
    bool changed = false;
    last->subject_conditions =
        subject_table_add(attempts->subjects, o, attempts->run_context->roster, &changed, check);
    if (changed)
        attempts->uncuttable = attempts->list->len;
    last->prompt = (uint32_t)(o->prompt - attempts->panel->prompts.items);
    take_labels(attempts, last, o);
}

void observation_set_add(ObservationSet *attempts, const Observation *observation, Check *check) {
    if (!observation->id)
        return;
    HashedKey id = hashed_key(observation->id);
    interner_expect(attempts->ids, id.hash);
    ObservationEntry *attempt = add_entry(attempts, observation, check->place);
    if (!observation->prompt || !observation->domain) {
        attempt->id = add_id(attempts, id, check);
        samples_skip(attempts->samples);
        return;
    }
    /* The three tables of ids are large, so the other work is done while they are fetched. */
    SampleKeys keys = samples_expect(attempts->samples, observation);
    describe(attempts, attempt, observation, check);
    attempt->id = add_id(attempts, id, check);
    samples_add(attempts->samples, attempt, &keys, check);
}

static bool is_same_attempt(const ObservationSet *attempts, const ObservationEntry *attempt,
                            const Observation *o) {
    const SubjectRow *row = observation_set_subject_row(attempts, attempt);
    const SubjectConditions *held = &row->key;
    return text_equal(o->id, attempt->id) && o->status == attempt->status &&
           o->observed_at.at == attempt->observed_at &&
           o->prompt == observation_set_prompt(attempts, attempt) &&
           text_equal(o->sample_id, samples_id(attempts->samples, attempt, SAMPLE_ID)) &&
           text_equal(o->session_id, observation_set_session_id(attempts, attempt)) &&
           text_equal(o->subject.id, held->subject_id) &&
           (row->tracked || text_equal(o->subject.name, held->subject_name)) &&
           text_equal(o->domain, held->subject_domain) &&
           conditions_compare(&o->conditions, &held->conditions) == 0;
}

bool observation_set_relabel(ObservationSet *attempts, size_t position,
                             const Observation *observation) {
    ObservationEntry *attempt = entry_at(attempts, position);
    if (!is_same_attempt(attempts, attempt, observation))
        return false;
    bool sources_known = attempt->marks & MARK_SOURCES_KNOWN;
    take_labels(attempts, attempt, observation);
    if (!sources_known)
        observation_set_note_sources_unknown(attempts, position);
    return true;
}

bool observation_set_cut(ObservationSet *attempts, size_t count) {
    if (count < attempts->uncuttable)
        return false;
    samples_cut(attempts->samples, count);
    stepped_cut(attempts->lines, (uint32_t)count);
    interner_cut(attempts->ids, (uint32_t)count);
    g_array_set_size(attempts->list, (guint)count);
    return true;
}

void observation_set_add_marks(ObservationSet *attempts, size_t position, unsigned marks) {
    entry_at(attempts, position)->marks |= (uint16_t)marks;
}

void observation_set_note_sources_unknown(ObservationSet *attempts, size_t position) {
    entry_at(attempts, position)->marks &= (uint16_t)~MARK_SOURCES_KNOWN;
}

void observation_set_retire(ObservationSet *attempts, const char *id) {
    interner_add(attempts->retired, id, NULL);
}

bool observation_set_is_retired(const ObservationSet *attempts, const char *id) {
    return interner_find(attempts->retired, id) != NOT_INTERNED;
}

RunContext *observation_set_run_context(const ObservationSet *attempts) {
    return attempts->run_context;
}

const Panel *observation_set_panel(const ObservationSet *attempts) {
    return attempts->panel;
}

size_t observation_set_count(const ObservationSet *attempts) {
    return attempts->list->len;
}

const ObservationEntry *observation_set_get(const ObservationSet *attempts, size_t position) {
    return entry_at(attempts, position);
}

size_t observation_set_position(const ObservationSet *attempts, const ObservationEntry *attempt) {
    uintptr_t offset = (uintptr_t)attempt - (uintptr_t)attempts->list->data;
    return MIN(offset / sizeof *attempt, attempts->list->len);
}

const ObservationEntry *observation_set_find(const ObservationSet *attempts, const char *id) {
    uint32_t position = interner_find(attempts->ids, id);
    return position == NOT_INTERNED ? NULL : entry_at(attempts, position);
}

size_t observation_set_subject_conditions_count(const ObservationSet *attempts) {
    return subject_table_count(attempts->subjects);
}

const SubjectConditions *observation_set_subject_conditions(const ObservationSet *attempts,
                                                            uint32_t subject_conditions) {
    return &subject_table_get(attempts->subjects, subject_conditions)->key;
}

const SubjectRow *observation_set_subject_row(const ObservationSet *attempts,
                                              const ObservationEntry *attempt) {
    return subject_table_get(attempts->subjects, attempt->subject_conditions);
}

const Prompt *observation_set_prompt(const ObservationSet *attempts,
                                     const ObservationEntry *attempt) {
    return &attempts->panel->prompts.items[attempt->prompt];
}

Place observation_set_place(const ObservationSet *attempts, const ObservationEntry *attempt) {
    const char *file = interner_text(attempts->files, attempt->file);
    uint32_t position = (uint32_t)observation_set_position(attempts, attempt);
    return (Place){*file ? file : NULL, stepped_get(attempts->lines, position) + position};
}

const char *observation_set_name_place(const ObservationSet *attempts, size_t position,
                                       const Check *check) {
    return check_name_place(check, observation_set_place(attempts, entry_at(attempts, position)));
}

const char *observation_set_session_id(const ObservationSet *attempts,
                                       const ObservationEntry *attempt) {
    return samples_id(attempts->samples, attempt, SESSION_ID);
}

const Samples *observation_set_samples(const ObservationSet *attempts) {
    return attempts->samples;
}
