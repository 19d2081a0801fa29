#include "suggest/claim_grouper.h"

#include "suggest/amounts.h"
#include "suggest/gist_words.h"
#include "suggest/names.h"

struct ClaimReader {
    const Cues *cues;
    Names *names;
    Arena *scratch;
};

ClaimReader *claim_reader_new(const Roster *roster) {
    const Cues *cues = cues_shared();
    return g_memdup2(&(ClaimReader){cues, names_new(roster, cues), arena_new()},
                     sizeof(ClaimReader));
}

void claim_reader_free(ClaimReader *reader) {
    if (!reader)
        return;
    names_free(reader->names);
    arena_free(reader->scratch);
    g_free(reader);
}

static bool denies(Words words) {
    FOR_WORDS (word, words)
        if (word->cues & CUE(NOT) || senses_at(word, words.end)->values[SENSE_NOT])
            return true;
    return false;
}

enum { LABEL_OF_TOPIC = 2 };

typedef struct {
    Words words;
    int32_t kind; /* 0 where the claim has no label */
} Label;

/* An opening such as "Downside:". Only the listed words make one, since "Free plan:" or "Myth:"
 * changes what follows. */
static Label label_of(Words words) {
    Word *word = words.first;
    int32_t kind = 0;
    for (; word < words.end && (word == words.first || word->gap < GAP_COLON); word++) {
        int32_t listed = senses_at(word, word + 1)->values[SENSE_LABEL];
        if (!listed && !(word->cues & CUE(COMMON)))
            return (Label){0};
        kind = MAX(kind, listed);
    }
    return (Label){{words.first, word}, word < words.end && word->gap == GAP_COLON ? kind : 0};
}

/* Whether they go on from the brand's name, or a pronoun, with what may be a verb. */
static bool is_sentence(Words words, const bool *is_name) {
    Word *verb = words.first;
    while (verb < words.end && is_name[verb - words.first])
        verb++;
    verb += verb == words.first && senses_at(verb, words.end)->values[SENSE_PRONOUN];
    return verb > words.first && verb + 1 < words.end && verb->gap == GAP_SPACE &&
           verb->form == FORM_LOWER;
}

/* A label is dropped only before words that stand without it. In "Cons: offline mode" it is all
 * that tells the claim from "Pros: offline mode". */
static Words without_label(Words words, const bool *is_name) {
    Label label = label_of(words);
    if (!label.kind)
        return words;
    Words rest = {label.words.end, words.end};
    bool stands = is_sentence(rest, is_name + (rest.first - words.first))
                      ? denies(rest) || !denies(label.words)
                      : label.kind != LABEL_OF_TOPIC && denies((Words){rest.first, rest.first + 1});
    return stands ? rest : words;
}

/* Answers wrap one price in ever other praise, so a sentence with a sum is compared by that alone.
 */
static Gist *gist_of_claim(const Outline *outline, const bool *is_name, Arena *arena) {
    const char *text = outline->markdown.text;
    Words said = without_label(outline->words, is_name);
    Gist *whole = gist_of(said, text, is_name + (said.first - outline->words.first), arena);
    if (!whole->sums || whole->is_negated)
        return whole;
    Words words = words_around_sums(said, text);
    Gist *price = gist_of(words, text, is_name + (words.first - outline->words.first), arena);
    price->is_partial = price->count < whole->count || price->numbers != whole->numbers;
    return price->periods == whole->periods ? price : whole;
}

const Gist *claim_reader_read(ClaimReader *reader, const char *words, const char *language,
                              Arena *arena) {
    Arena *scratch = reader->scratch;
    Outline outline = outline_read(words, language, reader->cues, scratch);
    bool *is_name = ARENA_NEW(scratch, bool, (size_t)(outline.words.end - outline.words.first));
    Mentions mentions = names_find(reader->names, &outline, scratch);
    FOR_EACH (mention, mentions)
        FOR_WORDS (word, mention->words)
            is_name[word - outline.words.first] |=
                !mention->subject && mention->naming > NAMING_NONE;
    Gist *gist = gist_of_claim(&outline, is_name, scratch);
    gist->is_foreign = !outline.understood;
    const Gist *kept = memcpy(arena_alloc(arena, gist_size(gist)), gist, gist_size(gist));
    arena_reset(scratch);
    return kept;
}

/* For each key, since what is often said is met early. Checked groups are always compared. */
enum { CANDIDATES_MAX = 200 };

typedef struct {
    const Gist *gist;
    size_t number;
    bool is_checked;
} Candidate;

typedef LIST_OF(Candidate) Candidates;

struct ClaimGrouper {
    GHashTable *by_key; /* to Candidates */
    size_t count;
    Arena *arena;
};

ClaimGrouper *claim_grouper_new(void) {
    return g_memdup2(&(ClaimGrouper){g_hash_table_new(NULL, NULL), 0, arena_new()},
                     sizeof(ClaimGrouper));
}

void claim_grouper_free(ClaimGrouper *grouper) {
    if (!grouper)
        return;
    g_hash_table_unref(grouper->by_key);
    arena_free(grouper->arena);
    g_free(grouper);
}

size_t claim_grouper_add(ClaimGrouper *grouper, const Gist *gist, bool is_checked) {
    for (size_t i = 0; i < gist_key_count(gist); i++) {
        void *key = GUINT_TO_POINTER(gist_key(gist, i));
        Candidates *candidates = g_hash_table_lookup(grouper->by_key, key);
        if (!candidates) {
            candidates = ARENA_NEW(grouper->arena, Candidates, 1);
            g_hash_table_insert(grouper->by_key, key, candidates);
        }
        if (is_checked || candidates->count < CANDIDATES_MAX)
            *LIST_ADD(grouper->arena, *candidates) = (Candidate){gist, grouper->count, is_checked};
    }
    return grouper->count++;
}

size_t claim_grouper_find(const ClaimGrouper *grouper, const Gist *gist) {
    size_t best = NO_GROUP;
    double most = 0;
    for (size_t i = 0; i < gist_key_count(gist); i++) {
        const Candidates *candidates =
            g_hash_table_lookup(grouper->by_key, GUINT_TO_POINTER(gist_key(gist, i)));
        for (size_t j = 0; candidates && j < candidates->count; j++) {
            const Candidate *candidate = &candidates->items[j];
            double alike = gist_likeness_of_claims(gist, candidate->gist);
            if (alike > 0 && alike + candidate->is_checked > most) {
                most = alike + candidate->is_checked;
                best = candidate->number;
            }
        }
    }
    return best;
}
