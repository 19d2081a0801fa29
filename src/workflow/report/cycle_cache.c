/* Counts are stored as this build lays
 * them out in memory, which is safe because the key fits only one copy of the run. */
#include "workflow/report/cycle_cache.h"

#include "base/interner.h"
#include "store/cache_file.h"
#include "store/run_stamp.h"

#include <stdlib.h>

/* Raise it when a stored struct, or the way that a figure is counted, changes within a version. */
#define CACHE_FORMAT "geoloop-summary/7"

/* Subject and conditions; then the tally, the spreads and the questions. Texts are stored as bytes,
 * since one that held U+0000 is not UTF-8. */
#define ROWS_TYPE "a(ayayayaybayayuuayuayayay)"
/* When it began, its totals, its ids, the two lists of its sources, and its rows. */
#define CYCLE_TYPE "(xayayayay" ROWS_TYPE ")"

static uint64_t hash_text(const char *text, uint64_t seed) {
    return hash_bytes(text, strlen(text), seed);
}

/* The labeller's rules are compiled in, so the program's version is theirs too. */
static uint64_t key_of(const Run *run, Basis basis) {
    return run_stamp(run->dir, hash_text(CACHE_FORMAT " " GEOLOOP_VERSION, basis));
}

static GVariant *encode_items(const void *items, size_t count, size_t size) {
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, items, count * size, 1);
}

static GVariant *encode_row(const ReportRow *row) {
    const SubjectConditions *key = row->group.key.subject_conditions;
    const Conditions *conditions = &key->conditions;
    return g_variant_new(
        "(^ay^ay^ay^ayb^ay^ayuu^ayu@ay@ay@ay)", key->subject_id, key->subject_name,
        key->subject_domain, key->subject_kind, key->control, conditions->surface,
        conditions->model, conditions->method, conditions->context,
        conditions->country ? conditions->country : "", conditions->location,
        encode_items(&row->tally, 1, sizeof(Tally)),
        encode_items(row->spreads, METRICS, sizeof(Spread)),
        encode_items(row->questions.items, row->questions.count, sizeof(QuestionCounts)));
}

static int compare_hashes(const void *left, const void *right) {
    return ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}

static GVariant *encode_ids(const ObservationSet *attempts, Arena *scratch) {
    size_t count = observation_set_count(attempts);
    uint64_t *hashes = ARENA_NEW(scratch, uint64_t, count);
    for (size_t i = 0; i < count; i++)
        hashes[i] = hash_text(observation_set_get(attempts, i)->id, 0);
    qsort(hashes, count, sizeof *hashes, compare_hashes);
    return encode_items(hashes, count, sizeof *hashes);
}

static GVariant *encode(const LoadedPeriod *period, const Citations *citations, Arena *scratch) {
    g_autoptr(Report) report = report_new(period->attempts);
    const CycleSummary *summary = cycle_summary_of(report, scratch);
    SourceCounts sources = source_counts_of(citations, summary->rows, scratch);
    GVariantBuilder rows;
    g_variant_builder_init(&rows, G_VARIANT_TYPE(ROWS_TYPE));
    FOR_EACH (row, summary->rows)
        g_variant_builder_add_value(&rows, encode_row(row));
    return g_variant_ref_sink(g_variant_new(
        "(x@ay@ay@ay@ay" ROWS_TYPE ")", (gint64)open_run_began(period->open_run),
        encode_items(&summary->whole, 1, sizeof(CycleTotals)),
        encode_ids(period->attempts, scratch),
        encode_items(sources.answers.items, sources.answers.count, sizeof(SourcedAnswer)),
        encode_items(sources.citings.items, sources.citings.count, sizeof(uint64_t)), &rows));
}

/* A copy of the items, of which there is room for at least `least`. It takes over `bytes`. */
static void *decode_items(GVariant *bytes, size_t size, size_t least, size_t *count, Arena *arena) {
    size_t length = g_variant_get_size(bytes);
    void *items = arena_alloc(arena, MAX(length, least * size));
    if (length)
        memcpy(items, g_variant_get_data(bytes), length);
    g_variant_unref(bytes);
    if (count)
        *count = length / size;
    return items;
}

static ReportRow decode_row(GVariant *stored, Arena *arena) {
    SubjectConditions *key = ARENA_NEW(arena, SubjectConditions, 1);
    Conditions *conditions = &key->conditions;
    gboolean control = FALSE;
    GVariant *tally = NULL, *spreads = NULL, *questions = NULL;
    g_variant_get(stored, "(^&ay^&ay^&ay^&ayb^&ay^&ayuu^&ayu@ay@ay@ay)", &key->subject_id,
                  &key->subject_name, &key->subject_domain, &key->subject_kind, &control,
                  &conditions->surface, &conditions->model, &conditions->method,
                  &conditions->context, &conditions->country, &conditions->location, &tally,
                  &spreads, &questions);
    key->control = control;
    conditions->country = *conditions->country ? conditions->country : NULL;
    ReportRow counted = {{{BY_SUBJECT_CONDITIONS, key}},
                         *(Tally *)decode_items(tally, sizeof(Tally), 1, NULL, arena),
                         decode_items(spreads, sizeof(Spread), METRICS, NULL, arena)};
    counted.questions.items =
        decode_items(questions, sizeof(QuestionCounts), 0, &counted.questions.count, arena);
    return counted;
}

/* Its texts stay where they are. */
static CachedCycle *decode(CacheBody body, Arena *arena) {
    g_autoptr(GVariant) stored = g_variant_ref_sink(g_variant_new_from_data(
        G_VARIANT_TYPE(CYCLE_TYPE), body.bytes, body.length, FALSE, NULL, NULL));
    gint64 began = 0;
    GVariant *whole = NULL, *ids = NULL, *sourced = NULL, *citings = NULL;
    g_autoptr(GVariant) rows = NULL;
    g_variant_get(stored, "(x@ay@ay@ay@ay@" ROWS_TYPE ")", &began, &whole, &ids, &sourced, &citings,
                  &rows);
    CachedCycle *cycle = ARENA_NEW(arena, CachedCycle, 1);
    cycle->began = began;
    cycle->summary.whole = *(CycleTotals *)decode_items(whole, sizeof(CycleTotals), 1, NULL, arena);
    cycle->id_hashes.items = decode_items(ids, sizeof(uint64_t), 0, &cycle->id_hashes.count, arena);
    SourceCounts *sources = &cycle->summary.sources;
    sources->answers.items =
        decode_items(sourced, sizeof(SourcedAnswer), 0, &sources->answers.count, arena);
    sources->citings.items =
        decode_items(citings, sizeof(uint64_t), 0, &sources->citings.count, arena);
    for (size_t i = 0; i < g_variant_n_children(rows); i++) {
        g_autoptr(GVariant) row = g_variant_get_child_value(rows, i);
        *LIST_ADD(arena, cycle->summary.rows) = decode_row(row, arena);
    }
    return cycle;
}

static CachedCycle *renew(const Run *run, Basis basis, CacheFile file, Arena *arena,
                          const Job *job) {
    g_autoptr(LoadedPeriod) period = loaded_period_on_panel(run, run->panel, basis, job);
    g_autoptr(Citations) citations = period ? loaded_period_citations(period, NULL) : NULL;
    if (!citations)
        return NULL;
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GVariant) cycle = encode(period, citations, scratch);
    return decode(cache_file_write(file, cycle, arena), arena);
}

const CachedCycle *cycle_cache_get(const Run *run, Basis basis, Arena *arena, const Job *job) {
    CacheFile file = {run->dir, arena_printf(arena, "summary-%s.cache", BASIS_NAMES[basis]),
                      key_of(run, basis)};
    CacheBody body = cache_file_read(file, arena);
    CachedCycle *cycle = body.bytes ? decode(body, arena) : renew(run, basis, file, arena, job);
    if (cycle) {
        cycle->summary.panel = run->panel;
        cycle->summary.basis = basis;
    }
    return cycle;
}

bool cached_cycle_holds(const CachedCycle *cycle, const char *observation_id) {
    uint64_t hash = hash_text(observation_id, 0);
    return bsearch(&hash, cycle->id_hashes.items, cycle->id_hashes.count, sizeof hash,
                   compare_hashes) != NULL;
}
