#include "model/samples.h"

#include "base/text.h"

#define NONE NOT_INTERNED

/* What a sample id stands for. Sample ids and units must match one to one. */
typedef struct {
    uint32_t prompt;
    uint32_t subject_on_surface;
    uint32_t session;
} Unit;

/* A position in the set for each key. */
typedef struct {
    Interner *keys;
    GArray *positions;
} Positions;

struct Samples {
    const ObservationSet *attempts;
    /* A sample id is numbered as the attempts are, so it is found as the position of its first. */
    Interner *ids[ID_KINDS];
    uint32_t *hashes[ID_KINDS]; /* numbered as `ids` were, once those are gone */
    GArray *alone; /* of each session: its first attempt, or NONE from its second sample on */
    Positions first_of_unit;
    Positions valid_retries; /* by the position of a sample's first attempt, where that failed */
};

static GArray *new_position_array(void) {
    return g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

static Positions positions_new(void) {
    return (Positions){interner_new(), new_position_array()};
}

static Positions positions_copy(Positions original) {
    return (Positions){interner_copy(original.keys), g_array_copy(original.positions)};
}

static void positions_clear(Positions *table) {
    g_clear_pointer(&table->keys, interner_free);
    g_clear_pointer(&table->positions, g_array_unref);
}

/* Gives the first position that came with this key. */
static uint32_t positions_add(Positions table, const void *key, size_t length, uint32_t position) {
    bool is_new = false;
    uint32_t number = interner_add_bytes(table.keys, key, length, &is_new);
    if (is_new)
        g_array_append_val(table.positions, position);
    return g_array_index(table.positions, uint32_t, number);
}

/* Forgets the first key that has a position from `count` on, and all that were added after it. */
static uint32_t positions_cut(Positions table, size_t count) {
    uint32_t kept = 0;
    while (kept < table.positions->len && g_array_index(table.positions, uint32_t, kept) < count)
        kept++;
    interner_cut(table.keys, kept);
    g_array_set_size(table.positions, kept);
    return kept;
}

Samples *samples_new(const ObservationSet *attempts) {
    Samples *samples = g_new(Samples, 1);
    *samples = (Samples){
        .attempts = attempts,
        .ids = {interner_new(), interner_new()},
        .alone = new_position_array(),
        .first_of_unit = positions_new(),
        .valid_retries = positions_new(),
    };
    return samples;
}

Samples *samples_copy(const Samples *original, const ObservationSet *attempts) {
    Samples *samples = g_new(Samples, 1);
    *samples = (Samples){
        .attempts = attempts,
        .ids = {interner_copy(original->ids[SESSION_ID]), interner_copy(original->ids[SAMPLE_ID])},
        .alone = g_array_copy(original->alone),
        .first_of_unit = positions_copy(original->first_of_unit),
        .valid_retries = positions_copy(original->valid_retries),
    };
    return samples;
}

/* Frees all that only checks a new attempt. */
static void seal(Samples *samples) {
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        if (samples->ids[kind])
            interner_seal(samples->ids[kind]);
    g_clear_pointer(&samples->alone, g_array_unref);
    positions_clear(&samples->first_of_unit);
    positions_clear(&samples->valid_retries);
}

void samples_keep_only_hashes(Samples *samples) {
    seal(samples);
    for (IdKind kind = 0; kind < ID_KINDS; kind++) {
        g_autoptr(Interner) ids = g_steal_pointer(&samples->ids[kind]);
        samples->hashes[kind] = g_new(uint32_t, interner_count(ids));
        for (uint32_t number = 0; number < interner_count(ids); number++)
            samples->hashes[kind][number] = hashed_key(interner_text(ids, number)).hash;
    }
}

void samples_forget(Samples *samples, bool keeps_session_ids) {
    seal(samples);
    for (IdKind kind = 0; kind < ID_KINDS; kind++) {
        g_clear_pointer(&samples->hashes[kind], g_free);
        if (kind != SESSION_ID || !keeps_session_ids)
            g_clear_pointer(&samples->ids[kind], interner_free);
    }
}

void samples_free(Samples *samples) {
    samples_forget(samples, false);
    g_free(samples);
}

static Unit unit_at(const Samples *samples, uint32_t position) {
    const ObservationEntry *attempt = observation_set_get(samples->attempts, position);
    return (Unit){attempt->prompt,
                  observation_set_subject_row(samples->attempts, attempt)->subject_on_surface,
                  attempt->session};
}

/* Gives the position of the first attempt of the same unit. */
static uint32_t add_unit(Samples *samples, uint32_t position) {
    Unit unit = unit_at(samples, position);
    return positions_add(samples->first_of_unit, &unit, sizeof unit, position);
}

static const char *sample_id_at(const Samples *samples, uint32_t position) {
    return interner_text(samples->ids[SAMPLE_ID], position);
}

static void check_new_sample(Samples *samples, uint32_t session, uint32_t position, Check *check) {
    /* A session's only sample conflicts with none, and need not be remembered as a unit. */
    uint32_t *alone = &g_array_index(samples->alone, uint32_t, session);
    if (*alone == position)
        return;
    if (*alone != NONE)
        add_unit(samples, *alone);
    *alone = NONE;
    uint32_t first = add_unit(samples, position);
    if (first == position)
        return;
    check_report(check, RULE_SAMPLE_CONFLICT, "/sampleId",
                 "The sampleId is %s, but %s has the same question, surface, subject and session "
                 "under %s.\nA retry keeps its sampleId. An independent repeat needs a new "
                 "sessionId too.",
                 QUOTE(sample_id_at(samples, position)),
                 observation_set_name_place(samples->attempts, first, check),
                 QUOTE(sample_id_at(samples, first)));
}

static bool is_valid_at(const Samples *samples, uint32_t position) {
    return observation_set_get(samples->attempts, position)->status == STATUS_VALID;
}

/* Gives the position of the first valid attempt of the same sample. */
static uint32_t add_valid_retry(Samples *samples, uint32_t first, uint32_t position) {
    return is_valid_at(samples, first)
               ? first
               : positions_add(samples->valid_retries, &first, sizeof first, position);
}

static void check_retry(Samples *samples, uint32_t first, uint32_t position, Check *check) {
    Unit now = unit_at(samples, position), then = unit_at(samples, first);
    const char *other = now.prompt != then.prompt                           ? "question"
                        : now.subject_on_surface != then.subject_on_surface ? "subject or surface"
                        : now.session != then.session                       ? "session"
                                                                            : NULL;
    uint32_t valid =
        is_valid_at(samples, position) ? add_valid_retry(samples, first, position) : position;
    const char *id = sample_id_at(samples, position);
    if (other)
        check_report(check, RULE_SAMPLE_CONFLICT, "/sampleId",
                     "The sampleId %s is used on %s for another %s.\nGive each question, surface, "
                     "subject and session a sampleId of its own. A retry keeps all four.",
                     QUOTE(id), observation_set_name_place(samples->attempts, first, check), other);
    else if (valid != position)
        check_report(check, RULE_SAMPLE_REPEATED, "/sampleId",
                     "The sample %s already has a valid answer, on %s.\n"
                     "Keep one. An independent repeat needs a new session and a new sampleId.",
                     QUOTE(id), observation_set_name_place(samples->attempts, valid, check));
}

SampleKeys samples_expect(const Samples *samples, const Observation *observation) {
    SampleKeys keys = {{hashed_key(observation->session_id), hashed_key(observation->sample_id)}};
    for (IdKind kind = 0; kind < ID_KINDS; kind++)
        interner_expect(samples->ids[kind], keys.of[kind].hash);
    return keys;
}

void samples_add(Samples *samples, ObservationEntry *last, const SampleKeys *keys, Check *check) {
    uint32_t position = interner_count(samples->ids[SAMPLE_ID]);
    bool is_new = false;
    last->session = interner_add_hashed(samples->ids[SESSION_ID], keys->of[SESSION_ID], &is_new);
    if (is_new)
        g_array_append_val(samples->alone, position);
    uint32_t first = interner_append(samples->ids[SAMPLE_ID], keys->of[SAMPLE_ID]);
    if (first == position)
        check_new_sample(samples, last->session, position, check);
    else
        check_retry(samples, first, position, check);
}

void samples_skip(Samples *samples) {
    /* No sound record has an empty id. */
    interner_append(samples->ids[SAMPLE_ID], hashed_key(""));
}

/* A session's first unit is noted only along with its second, so units are not in journal order. */
static void cut_units(Samples *samples, size_t count) {
    g_autoptr(GArray) firsts = g_array_copy(samples->first_of_unit.positions);
    for (guint i = positions_cut(samples->first_of_unit, count); i < firsts->len; i++)
        if (g_array_index(firsts, uint32_t, i) < count)
            add_unit(samples, g_array_index(firsts, uint32_t, i));
}

void samples_cut(Samples *samples, size_t count) {
    uint32_t sessions = 0;
    for (size_t i = 0; i < count; i++)
        sessions = MAX(sessions, observation_set_get(samples->attempts, i)->session + 1);
    cut_units(samples, count);
    positions_cut(samples->valid_retries, count);
    interner_cut(samples->ids[SAMPLE_ID], (uint32_t)count);
    interner_cut(samples->ids[SESSION_ID], sessions);
    g_array_set_size(samples->alone, sessions);
}

static uint32_t number_of(const Samples *samples, const ObservationEntry *attempt, IdKind kind) {
    return kind == SESSION_ID ? attempt->session
                              : (uint32_t)observation_set_position(samples->attempts, attempt);
}

const char *samples_id(const Samples *samples, const ObservationEntry *attempt, IdKind kind) {
    const Interner *ids = samples->ids[kind];
    return ids ? interner_text(ids, number_of(samples, attempt, kind)) : NULL;
}

uint32_t samples_hash(const Samples *samples, const ObservationEntry *attempt, IdKind kind) {
    return samples->hashes[kind] ? samples->hashes[kind][number_of(samples, attempt, kind)]
                                 : hashed_key(samples_id(samples, attempt, kind)).hash;
}

bool samples_has_hash(const Samples *samples, uint32_t hash, IdKind kind) {
    return interner_has_hash(samples->ids[kind], hash);
}
