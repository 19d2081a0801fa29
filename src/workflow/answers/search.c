#include "workflow/answers/search.h"

#include "store/index_rows.h"
#include "workflow/review/review.h"
#include "workflow/run/backlog.h"
#include "workflow/run/open_run.h"

/* A note has this many bits for doubts, and as many above them for disputes. */
enum { DOUBT_BITS = 32 };

/* The queue is in the order of these, and within each in the order of filing. */
typedef enum { TIER_DISPUTED, TIER_UNSURE, TIER_SURE, TIERS } Tier;

/* A record of a journal, as the index has it. */
typedef struct {
    uint64_t digest; /* of its line */
    uint32_t n;      /* its answer's number; 0 for an observation with a capture */
    bool has_digest;
} IndexedRecord;

struct AnswerSearch {
    OpenRun *open_run;
    Index *index;
    guint changes; /* how many of open_run_changes it has followed */
    uint64_t judgements_digest;
    GArray *captures;     /* of IndexedRecord, by position */
    GArray *observations; /* the same */
    GByteArray *tiers;    /* for each capture: where it is in the queue, or last was */
    size_t filed;         /* how many observations the index has been shown */
    size_t uncaptured;    /* how many of those had no capture */
};

/* One catch-up, and any search that goes with it. */
typedef struct {
    AnswerSearch *answer_search;
    const OpenRun *open_run;
    const Backlog *backlog;
    Arena *scratch;
    Suggester *suggester;
    uint64_t panel_digest;
    uint64_t suggester_digest;
    const char *query; /* or NULL */
    bool *found;       /* by `n` */
} Update;

AnswerSearch *answer_search_new(OpenRun *open_run) {
    AnswerSearch *answer_search = g_new(AnswerSearch, 1);
    *answer_search = (AnswerSearch){open_run, index_new(run_path(open_run->run, INDEX_FILE)),
                                    .captures = g_array_new(FALSE, TRUE, sizeof(IndexedRecord)),
                                    .observations = g_array_new(FALSE, TRUE, sizeof(IndexedRecord)),
                                    .tiers = g_byte_array_new()};
    return answer_search;
}

void answer_search_free(AnswerSearch *answer_search) {
    if (!answer_search)
        return;
    index_free(answer_search->index);
    g_array_unref(answer_search->captures);
    g_array_unref(answer_search->observations);
    g_byte_array_unref(answer_search->tiers);
    g_free(answer_search);
}

const char *answer_search_why_in_memory(const AnswerSearch *answer_search) {
    return index_why_in_memory(answer_search->index);
}

static uint64_t digest_text(const char *text, uint64_t seed) {
    return hash_bytes(text, strlen(text), seed);
}

static const char *line_of(const Update *update, const GArray *records, size_t position) {
    const OpenRun *open_run = update->open_run;
    return records == update->answer_search->captures
               ? open_run_capture_text(open_run, captures_get(open_run->captures, position),
                                       update->scratch)
               : open_run_observation_text(
                     open_run, observation_set_get(open_run->attempts, position), update->scratch);
}

/* Makes them `count` records, and gives a digest to each from `first` on that has none. */
static bool digest_records(const Update *update, GArray *records, size_t first, size_t count) {
    g_array_set_size(records, (guint)count);
    for (size_t i = first; i < count; i++) {
        IndexedRecord *record = &g_array_index(records, IndexedRecord, i);
        if (record->has_digest)
            continue;
        const char *line =
            job_may_go_on(update->open_run->job) ? line_of(update, records, i) : NULL;
        if (!line)
            return false;
        *record = (IndexedRecord){digest_text(line, update->panel_digest), .has_digest = true};
        arena_reset(update->scratch);
    }
    return true;
}

/* The last bit stands for all further subjects. */
static uint64_t bit_of(size_t subject) {
    return UINT64_C(1) << MIN(subject, DOUBT_BITS - 1);
}

/* Notes for which subjects the labeller is unsure, which is too slow to find at each start. */
static bool note_doubts(Update *update, const CaptureEntry *entry, uint64_t digest) {
    const Capture *capture = open_run_read_capture(update->open_run, entry, update->scratch);
    if (!capture)
        return false;
    Suggestions suggestions = suggester_ask(update->suggester, capture, update->scratch);
    uint64_t doubts = 0;
    for (size_t i = 0; i < suggestions.subjects.count; i++) {
        doubts |= suggestions.subjects.items[i].sure ? 0 : bit_of(i);
        doubts |= suggestions.subjects.items[i].disputed ? bit_of(i) << DOUBT_BITS : 0;
    }
    index_add(update->answer_search->index, digest, doubts);
    return true;
}

static bool awaits_any(const OpenRun *open_run, const CaptureEntry *entry, uint64_t bits) {
    for (size_t i = 0; i < open_run->roster->subjects.count; i++)
        if ((bits & bit_of(i)) &&
            review_awaits(open_run, entry, &open_run->roster->subjects.items[i]))
            return true;
    return false;
}

/* The one place that orders the queue. No labeller can judge an identity control. */
static Tier tier_of(const OpenRun *open_run, const CaptureEntry *entry, uint64_t doubts) {
    if (awaits_any(open_run, entry, doubts >> DOUBT_BITS))
        return TIER_DISPUTED;
    bool is_control = prompt_is_control(entry->prompt) && entry->outcome == OUTCOME_ANSWERED;
    return is_control || awaits_any(open_run, entry, doubts) ? TIER_UNSURE : TIER_SURE;
}

static bool is_queued(const Backlog *backlog, const CaptureEntry *entry) {
    return backlog_owes(backlog, entry->position) && outcome_status(entry->outcome) == STATUS_VALID;
}

static bool place_in_queue(Update *update, const CaptureEntry *entry) {
    AnswerSearch *answer_search = update->answer_search;
    const IndexedRecord *filed =
        &g_array_index(answer_search->captures, IndexedRecord, entry->position);
    uint64_t digest =
        hash_bytes((const char *)&filed->digest, sizeof filed->digest, update->suggester_digest);
    /* Looked for in any case, so that an undo finds the note still there. */
    bool noted = index_find(answer_search->index, digest).n != 0;
    if (!is_queued(update->backlog, entry))
        return true;
    if (!noted && !note_doubts(update, entry, digest))
        return false;
    answer_search->tiers->data[entry->position] =
        tier_of(update->open_run, entry, index_find(answer_search->index, digest).note);
    return true;
}

static bool file_capture(Update *update, size_t position) {
    Index *index = update->answer_search->index;
    const CaptureEntry *entry = captures_get(update->open_run->captures, position);
    IndexedRecord *filed = &g_array_index(update->answer_search->captures, IndexedRecord, position);
    g_byte_array_append(update->answer_search->tiers, &(guint8){TIER_UNSURE}, 1);
    filed->n = index_find(index, filed->digest).n;
    if (!filed->n) {
        const Capture *capture = open_run_read_capture(update->open_run, entry, update->scratch);
        if (!capture)
            return false;
        filed->n = index_add(index, filed->digest, 0).n;
        index_put_answer(index, filed->n, capture, false, entry->prompt, update->scratch);
    }
    return place_in_queue(update, entry);
}

static bool put_observation(const Update *update, const ObservationEntry *attempt,
                            const CaptureEntry *entry, uint32_t n) {
    const OpenRun *open_run = update->open_run;
    Index *index = update->answer_search->index;
    const Observation *observation = open_run_read_observation(open_run, attempt, update->scratch);
    if (!observation)
        return false;
    index_put_observation(
        index, n, observation, entry ? entry->id : attempt->id,
        observation_set_subject_conditions(open_run->attempts, attempt->subject_conditions)
            ->subject_domain,
        attempt->marks & MARK_SOURCES_KNOWN, update->scratch);
    if (!entry) {
        const Capture *stand_in = review_capture_of(observation, update->scratch);
        index_put_answer(index, n, stand_in, true,
                         observation_set_prompt(open_run->attempts, attempt), update->scratch);
    }
    return true;
}

static bool file_observation(Update *update, size_t position) {
    AnswerSearch *answer_search = update->answer_search;
    uint32_t capture = backlog_capture_of(update->backlog, position);
    const CaptureEntry *entry =
        capture == NO_CAPTURE ? NULL : captures_get(update->open_run->captures, capture);
    IndexedRecord *filed = &g_array_index(answer_search->observations, IndexedRecord, position);
    /* An observation with no capture, or with unknown sources, is indexed differently, so it needs
     * another digest. */
    uint64_t digest = entry ? filed->digest + entry->sources_unknown : ~filed->digest;
    uint32_t n = index_find(answer_search->index, digest).n;
    if (!n) {
        n = index_add(answer_search->index, digest, 0).n;
        if (!put_observation(update, observation_set_get(update->open_run->attempts, position),
                             entry, n))
            return false;
    }
    filed->n = entry ? 0 : n;
    answer_search->filed++;
    answer_search->uncaptured += !entry;
    return !entry || place_in_queue(update, entry);
}

/* Files the records from `first` up to `end`. */
static bool file_each(Update *update, bool (*file)(Update *, size_t), size_t first, size_t end) {
    const Job *job = update->open_run->job;
    bool ok = true;
    for (size_t i = first; ok && i < end && !index_has_failed(update->answer_search->index); i++) {
        ok =
            file(update, i) && job_advance(job, "Indexing the answers", i + 1 - first, end - first);
        arena_reset(update->scratch);
    }
    return ok;
}

static void follow_change(AnswerSearch *answer_search, RecordChange change) {
    GArray *records =
        change.journal == AMENDED_CAPTURES ? answer_search->captures : answer_search->observations;
    if (change.position >= records->len)
        return;
    if (change.kind == CHANGE_REREAD)
        g_array_set_size(records, 0);
    else if (change.kind == CHANGE_DROPPED)
        g_array_remove_index(records, (guint)change.position);
    else
        g_array_index(records, IndexedRecord, change.position).has_digest = false;
}

/* Drops the digests that no longer hold. True when all must be held against the index. */
static bool notice_changes(const Update *update) {
    AnswerSearch *answer_search = update->answer_search;
    const GArray *changes = open_run_changes(update->open_run);
    bool has_changed = answer_search->changes < changes->len;
    while (answer_search->changes < changes->len)
        follow_change(answer_search,
                      g_array_index(changes, RecordChange, answer_search->changes++));
    bool may_pair = answer_search->uncaptured &&
                    answer_search->tiers->len < captures_count(update->open_run->captures);
    uint64_t judged = answer_search->judgements_digest;
    answer_search->judgements_digest = judgements_digest(update->open_run->judgements);
    return has_changed || may_pair || judged != answer_search->judgements_digest;
}

static bool bring_level(Index *index, bool afresh, void *context) {
    Update *update = context;
    AnswerSearch *answer_search = update->answer_search;
    bool whole = notice_changes(update) || afresh;
    if (whole) {
        g_byte_array_set_size(answer_search->tiers, 0);
        answer_search->filed = answer_search->uncaptured = 0;
        index_start_sweep(index);
    }
    if (!digest_records(update, answer_search->captures, answer_search->tiers->len,
                        captures_count(update->open_run->captures)) ||
        !digest_records(update, answer_search->observations, answer_search->filed,
                        observation_set_count(update->open_run->attempts)) ||
        !file_each(update, file_capture, answer_search->tiers->len, answer_search->captures->len) ||
        !file_each(update, file_observation, answer_search->filed,
                   answer_search->observations->len))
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
static bool update_index(AnswerSearch *answer_search, const char *query, bool **found) {
    const OpenRun *open_run = answer_search->open_run;
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(Suggester) suggester = suggester_new(open_run, open_run->roster);
    Update update = {answer_search,
                     open_run,
                     backlog_of(open_run),
                     scratch,
                     suggester,
                     .panel_digest = digest_text(open_run->panel->sha256, 0),
                     .suggester_digest = suggester_digest(suggester),
                     .query = query};
    bool ok = index_work(answer_search->index, bring_level, &update, open_run->job->problems);
    if (query)
        *found = update.found;
    return ok;
}

bool answer_search_catch_up(AnswerSearch *answer_search) {
    return update_index(answer_search, NULL, NULL);
}

void answer_search_do_without_index(AnswerSearch *answer_search) {
    g_byte_array_set_size(answer_search->tiers, 0);
    while (answer_search->tiers->len < captures_count(answer_search->open_run->captures))
        g_byte_array_append(answer_search->tiers, &(guint8){TIER_UNSURE}, 1);
}

static bool *flag_records(const GArray *records, size_t count, const bool *found, Arena *arena) {
    bool *flags = ARENA_NEW(arena, bool, count);
    for (guint i = 0; found && i < records->len; i++)
        flags[i] = found[g_array_index(records, IndexedRecord, i).n];
    return flags;
}

bool answer_search_find(AnswerSearch *answer_search, Phrases phrases, Matches *matches,
                        Arena *arena) {
    const OpenRun *open_run = answer_search->open_run;
    g_autofree bool *found = NULL;
    if (!update_index(answer_search, phrases.count ? phrases_query(phrases, arena) : NULL, &found))
        return false;
    *matches = (Matches){
        flag_records(answer_search->captures, captures_count(open_run->captures), found, arena),
        flag_records(answer_search->observations, observation_set_count(open_run->attempts), found,
                     arena)};
    return true;
}

size_t answer_search_count_pending(AnswerSearch *answer_search) {
    return backlog_of(answer_search->open_run)->pending;
}

/* What an audit drew comes before all else, in the same tiers. */
static unsigned place_of(const AnswerSearch *answer_search, const CaptureEntry *entry) {
    bool drawn = audit_has_drawn(answer_search->open_run->audit, entry->id);
    return answer_search->tiers->data[entry->position] + (drawn ? 0 : TIERS);
}

static const CaptureEntry *first_at(const AnswerSearch *answer_search, unsigned place,
                                    size_t from) {
    const OpenRun *open_run = answer_search->open_run;
    const Backlog *backlog = backlog_of(open_run);
    for (size_t i = from;
         (open_run->audit->draw || place >= TIERS) && i < answer_search->tiers->len; i++) {
        if (answer_search->tiers->data[i] != place % TIERS || !backlog_owes(backlog, i))
            continue;
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (is_queued(backlog, entry) && place_of(answer_search, entry) == place)
            return entry;
    }
    return NULL;
}

const CaptureEntry *answer_search_next_pending(AnswerSearch *answer_search, const char *after) {
    const CaptureEntry *passed =
        after ? captures_find(answer_search->open_run->captures, after) : NULL;
    if (passed && passed->position >= answer_search->tiers->len)
        passed = NULL;
    unsigned place = passed ? place_of(answer_search, passed) : 0;
    const CaptureEntry *next = first_at(answer_search, place, passed ? passed->position + 1 : 0);
    /* One that was skipped comes round again before the sample is left. */
    for (unsigned step = 1; !next && place < TIERS && step <= TIERS; step++)
        next = first_at(answer_search, (place + step) % TIERS, 0);
    for (unsigned step = 1; !next && step <= 2 * TIERS; step++)
        next = first_at(answer_search, (place + step) % (2 * TIERS), 0);
    return next;
}
