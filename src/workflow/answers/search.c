#include "workflow/answers/search.h"

#include "store/index_rows.h"
#include "workflow/review/review.h"
#include "workflow/run/backlog.h"

enum { DOUBT_BITS = 64 };

/* The queue is in the order of these, and within each in the order of filing. */
typedef enum { TIER_UNSURE, TIER_SURE, TIERS } Tier;

/* A record of a journal, as the index has it. */
typedef struct {
    uint64_t digest; /* of its line */
    uint32_t n;      /* of the answer that it is; 0 for the observation of a capture */
} Filed;

struct Catalogue {
    Study *study;
    Index *index;
    Readings readings;
    GArray *captures;     /* of Filed, by position */
    GArray *observations; /* the same */
    GByteArray *tiers;    /* for each capture: where it is in the queue, or last was */
    size_t filed;         /* how many observations the index has been shown */
    size_t uncaptured;    /* how many of those had no capture */
};

/* One catch-up, and any search that goes with it. */
typedef struct {
    Catalogue *catalogue;
    const Study *study;
    const Backlog *backlog;
    Arena *scratch;
    Labeller *labeller; /* made when first needed */
    uint64_t panel_digest;
    uint64_t roster_digest;
    const char *query; /* or NULL */
    bool *found;       /* by `n` */
} Update;

Catalogue *catalogue_new(Study *study) {
    Catalogue *catalogue = g_new(Catalogue, 1);
    *catalogue = (Catalogue){study, index_new(run_path(study->run, INDEX_FILE)),
                             .captures = g_array_new(FALSE, FALSE, sizeof(Filed)),
                             .observations = g_array_new(FALSE, FALSE, sizeof(Filed)),
                             .tiers = g_byte_array_new()};
    return catalogue;
}

void catalogue_free(Catalogue *catalogue) {
    if (!catalogue)
        return;
    index_free(catalogue->index);
    g_array_unref(catalogue->captures);
    g_array_unref(catalogue->observations);
    g_byte_array_unref(catalogue->tiers);
    g_free(catalogue);
}

const char *catalogue_exile(const Catalogue *catalogue) {
    return index_exile(catalogue->index);
}

static uint64_t digest_text(const char *text, uint64_t seed) {
    return hash_bytes(text, strlen(text), seed);
}

static uint64_t digest_roster(const Roster *roster) {
    g_autoptr(GString) text = g_string_new("");
    JsonWriter writer = json_writer(text, JSON_INDENTED);
    roster_write(roster, &writer, NULL);
    return digest_text(text->str, digest_text(GEOLOOP_VERSION, 0));
}

static bool add_digest(const Update *update, GArray *records, const char *line) {
    if (line)
        g_array_append_vals(records, &(Filed){digest_text(line, update->panel_digest)}, 1);
    arena_reset(update->scratch);
    return line != NULL;
}

static bool digest_new_records(const Update *update) {
    const Study *study = update->study;
    GArray *captures = update->catalogue->captures;
    GArray *observations = update->catalogue->observations;
    bool ok = true;
    while (ok && captures->len < captures_count(study->captures)) {
        const CaptureEntry *entry = captures_get(study->captures, captures->len);
        ok = add_digest(update, captures, study_capture_text(study, entry, update->scratch));
    }
    while (ok && observations->len < study_count_recorded(study)) {
        const Attempt *attempt = attempts_get(study->attempts, observations->len);
        ok = add_digest(update, observations,
                        study_observation_text(study, attempt, update->scratch));
    }
    return ok;
}

/* The last bit stands for all further subjects. */
static uint64_t bit_of(size_t subject) {
    return UINT64_C(1) << MIN(subject, DOUBT_BITS - 1);
}

/* Notes for which subjects the labeller is unsure, which is too slow to find at each start. */
static bool note_doubts(Update *update, const CaptureEntry *entry, uint64_t digest) {
    if (!update->labeller)
        update->labeller = labeller_new(update->study->roster);
    Pending pending;
    if (!review_prepare(update->study, entry, update->labeller, &pending, update->scratch))
        return false;
    uint64_t doubts = 0;
    for (size_t i = 0; i < pending.suggestions.subjects.count; i++)
        doubts |= pending.suggestions.subjects.items[i].sure ? 0 : bit_of(i);
    index_add(update->catalogue->index, digest, doubts);
    return true;
}

/* The one place that orders the queue. No labeller can judge an identity control. */
static Tier tier_of(const Study *study, const CaptureEntry *entry, uint64_t doubts) {
    if (prompt_is_control(entry->prompt) && entry->outcome == OUTCOME_ANSWERED)
        return TIER_UNSURE;
    for (size_t i = 0; i < study->roster->subjects.count; i++)
        if ((doubts & bit_of(i)) && review_awaits(study, entry, &study->roster->subjects.items[i]))
            return TIER_UNSURE;
    return TIER_SURE;
}

static bool is_queued(const Backlog *backlog, const CaptureEntry *entry) {
    return backlog_owes(backlog, entry->position) && outcome_status(entry->outcome) == STATUS_VALID;
}

static bool place_in_queue(Update *update, const CaptureEntry *entry) {
    Catalogue *catalogue = update->catalogue;
    const Filed *filed = &g_array_index(catalogue->captures, Filed, entry->position);
    uint64_t digest =
        hash_bytes((const char *)&filed->digest, sizeof filed->digest, update->roster_digest);
    /* Looked for in any case, so that an undo finds the note still there. */
    bool noted = index_find(catalogue->index, digest).n != 0;
    if (!is_queued(update->backlog, entry))
        return true;
    if (!noted && !note_doubts(update, entry, digest))
        return false;
    catalogue->tiers->data[entry->position] =
        tier_of(update->study, entry, index_find(catalogue->index, digest).note);
    return true;
}

static bool file_capture(Update *update, size_t position) {
    Index *index = update->catalogue->index;
    const CaptureEntry *entry = captures_get(update->study->captures, position);
    Filed *filed = &g_array_index(update->catalogue->captures, Filed, position);
    g_byte_array_append(update->catalogue->tiers, &(guint8){TIER_UNSURE}, 1);
    filed->n = index_find(index, filed->digest).n;
    if (!filed->n) {
        const Capture *capture = study_read_capture(update->study, entry, update->scratch);
        if (!capture)
            return false;
        filed->n = index_add(index, filed->digest, 0).n;
        index_put_answer(index, filed->n, capture, false, entry->prompt, update->scratch);
    }
    return place_in_queue(update, entry);
}

static bool put_observation(const Update *update, const Attempt *attempt, const CaptureEntry *entry,
                            uint32_t n) {
    const Study *study = update->study;
    Index *index = update->catalogue->index;
    const Observation *observation = study_read_observation(study, attempt, update->scratch);
    if (!observation)
        return false;
    index_put_observation(index, n, observation, entry ? entry->id : attempt->id,
                          attempts_setting(study->attempts, attempt->setting)->subject_domain);
    if (!entry) {
        const Capture *stand_in = review_capture_of(observation, update->scratch);
        index_put_answer(index, n, stand_in, true, attempts_prompt(study->attempts, attempt),
                         update->scratch);
    }
    return true;
}

static bool file_observation(Update *update, size_t position) {
    Catalogue *catalogue = update->catalogue;
    uint32_t capture = backlog_capture_of(update->backlog, position);
    const CaptureEntry *entry =
        capture == NO_CAPTURE ? NULL : captures_get(update->study->captures, capture);
    Filed *filed = &g_array_index(catalogue->observations, Filed, position);
    /* With no capture, the same line makes other rows. */
    uint64_t digest = entry ? filed->digest : ~filed->digest;
    uint32_t n = index_find(catalogue->index, digest).n;
    if (!n) {
        n = index_add(catalogue->index, digest, 0).n;
        if (!put_observation(update, attempts_get(update->study->attempts, position), entry, n))
            return false;
    }
    filed->n = entry ? 0 : n;
    catalogue->filed++;
    catalogue->uncaptured += !entry;
    return !entry || place_in_queue(update, entry);
}

/* Files the records from `first` up to `end`. */
static bool file_each(Update *update, bool (*file)(Update *, size_t), size_t first, size_t end) {
    const Job *job = update->study->job;
    bool ok = true;
    for (size_t i = first; ok && i < end && !index_has_failed(update->catalogue->index); i++) {
        ok = file(update, i);
        arena_reset(update->scratch);
        if (job->progress)
            job->progress(INDEX_FILE, i + 1 - first, end - first);
    }
    return ok;
}

/* Drops the digests of a journal that was read again. True when all must be held against the index.
 */
static bool notice_changes(const Update *update) {
    Catalogue *catalogue = update->catalogue;
    Readings before = catalogue->readings;
    Readings now = catalogue->readings = update->study->readings;
    if (before.captures != now.captures)
        g_array_set_size(catalogue->captures, 0);
    if (before.observations != now.observations)
        g_array_set_size(catalogue->observations, 0);
    bool may_pair =
        catalogue->uncaptured && catalogue->tiers->len < captures_count(update->study->captures);
    return may_pair || !readings_equal(before, now);
}

static bool bring_level(Index *index, bool afresh, void *context) {
    Update *update = context;
    Catalogue *catalogue = update->catalogue;
    bool whole = notice_changes(update) || afresh;
    if (whole) {
        g_byte_array_set_size(catalogue->tiers, 0);
        catalogue->filed = catalogue->uncaptured = 0;
        index_start_sweep(index);
    }
    if (!digest_new_records(update) ||
        !file_each(update, file_capture, catalogue->tiers->len, catalogue->captures->len) ||
        !file_each(update, file_observation, catalogue->filed, catalogue->observations->len))
        return false;
    if (whole)
        index_sweep(index);
    if (update->query) {
        g_free(update->found);
        update->found = g_new0(bool, index_last(index) + 1);
        index_match(index, update->query, update->found);
    }
    return true;
}

/* With a query, it also gives the flags of index_match, which the caller frees. */
static bool update_index(Catalogue *catalogue, const char *query, bool **found) {
    const Study *study = catalogue->study;
    g_autoptr(Arena) scratch = arena_new();
    Update update = {catalogue,
                     study,
                     backlog_of(study),
                     scratch,
                     .panel_digest = digest_text(study->panel->sha256, 0),
                     .roster_digest = digest_roster(study->roster),
                     .query = query};
    bool ok = index_work(catalogue->index, bring_level, &update, study->job->problems);
    g_clear_pointer(&update.labeller, labeller_free);
    if (query)
        *found = update.found;
    return ok;
}

bool catalogue_catch_up(Catalogue *catalogue) {
    return update_index(catalogue, NULL, NULL);
}

static bool *flag_records(const GArray *records, size_t count, const bool *found, Arena *arena) {
    bool *flags = ARENA_NEW(arena, bool, count);
    for (guint i = 0; found && i < records->len; i++)
        flags[i] = found[g_array_index(records, Filed, i).n];
    return flags;
}

bool catalogue_search(Catalogue *catalogue, Phrases phrases, Matches *matches, Arena *arena) {
    const Study *study = catalogue->study;
    g_autofree bool *found = NULL;
    if (!update_index(catalogue, phrases.count ? phrases_query(phrases, arena) : NULL, &found))
        return false;
    *matches = (Matches){
        flag_records(catalogue->captures, captures_count(study->captures), found, arena),
        flag_records(catalogue->observations, attempts_count(study->attempts), found, arena)};
    return true;
}

size_t catalogue_count_pending(Catalogue *catalogue) {
    return backlog_of(catalogue->study)->pending;
}

/* What an audit drew comes before all else, in the same tiers. */
static unsigned place_of(const Catalogue *catalogue, const CaptureEntry *entry) {
    bool drawn = audit_has_drawn(catalogue->study->audit, entry->id);
    return catalogue->tiers->data[entry->position] + (drawn ? 0 : TIERS);
}

static const CaptureEntry *first_at(const Catalogue *catalogue, unsigned place, size_t from) {
    const Study *study = catalogue->study;
    const Backlog *backlog = backlog_of(study);
    for (size_t i = from; (study->audit->draw || place >= TIERS) && i < catalogue->tiers->len;
         i++) {
        if (catalogue->tiers->data[i] != place % TIERS || !backlog_owes(backlog, i))
            continue;
        const CaptureEntry *entry = captures_get(study->captures, i);
        if (is_queued(backlog, entry) && place_of(catalogue, entry) == place)
            return entry;
    }
    return NULL;
}

const CaptureEntry *catalogue_next_pending(Catalogue *catalogue, const char *after) {
    const CaptureEntry *passed = after ? captures_find(catalogue->study->captures, after) : NULL;
    if (passed && passed->position >= catalogue->tiers->len)
        passed = NULL;
    unsigned place = passed ? place_of(catalogue, passed) : 0;
    const CaptureEntry *next = first_at(catalogue, place, passed ? passed->position + 1 : 0);
    /* One that was skipped comes round again before the sample is left. */
    for (unsigned step = 1; !next && place < TIERS && step <= TIERS; step++)
        next = first_at(catalogue, (place + step) % TIERS, 0);
    for (unsigned step = 1; !next && step <= 2 * TIERS; step++)
        next = first_at(catalogue, (place + step) % (2 * TIERS), 0);
    return next;
}
