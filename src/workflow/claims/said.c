#include "workflow/claims/said.h"

#include "base/interner.h"
#include "base/markup/visible_line.h"
#include "base/text.h"
#include "store/cache_file.h"
#include "store/run_stamp.h"
#include "suggest/claim_grouper.h"
#include "workflow/claims/sources_beside.h"
#include "workflow/review/consistency.h"
#include "workflow/run/backlog.h"

/* Raise it when what is stored, or the way that a gist is made, changes within a version. */
#define CACHE_FORMAT "geoloop-claims/4"

/* The members of SaidClaim and of SaidAnswer. A verdict of -1 is none. */
#define CLAIM_TYPE "(ayauaayix)"
#define ANSWER_TYPE "(ayayayayxa" CLAIM_TYPE ")"

TextList said_suggested(const OpenRun *open_run, const Capture *capture, Suggestions suggestions,
                        const Tracked *tracked, Arena *arena) {
    AnswerCheck answer = {open_run, NULL, capture, &(Check){.arena = arena}, suggestions};
    TextList claims = {0};
    FOR_EACH (claim, suggestions.subjects.items[tracked - open_run->roster->subjects.items].claims)
        if (consistency_check_claim(&answer, tracked->subject.id, *claim))
            *LIST_ADD(arena, claims) = *claim;
    return claims;
}

typedef struct {
    const OpenRun *open_run;
    const Tracked *tracked;
    Suggester *suggester;
    ClaimReader *reader;
    GVariantBuilder *answers;
    Arena *scratch; /* emptied after each answer */
} Gathering;

/* `fact` is NULL for a claim that is only suggested. */
static GVariant *encode_claim(const Gathering *gathering, const Capture *capture,
                              const char *language, const char *extract, const FactCheck *fact) {
    Arena *scratch = gathering->scratch;
    const char *words = markdown_visible_line(extract, scratch);
    const Gist *gist = claim_reader_read(gathering->reader, words, language, scratch);
    TextList sources = sources_beside(capture, extract, scratch);
    return g_variant_new("(^ay@au@aayix)", words,
                         g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, gist,
                                                   gist_size(gist) / sizeof(uint32_t),
                                                   sizeof(uint32_t)),
                         g_variant_new_bytestring_array(sources.items, (gssize)sources.count),
                         fact ? (int)fact->verdict : -1, (gint64)(fact ? fact->checked_at.at : 0));
}

/* A review overrules the suggestions where it found another company, or none. */
static TextList suggested_in(const Gathering *gathering, const Capture *capture,
                             const Observation *review) {
    const Classification *labels = review ? review->classification : NULL;
    if (!capture->text || (labels && (!labels->mentioned || labels->identity_correct == MAYBE_NO)))
        return (TextList){0};
    return said_suggested(gathering->open_run, capture,
                          suggester_ask(gathering->suggester, capture, gathering->scratch),
                          gathering->tracked, gathering->scratch);
}

static bool is_checked_whole(FactChecks facts, const char *extract) {
    FOR_EACH (fact, facts)
        if (strstr(fact->claim, extract))
            return true;
    return false;
}

/* Either of the two may be NULL. */
static bool gather_answer(const Gathering *gathering, const CaptureEntry *entry,
                          const ObservationEntry *attempt) {
    const OpenRun *open_run = gathering->open_run;
    Arena *scratch = gathering->scratch;
    arena_reset(scratch);
    const Observation *review =
        attempt ? open_run_read_observation(open_run, attempt, scratch) : NULL;
    const Capture *capture = entry    ? open_run_read_capture(open_run, entry, scratch)
                             : review ? review_capture_of(review, scratch)
                                      : NULL;
    if (!capture || (attempt && !review))
        return false;
    const char *language = panel_find_prompt(open_run->panel, capture->prompt_id)->language;
    FactChecks facts = review ? review->fact_checks : (FactChecks){0};
    TextList suggested = suggested_in(gathering, capture, review);
    GVariantBuilder claims;
    g_variant_builder_init(&claims, G_VARIANT_TYPE("a" CLAIM_TYPE));
    FOR_EACH (fact, facts)
        g_variant_builder_add_value(&claims,
                                    encode_claim(gathering, capture, language, fact->claim, fact));
    FOR_EACH (extract, suggested)
        if (!is_checked_whole(facts, *extract))
            g_variant_builder_add_value(&claims,
                                        encode_claim(gathering, capture, language, *extract, NULL));
    g_variant_builder_add(gathering->answers, "(^ay^ay^ay^ayxa" CLAIM_TYPE ")",
                          entry ? entry->id : attempt->id, capture->prompt_id, language,
                          capture->conditions.surface, (gint64)capture->observed_at.at, &claims);
    return true;
}

static bool gather_captured(const Gathering *gathering) {
    const OpenRun *open_run = gathering->open_run;
    size_t count = captures_count(open_run->captures);
    for (size_t i = 0; i < count; i++) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (outcome_status(entry->outcome) != STATUS_VALID ||
            !tracked_is_admitted(gathering->tracked, entry->prompt, open_run->panel))
            continue;
        if (!gather_answer(gathering, entry,
                           review_find(open_run, entry->id, gathering->tracked->subject.id)) ||
            !job_advance(open_run->job, "Reading the answers", i, count))
            return false;
    }
    job_tell_progress(open_run->job, "Reading the answers", count, count);
    return true;
}

static bool gather_uncaptured(const Gathering *gathering) {
    const ObservationSet *attempts = gathering->open_run->attempts;
    const Backlog *backlog = backlog_of(gathering->open_run);
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        const SubjectConditions *key =
            observation_set_subject_conditions(attempts, attempt->subject_conditions);
        if (backlog_capture_of(backlog, i) == NO_CAPTURE && attempt->status == STATUS_VALID &&
            text_equal(key->subject_id, gathering->tracked->subject.id) &&
            !gather_answer(gathering, NULL, attempt))
            return false;
    }
    return true;
}

/* NULL after a problem. */
static GVariant *gather(const Run *run, const char *subject_id, const Job *job) {
    g_autoptr(OpenRun) open_run = open_run_new(run, job);
    if (!open_run || !open_run_refresh(open_run))
        return NULL;
    g_auto(GVariantBuilder) answers;
    g_variant_builder_init(&answers, G_VARIANT_TYPE("a" ANSWER_TYPE));
    const Tracked *tracked = roster_find(open_run->roster, subject_id);
    g_autoptr(Suggester) suggester = suggester_new(open_run, open_run->roster);
    g_autoptr(ClaimReader) reader = claim_reader_new(open_run->roster);
    g_autoptr(Arena) scratch = arena_new();
    Gathering gathering = {open_run, tracked, suggester, reader, &answers, scratch};
    if (tracked && !(gather_captured(&gathering) && gather_uncaptured(&gathering)))
        return NULL;
    return g_variant_ref_sink(g_variant_builder_end(&answers));
}

static SaidClaim decode_claim(GVariant *claims, size_t position, Arena *arena) {
    SaidClaim claim = {0};
    g_autoptr(GVariant) gist = NULL;
    g_autofree const char **sources = NULL;
    gint32 verdict = 0;
    gint64 checked_at = 0;
    g_variant_get_child(claims, position, "(^&ay@au^a&ayix)", &claim.words, &gist, &sources,
                        &verdict, &checked_at);
    claim.gist = g_variant_get_data(gist);
    for (const char **url = sources; *url; url++)
        *LIST_ADD(arena, claim.sources) = *url;
    claim.is_reviewed = verdict >= 0;
    claim.verdict = (Verdict)MAX(verdict, 0);
    claim.checked_at = checked_at;
    return claim;
}

/* The texts and the gists stay where they are. */
static SaidAnswers decode(CacheBody body, Arena *arena) {
    g_autoptr(GVariant) stored = g_variant_ref_sink(g_variant_new_from_data(
        G_VARIANT_TYPE("a" ANSWER_TYPE), body.bytes, body.length, FALSE, NULL, NULL));
    size_t count = g_variant_n_children(stored);
    SaidAnswers answers = {ARENA_NEW(arena, SaidAnswer, count), count};
    FOR_EACH (answer, answers) {
        g_autoptr(GVariant) claims = NULL;
        gint64 observed_at = 0;
        g_variant_get_child(stored, (size_t)(answer - answers.items),
                            "(^&ay^&ay^&ay^&ayx@a" CLAIM_TYPE ")", &answer->id, &answer->prompt_id,
                            &answer->language, &answer->surface, &observed_at, &claims);
        answer->observed_at = observed_at;
        for (size_t i = 0; i < g_variant_n_children(claims); i++)
            *LIST_ADD(arena, answer->claims) = decode_claim(claims, i, arena);
    }
    return answers;
}

bool said_in_cycle(const Run *run, const char *subject_id, SaidAnswers *answers, Arena *arena,
                   const Job *job) {
    const char *seed = arena_printf(arena, CACHE_FORMAT " " GEOLOOP_VERSION " %s", subject_id);
    CacheFile file = {run->dir, "summary-claims.cache",
                      run_stamp(run->dir, hash_bytes(seed, strlen(seed), 0))};
    CacheBody body = cache_file_read(file, arena);
    if (!body.bytes) {
        g_autoptr(GVariant) gathered = gather(run, subject_id, job);
        if (!gathered)
            return false;
        body = cache_file_write(file, gathered, arena);
    }
    *answers = decode(body, arena);
    return true;
}
