#include "model/observation_set.h"

#include "base/interner.h"
#include "base/text.h"
#include "base/url.h"

#define NONE NOT_INTERNED

const char *const BASIS_NAMES[] = {"reviewed", "suggested", "audited", "corrected", NULL};

/* What a sample id stands for. Sample ids and units must match one to one. */
typedef struct {
    uint32_t prompt;
    uint32_t subject_on_surface;
    uint32_t session;
} Unit;

typedef struct {
    uint32_t first; /* positions of attempts */
    uint32_t valid;
} SampleState;

typedef struct {
    uint32_t valid; /* positions of attempts */
    uint32_t alone; /* its first attempt while it has one sample, else NONE */
} SessionState;

typedef struct {
    SubjectConditions subject_conditions;
    uint32_t subject_on_surface;
    const Tracked *tracked; /* or NULL */
} SubjectConditionsState;

struct ObservationSet {
    const Panel *panel;
    Arena *arena;
    GString *key; /* scratch */
    GArray *list; /* of ObservationEntry */
    Interner *files;
    Interner *ids; /* numbered as `list` is */
    /* Each interner's numbers index the array after it. */
    Interner *sample_ids;
    GArray *samples;
    Interner *session_ids;
    GArray *sessions;
    Interner *units;
    GArray *first_of_unit;
    Interner *subject_conditions_keys;
    GPtrArray *all_subject_conditions;
    Interner *subjects_on_surfaces;
    Interner *retired;
    GHashTable *spellings; /* of subject ids, by domain and folded id */
    size_t uncuttable;     /* no later attempt than this many changed any subject conditions */
    RunContext *run_context;
    ObservationSet *original; /* of a copy; else NULL */
};

int subject_conditions_compare_subjects(const SubjectConditions *a, const SubjectConditions *b) {
    int order = strcmp(a->subject_id, b->subject_id);
    order = order ? order : strcmp(a->subject_domain, b->subject_domain);
    order = order ? order : strcmp(a->subject_kind, b->subject_kind);
    return order ? order : a->control - b->control;
}

int subject_conditions_compare(const SubjectConditions *a, const SubjectConditions *b) {
    int order = subject_conditions_compare_subjects(a, b);
    return order ? order : conditions_compare(&a->conditions, &b->conditions);
}

static GArray *array_of(size_t item_size) {
    return g_array_new(FALSE, FALSE, (guint)item_size);
}

ObservationSet *observation_set_new(const Panel *panel) {
    ObservationSet *attempts = g_atomic_rc_box_new(ObservationSet);
    *attempts = (ObservationSet){
        .panel = panel,
        .arena = arena_new(),
        .key = g_string_new(""),
        .list = array_of(sizeof(ObservationEntry)),
        .files = interner_new(),
        .ids = interner_new(),
        .sample_ids = interner_new(),
        .samples = array_of(sizeof(SampleState)),
        .session_ids = interner_new(),
        .sessions = array_of(sizeof(SessionState)),
        .units = interner_new(),
        .first_of_unit = array_of(sizeof(uint32_t)),
        .subject_conditions_keys = interner_new(),
        .all_subject_conditions = g_ptr_array_new(),
        .subjects_on_surfaces = interner_new(),
        .retired = interner_new(),
        .spellings = g_hash_table_new(g_str_hash, g_str_equal),
    };
    attempts->run_context = ARENA_NEW(attempts->arena, RunContext, 1);
    return attempts;
}

ObservationSet *observation_set_share(ObservationSet *attempts) {
    return g_atomic_rc_box_acquire(attempts);
}

static void copy_spelling(void *key, void *spelling, void *spellings) {
    g_hash_table_insert(spellings, key, spelling);
}

ObservationSet *observation_set_copy(ObservationSet *original) {
    ObservationSet *copy = g_atomic_rc_box_new(ObservationSet);
    *copy = (ObservationSet){
        .panel = original->panel,
        .arena = arena_new(),
        .key = g_string_new(""),
        .list = g_array_copy(original->list),
        .files = interner_copy(original->files),
        .ids = interner_copy(original->ids),
        .sample_ids = interner_copy(original->sample_ids),
        .samples = g_array_copy(original->samples),
        .session_ids = interner_copy(original->session_ids),
        .sessions = g_array_copy(original->sessions),
        .units = interner_copy(original->units),
        .first_of_unit = g_array_copy(original->first_of_unit),
        .subject_conditions_keys = interner_copy(original->subject_conditions_keys),
        .all_subject_conditions = g_ptr_array_new(),
        .subjects_on_surfaces = interner_copy(original->subjects_on_surfaces),
        .retired = interner_copy(original->retired),
        .spellings = g_hash_table_new(g_str_hash, g_str_equal),
        .uncuttable = original->uncuttable,
        .original = observation_set_share(original),
    };
    copy->run_context = ARENA_NEW(copy->arena, RunContext, 1);
    *copy->run_context = *original->run_context;
    for (guint i = 0; i < original->all_subject_conditions->len; i++) {
        SubjectConditionsState *state = ARENA_NEW(copy->arena, SubjectConditionsState, 1);
        *state = *(const SubjectConditionsState *)original->all_subject_conditions->pdata[i];
        g_ptr_array_add(copy->all_subject_conditions, state);
    }
    g_hash_table_foreach(original->spellings, copy_spelling, copy->spellings);
    return copy;
}

void observation_set_seal(ObservationSet *attempts) {
    if (!attempts->samples)
        return;
    interner_seal(attempts->sample_ids);
    interner_seal(attempts->session_ids);
    g_clear_pointer(&attempts->samples, g_array_unref);
    g_clear_pointer(&attempts->sessions, g_array_unref);
    g_clear_pointer(&attempts->units, interner_free);
    g_clear_pointer(&attempts->first_of_unit, g_array_unref);
}

void observation_set_forget_samples(ObservationSet *attempts) {
    observation_set_seal(attempts);
    g_clear_pointer(&attempts->sample_ids, interner_free);
}

static void clear(void *set) {
    ObservationSet *attempts = set;
    observation_set_forget_samples(attempts);
    Interner *interners[] = {attempts->files,
                             attempts->ids,
                             attempts->session_ids,
                             attempts->subject_conditions_keys,
                             attempts->subjects_on_surfaces,
                             attempts->retired};
    for (size_t i = 0; i < G_N_ELEMENTS(interners); i++)
        interner_free(interners[i]);
    g_array_unref(attempts->list);
    g_hash_table_unref(attempts->spellings);
    g_ptr_array_unref(attempts->all_subject_conditions);
    g_string_free(attempts->key, TRUE);
    arena_free(attempts->arena);
    observation_set_free(attempts->original);
}

void observation_set_free(ObservationSet *attempts) {
    if (attempts)
        g_atomic_rc_box_release_full(attempts, clear);
}

static const char *name_earlier(const ObservationSet *attempts, uint32_t position,
                                const Check *check) {
    return check_name_place(
        check, observation_set_place(attempts, observation_set_get(attempts, position)));
}

static void add_id(ObservationSet *attempts, ObservationEntry *attempt, const char *id,
                   Check *check) {
    bool is_new = false;
    uint32_t number = interner_add(attempts->ids, id, &is_new);
    attempt->id = interner_text(attempts->ids, number);
    if (is_new)
        return;
    /* A key that no id can equal takes this position's number. */
    const uint32_t filler[] = {0, attempts->list->len};
    interner_add_bytes(attempts->ids, filler, sizeof filler, NULL);
    check_report(
        check, RULE_DUPLICATE_ID, "/id",
        "The id %s is already used on %s.\nGive a new attempt a new id. To pass over records "
        "that a log already holds, import with " NAME_FIELD("skipExisting") ".",
        QUOTE(id), name_earlier(attempts, number, check));
}

static SubjectConditions copy_subject_conditions(const Observation *o, Arena *arena) {
    SubjectConditions subject_conditions = {
        arena_strdup(arena, o->subject.id), arena_strdup(arena, o->subject.name),
        arena_strdup(arena, o->domain),     o->prompt->subject_kind,
        prompt_is_control(o->prompt),       o->conditions};
    subject_conditions.conditions.surface = arena_strdup(arena, o->conditions.surface);
    subject_conditions.conditions.model = arena_strdup(arena, o->conditions.model);
    subject_conditions.conditions.country = arena_strdup(arena, o->conditions.country);
    return subject_conditions;
}

static void check_spelling(ObservationSet *attempts, const SubjectConditions *subject_conditions,
                           Check *check) {
    g_autofree char *folded = g_strstrip(g_ascii_strdown(subject_conditions->subject_id, -1));
    char *key = arena_printf(attempts->arena, "%s %s", subject_conditions->subject_domain, folded);
    const char *earlier = g_hash_table_lookup(attempts->spellings, key);
    if (!earlier)
        g_hash_table_insert(attempts->spellings, key, (char *)subject_conditions->subject_id);
    else if (strcmp(earlier, subject_conditions->subject_id) != 0)
        check_report(check, RULE_LIKELY_SLIP, "/subject/id",
                     "The subject %s is counted apart from %s, on the same domain.\nIf they are "
                     "one company, spell the id the same way.",
                     QUOTE(subject_conditions->subject_id), QUOTE(earlier));
}

static uint32_t add_subject_conditions(ObservationSet *attempts, const Observation *o,
                                       Check *check) {
    const Conditions *conditions = &o->conditions;
    const char choices[] = {(char)conditions->method, (char)conditions->context,
                            (char)conditions->location, (char)prompt_is_control(o->prompt)};
    const char *const parts[] = {
        o->subject.id,           o->domain,         conditions->surface,
        o->prompt->subject_kind, conditions->model, conditions->country ? conditions->country : ""};
    size_t ends[G_N_ELEMENTS(parts) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        ends[i + 1] = ends[i] + strlen(parts[i]) + 1;
    GString *key = g_string_set_size(attempts->key, ends[G_N_ELEMENTS(parts)] + sizeof choices);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        memcpy(key->str + ends[i], parts[i], ends[i + 1] - ends[i]);
    memcpy(key->str + key->len - sizeof choices, choices, sizeof choices);
    size_t subject_on_surface = ends[3];

    bool is_new = false;
    uint32_t number =
        interner_add_bytes(attempts->subject_conditions_keys, key->str, key->len, &is_new);
    if (is_new) {
        SubjectConditionsState *state = ARENA_NEW(attempts->arena, SubjectConditionsState, 1);
        state->subject_conditions = copy_subject_conditions(o, attempts->arena);
        state->subject_on_surface =
            interner_add_bytes(attempts->subjects_on_surfaces, key->str, subject_on_surface, NULL);
        if (attempts->run_context->roster)
            state->tracked = roster_find(attempts->run_context->roster, o->subject.id);
        check_spelling(attempts, &state->subject_conditions, check);
        g_ptr_array_add(attempts->all_subject_conditions, state);
    }
    SubjectConditions *subject_conditions = attempts->all_subject_conditions->pdata[number];
    bool renames = strcmp(o->subject.name, subject_conditions->subject_name) < 0;
    if (renames)
        subject_conditions->subject_name = arena_strdup(attempts->arena, o->subject.name);
    if (is_new || renames)
        attempts->uncuttable = attempts->list->len + 1;
    return number;
}

static void add_session(ObservationSet *attempts, ObservationEntry *attempt,
                        const char *session_id) {
    bool is_new = false;
    attempt->session = interner_add(attempts->session_ids, session_id, &is_new);
    if (is_new)
        g_array_append_vals(attempts->sessions, &(SessionState){NONE, attempts->list->len}, 1);
    uint32_t *valid = &g_array_index(attempts->sessions, SessionState, attempt->session).valid;
    if (attempt->status == STATUS_VALID && *valid == NONE)
        *valid = attempts->list->len;
}

static Unit unit_of(const ObservationSet *attempts, const ObservationEntry *attempt) {
    const SubjectConditionsState *state =
        attempts->all_subject_conditions->pdata[attempt->subject_conditions];
    return (Unit){attempt->prompt, state->subject_on_surface, attempt->session};
}

/* Gives the position of the first attempt of that unit. */
static uint32_t add_unit(ObservationSet *attempts, const ObservationEntry *attempt,
                         uint32_t position) {
    Unit unit = unit_of(attempts, attempt);
    bool is_new = false;
    uint32_t number = interner_add_bytes(attempts->units, &unit, sizeof unit, &is_new);
    if (is_new)
        g_array_append_val(attempts->first_of_unit, position);
    return g_array_index(attempts->first_of_unit, uint32_t, number);
}

static void check_new_sample(ObservationSet *attempts, const ObservationEntry *attempt,
                             Check *check) {
    /* A session's only sample conflicts with none, and need not be remembered as a unit. */
    uint32_t *alone = &g_array_index(attempts->sessions, SessionState, attempt->session).alone;
    if (*alone == attempts->list->len)
        return;
    if (*alone != NONE)
        add_unit(attempts, observation_set_get(attempts, *alone), *alone);
    *alone = NONE;
    uint32_t first = add_unit(attempts, attempt, attempts->list->len);
    if (first == attempts->list->len)
        return;
    check_report(check, RULE_SAMPLE_CONFLICT, "/sampleId",
                 "The sampleId is %s, but %s has the same question, surface, subject and session "
                 "under %s.\nA retry keeps its sampleId. An independent repeat needs a new "
                 "sessionId too.",
                 QUOTE(observation_set_sample_id(attempts, attempt)),
                 name_earlier(attempts, first, check),
                 QUOTE(observation_set_sample_id(attempts, observation_set_get(attempts, first))));
}

static void check_known_sample(const ObservationSet *attempts, const ObservationEntry *attempt,
                               const SampleState *sample, Check *check) {
    Unit now = unit_of(attempts, attempt);
    Unit first = unit_of(attempts, observation_set_get(attempts, sample->first));
    const char *other = now.prompt != first.prompt                           ? "question"
                        : now.subject_on_surface != first.subject_on_surface ? "subject or surface"
                        : now.session != first.session                       ? "session"
                                                                             : NULL;
    const char *id = observation_set_sample_id(attempts, attempt);
    if (other)
        check_report(check, RULE_SAMPLE_CONFLICT, "/sampleId",
                     "The sampleId %s is used on %s for another %s.\nGive each question, surface, "
                     "subject and session a sampleId of its own. A retry keeps all four.",
                     QUOTE(id), name_earlier(attempts, sample->first, check), other);
    else if (attempt->status == STATUS_VALID && sample->valid != NONE)
        check_report(check, RULE_SAMPLE_REPEATED, "/sampleId",
                     "The sample %s already has a valid answer, on %s.\n"
                     "Keep one. An independent repeat needs a new session and a new sampleId.",
                     QUOTE(id), name_earlier(attempts, sample->valid, check));
}

static void add_sample(ObservationSet *attempts, ObservationEntry *attempt, const char *sample_id,
                       Check *check) {
    bool is_new = false;
    attempt->sample = interner_add(attempts->sample_ids, sample_id, &is_new);
    if (is_new)
        g_array_append_vals(attempts->samples, &(SampleState){attempts->list->len, NONE}, 1);
    SampleState *sample = &g_array_index(attempts->samples, SampleState, attempt->sample);
    if (is_new)
        check_new_sample(attempts, attempt, check);
    else
        check_known_sample(attempts, attempt, sample, check);
    if (attempt->status == STATUS_VALID && sample->valid == NONE)
        sample->valid = attempts->list->len;
}

static uint16_t marks_of(const Observation *o) {
    return (uint16_t)(labels_marks(o) | MARK_SOURCES_KNOWN |
                      MARK_OVERVIEW_SOUGHT * (o->overview_present != MAYBE_UNKNOWN) |
                      MARK_OVERVIEW_SHOWN * (o->overview_present == MAYBE_YES) |
                      MARK_UNREVIEWED * !o->reviewed_by |
                      MARK_COMMERCIAL * (o->prompt->intent == INTENT_COMMERCIAL));
}

static uint16_t site_marks(const SubjectConditionsState *state, const Observation *o) {
    if (!state->tracked || !state->tracked->sites.count || !o->classification)
        return 0;
    bool cited = o->classification->citation_urls.count > 0;
    FOR_EACH (url, o->source_urls) {
        Host host;
        /* Only further domains are checked here: the reviewer decides for the main one. */
        cited = cited || (url_parse_web(*url, &host) && !host_is_within(host.name, o->domain) &&
                          tracked_owns_host(state->tracked, host.name));
    }
    return MARK_HAS_SITES | MARK_SITE_CITED * cited;
}

static const FactCounts *count_facts(const Observation *o, Arena *arena) {
    if (o->fact_checks.count == 0)
        return NULL;
    FactCounts *facts = ARENA_NEW(arena, FactCounts, 1);
    FOR_EACH (fact, o->fact_checks)
        facts->count[fact->category][fact->verdict]++;
    return facts;
}

void observation_set_add(ObservationSet *attempts, const Observation *observation, Check *check) {
    if (!observation->id)
        return;
    ObservationEntry attempt = {
        .observed_at = observation->observed_at.at,
        .line = (uint32_t)check->place.line,
        .file = (uint16_t)interner_add(attempts->files, check->place.file ? check->place.file : "",
                                       NULL),
        .status = observation->status,
    };
    bool is_sound = observation->prompt && observation->domain;
    if (is_sound) {
        interner_expect(attempts->session_ids, observation->session_id);
        interner_expect(attempts->sample_ids, observation->sample_id);
    }
    add_id(attempts, &attempt, observation->id, check);
    if (is_sound) {
        attempt.prompt = (uint32_t)(observation->prompt - attempts->panel->prompts.items);
        attempt.subject_conditions = add_subject_conditions(attempts, observation, check);
        attempt.marks =
            marks_of(observation) |
            site_marks(attempts->all_subject_conditions->pdata[attempt.subject_conditions],
                       observation);
        attempt.facts = count_facts(observation, attempts->arena);
        add_session(attempts, &attempt, observation->session_id);
        add_sample(attempts, &attempt, observation->sample_id, check);
    }
    g_array_append_val(attempts->list, attempt);
}

static bool is_same_attempt(const ObservationSet *attempts, const ObservationEntry *attempt,
                            const Observation *o) {
    const SubjectConditions *held =
        observation_set_subject_conditions(attempts, attempt->subject_conditions);
    return text_equal(o->id, attempt->id) && o->status == attempt->status &&
           o->observed_at.at == attempt->observed_at &&
           o->prompt == observation_set_prompt(attempts, attempt) &&
           text_equal(o->sample_id, observation_set_sample_id(attempts, attempt)) &&
           text_equal(o->session_id, observation_set_session_id(attempts, attempt)) &&
           text_equal(o->subject.id, held->subject_id) &&
           text_equal(o->subject.name, held->subject_name) &&
           text_equal(o->domain, held->subject_domain) &&
           conditions_compare(&o->conditions, &held->conditions) == 0;
}

bool observation_set_relabel(ObservationSet *attempts, size_t position,
                             const Observation *observation) {
    ObservationEntry *attempt = &g_array_index(attempts->list, ObservationEntry, position);
    if (!is_same_attempt(attempts, attempt, observation))
        return false;
    bool sources_known = attempt->marks & MARK_SOURCES_KNOWN;
    attempt->marks =
        marks_of(observation) |
        site_marks(attempts->all_subject_conditions->pdata[attempt->subject_conditions],
                   observation);
    attempt->facts = count_facts(observation, attempts->arena);
    if (!sources_known)
        observation_set_note_sources_unknown(attempts, position);
    return true;
}

static void cut_table(Interner *keys, GArray *values, uint32_t count) {
    interner_cut(keys, count);
    g_array_set_size(values, count);
}

/* A session's first unit is noted only along with its second, so units are not in journal order. */
static void cut_units(ObservationSet *attempts, size_t count) {
    g_autoptr(GArray) firsts = g_array_copy(attempts->first_of_unit);
    uint32_t kept = 0;
    while (kept < firsts->len && g_array_index(firsts, uint32_t, kept) < count)
        kept++;
    cut_table(attempts->units, attempts->first_of_unit, kept);
    for (guint i = kept; i < firsts->len; i++) {
        uint32_t first = g_array_index(firsts, uint32_t, i);
        if (first < count)
            add_unit(attempts, observation_set_get(attempts, first), first);
    }
}

bool observation_set_cut(ObservationSet *attempts, size_t count) {
    if (count < attempts->uncuttable)
        return false;
    uint32_t samples = 0;
    uint32_t sessions = 0;
    for (size_t i = 0; i < count; i++) {
        samples = MAX(samples, observation_set_get(attempts, i)->sample + 1);
        sessions = MAX(sessions, observation_set_get(attempts, i)->session + 1);
    }
    for (size_t i = count; i < attempts->list->len; i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        SampleState *sample = &g_array_index(attempts->samples, SampleState, attempt->sample);
        SessionState *session = &g_array_index(attempts->sessions, SessionState, attempt->session);
        sample->valid = sample->valid < count ? sample->valid : NONE;
        session->valid = session->valid < count ? session->valid : NONE;
    }
    cut_units(attempts, count);
    cut_table(attempts->sample_ids, attempts->samples, samples);
    cut_table(attempts->session_ids, attempts->sessions, sessions);
    interner_cut(attempts->ids, (uint32_t)count);
    g_array_set_size(attempts->list, (guint)count);
    return true;
}

void observation_set_add_marks(ObservationSet *attempts, size_t position, unsigned marks) {
    g_array_index(attempts->list, ObservationEntry, position).marks |= (uint16_t)marks;
}

void observation_set_note_sources_unknown(ObservationSet *attempts, size_t position) {
    g_array_index(attempts->list, ObservationEntry, position).marks &=
        (uint16_t)~MARK_SOURCES_KNOWN;
}

void observation_set_retire(ObservationSet *attempts, const char *id) {
    interner_add(attempts->retired, id, NULL);
}

bool observation_set_is_retired(const ObservationSet *attempts, const char *id) {
    return interner_find(attempts->retired, id) != NONE;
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
    return &g_array_index(attempts->list, ObservationEntry, position);
}

static const ObservationEntry *attempt_or_null(const ObservationSet *attempts, uint32_t position) {
    return position == NONE ? NULL : observation_set_get(attempts, position);
}

size_t observation_set_position(const ObservationSet *attempts, const ObservationEntry *attempt) {
    uintptr_t offset = (uintptr_t)attempt - (uintptr_t)attempts->list->data;
    return MIN(offset / sizeof *attempt, attempts->list->len);
}

const ObservationEntry *observation_set_find(const ObservationSet *attempts, const char *id) {
    return attempt_or_null(attempts, interner_find(attempts->ids, id));
}

const ObservationEntry *observation_set_valid_in_session(const ObservationSet *attempts,
                                                         const char *session_id) {
    uint32_t number = interner_find(attempts->session_ids, session_id);
    return number == NONE
               ? NULL
               : attempt_or_null(attempts,
                                 g_array_index(attempts->sessions, SessionState, number).valid);
}

const ObservationEntry *observation_set_valid_in_sample(const ObservationSet *attempts,
                                                        const char *sample_id) {
    uint32_t number = interner_find(attempts->sample_ids, sample_id);
    return number == NONE
               ? NULL
               : attempt_or_null(attempts,
                                 g_array_index(attempts->samples, SampleState, number).valid);
}

size_t observation_set_subject_conditions_count(const ObservationSet *attempts) {
    return attempts->all_subject_conditions->len;
}

const SubjectConditions *observation_set_subject_conditions(const ObservationSet *attempts,
                                                            uint32_t subject_conditions) {
    return attempts->all_subject_conditions->pdata[subject_conditions];
}

const Prompt *observation_set_prompt(const ObservationSet *attempts,
                                     const ObservationEntry *attempt) {
    return &attempts->panel->prompts.items[attempt->prompt];
}

Place observation_set_place(const ObservationSet *attempts, const ObservationEntry *attempt) {
    const char *file = interner_text(attempts->files, attempt->file);
    return (Place){*file ? file : NULL, attempt->line};
}

const char *observation_set_sample_id(const ObservationSet *attempts,
                                      const ObservationEntry *attempt) {
    return interner_text(attempts->sample_ids, attempt->sample);
}

const char *observation_set_session_id(const ObservationSet *attempts,
                                       const ObservationEntry *attempt) {
    return interner_text(attempts->session_ids, attempt->session);
}
