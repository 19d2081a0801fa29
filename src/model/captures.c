#include "model/captures.h"

#include "base/text.h"

struct Captures {
    const Panel *panel;
    Arena *arena;
    Interner *condition_keys;
    GPtrArray *entries;
    GHashTable *by_id;
    GHashTable *by_request;
    GHashTable *valid_by_session;
    GHashTable *tries;
    LIST_OF(Conditions) conditions; /* numbered like their keys */
    size_t sources_unknown;
};

static GHashTable *table_new(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

Captures *captures_new(const Panel *panel) {
    Captures *captures = g_new(Captures, 1);
    *captures = (Captures){panel,       arena_new(), interner_new(), g_ptr_array_new(),
                           table_new(), table_new(), table_new(),    table_new()};
    return captures;
}

void captures_free(Captures *captures) {
    if (!captures)
        return;
    g_hash_table_unref(captures->by_id);
    g_hash_table_unref(captures->by_request);
    g_hash_table_unref(captures->valid_by_session);
    g_hash_table_unref(captures->tries);
    g_ptr_array_unref(captures->entries);
    interner_free(captures->condition_keys);
    arena_free(captures->arena);
    g_free(captures);
}

/* 0xFF never occurs in UTF-8. */
static char *pair_key(const char *first, const char *second) {
    return g_strconcat(first, "\xFF", second, NULL);
}

static char *tries_key(const char *prompt_id, const char *surface, uint32_t session_number) {
    return g_strdup_printf("%u %s %s", session_number, surface, prompt_id);
}

/* Keeps the first entry under a key, and gives the one that was there before, if any. */
static const CaptureEntry *claim(Captures *captures, GHashTable *table, char *key,
                                 CaptureEntry *entry) {
    const CaptureEntry *earlier = g_hash_table_lookup(table, key);
    if (earlier)
        g_free(key);
    else
        g_hash_table_insert(table, arena_take(captures->arena, key), entry);
    return earlier;
}

/* An Overview may be unavailable only because the second request for it failed. */
bool capture_is_outage(const Capture *capture) {
    const char *reason = capture->reason ? capture->reason : "";
    if (capture->outcome == OUTCOME_UNAVAILABLE)
        return strstr(reason, "HTTP ") || strstr(reason, "no reply came");
    return capture->outcome == OUTCOME_FAILED &&
           !text_list_has(capture->limitations, FAILED_FOR_THE_QUESTION);
}

static const CaptureEntry *add_try(Captures *captures, const CaptureEntry *entry) {
    g_autofree char *key = tries_key(entry->prompt->id, entry->surface, entry->session_number);
    SessionAttempts *tries = g_hash_table_lookup(captures->tries, key);
    if (!tries) {
        tries = ARENA_NEW(captures->arena, SessionAttempts, 1);
        tries->first = entry->position;
        g_hash_table_insert(captures->tries, arena_strdup(captures->arena, key), tries);
    }
    const CaptureEntry *earlier = tries->valid;
    tries->latest = entry;
    if (outcome_status(entry->outcome) == STATUS_VALID) {
        tries->valid = entry;
    } else {
        tries->failures++;
        tries->own_failures += !entry->is_outage;
    }
    return earlier;
}

static uint32_t add_conditions(Captures *captures, Conditions conditions) {
    g_autofree char *key = conditions_key(&conditions);
    bool is_new = false;
    uint32_t number = interner_add(captures->condition_keys, key, &is_new);
    if (is_new) {
        conditions.surface = arena_strdup(captures->arena, conditions.surface);
        conditions.model = arena_strdup(captures->arena, conditions.model);
        conditions.country = arena_strdup(captures->arena, conditions.country);
        *LIST_ADD(captures->arena, captures->conditions) = conditions;
    }
    return number;
}

void captures_add(Captures *captures, const Capture *capture, FileRange range, Check *check) {
    Arena *arena = captures->arena;
    uint32_t conditions = add_conditions(captures, capture_conditions(capture));
    CaptureEntry *entry = ARENA_NEW(arena, CaptureEntry, 1);
    *entry = (CaptureEntry){arena_strdup(arena, capture->id),
                            arena_strdup(arena, capture->session_id),
                            captures_conditions(captures, conditions)->surface,
                            captures_conditions(captures, conditions)->model,
                            arena_strdup(arena, capture->evidence_refs.items[0]),
                            panel_find_prompt(captures->panel, capture->prompt_id),
                            capture->observed_at.at,
                            (uint32_t)MIN(capture->session_number, UINT32_MAX),
                            capture->outcome,
                            capture->source.request_id != NULL,
                            capture_sources_are_unknown(capture),
                            capture_is_outage(capture),
                            check->place.line,
                            range,
                            captures->entries->len,
                            conditions};
    g_ptr_array_add(captures->entries, entry);
    captures->sources_unknown += entry->sources_unknown;
    const CaptureEntry *duplicate = claim(captures, captures->by_id, g_strdup(entry->id), entry);
    if (duplicate)
        check_report(check, RULE_DUPLICATE_ID, "/id",
                     "The id %s is already used on line %zu.\nKeep one of the two lines.",
                     QUOTE(entry->id), duplicate->line);
    if (capture->source.request_id)
        claim(captures, captures->by_request,
              pair_key(capture->source.adapter, capture->source.request_id), entry);
    const CaptureEntry *answered = entry->session_number ? add_try(captures, entry) : NULL;
    if (outcome_status(entry->outcome) != STATUS_VALID)
        return;
    const CaptureEntry *in_session = claim(captures, captures->valid_by_session,
                                           pair_key(entry->session_id, entry->prompt->id), entry);
    answered = answered ? answered : in_session;
    if (answered && !duplicate)
        check_report(check, RULE_SAMPLE_REPEATED, "/sessionId",
                     "This session of %s on %s already has an answer, the capture %s.\n"
                     "File this one as another session, or void that one.",
                     entry->prompt->id, entry->surface, answered->id);
}

size_t captures_count(const Captures *captures) {
    return captures->entries->len;
}

const CaptureEntry *captures_get(const Captures *captures, size_t position) {
    return captures->entries->pdata[position];
}

size_t captures_count_sources_unknown(const Captures *captures) {
    return captures->sources_unknown;
}

size_t captures_conditions_count(const Captures *captures) {
    return captures->conditions.count;
}

const Conditions *captures_conditions(const Captures *captures, uint32_t number) {
    return &captures->conditions.items[number];
}

const CaptureEntry *captures_find(const Captures *captures, const char *id) {
    return g_hash_table_lookup(captures->by_id, id);
}

const CaptureEntry *captures_find_request(const Captures *captures, Supplier supplier) {
    g_autofree char *key =
        supplier.request_id ? pair_key(supplier.adapter, supplier.request_id) : NULL;
    return key ? g_hash_table_lookup(captures->by_request, key) : NULL;
}

const CaptureEntry *captures_valid_in_session(const Captures *captures, const char *session_id,
                                              const char *prompt_id) {
    g_autofree char *key = pair_key(session_id, prompt_id);
    return g_hash_table_lookup(captures->valid_by_session, key);
}

SessionAttempts captures_session_attempts(const Captures *captures, const char *prompt_id,
                                          const char *surface, uint32_t session_number) {
    g_autofree char *key = tries_key(prompt_id, surface, session_number);
    const SessionAttempts *tries = g_hash_table_lookup(captures->tries, key);
    return tries ? *tries : (SessionAttempts){0};
}
