#include "suggest/sayings.h"

#include "suggest/names.h"

#include <stdlib.h>

enum {
    WORDS_MIN = 5,
    WORDS_MAX = 45,
    TELLING_MIN = 3,
    TITLE_WORDS_MAX = 8,
    STEM_BYTES = 6,     /* of a word, so that its endings do not part two sentences */
    IN_ANSWER_MAX = 12, /* sentences */
    SAYINGS_MAX = 1000, /* what is often said is met early */
};

/* What two sentences are compared by. */
typedef struct {
    uint32_t stems[WORDS_MAX]; /* hashed and sorted, each once */
    size_t count;
    uint32_t numbers; /* the sum of their hashes */
    bool is_negated;
} Gist;

struct SayingFinder {
    size_t subject;
    Cues *cues;
    Names *names;
    Sayings sayings;
    LIST_OF(Gist) gists; /* of each saying's first sentence */
    Arena *arena;
    Arena *scratch;
};

SayingFinder *saying_finder_new(const Roster *roster, size_t subject, Arena *arena) {
    Cues *cues = cues_new();
    SayingFinder finder = {subject, cues, names_new(roster, cues), .arena = arena, arena_new()};
    return g_memdup2(&finder, sizeof finder);
}

void saying_finder_free(SayingFinder *finder) {
    if (!finder)
        return;
    names_free(finder->names);
    cues_free(finder->cues);
    arena_free(finder->scratch);
    g_free(finder);
}

static uint32_t hash_of(const Word *word, size_t most) {
    char stem[32] = "";
    memcpy(stem, word->folded, MIN(MIN(word->length, most), sizeof stem - 1));
    return g_str_hash(stem);
}

static int compare_stems(const void *left, const void *right) {
    return ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

static Gist gist_of(Words words, const bool *is_name) {
    static const CueSet IDLE = CUE(COMMON) | CUE(DETERMINER) | CUE(PREPOSITION) | CUE(AND);
    Gist gist = {0};
    FOR_WORDS (word, words) {
        gist.is_negated |= (word->cues & CUE(NOT)) != 0;
        if (word->form == FORM_NUMBER)
            gist.numbers += hash_of(word, SIZE_MAX);
        if (!is_name[word - words.first] && !(word->cues & IDLE))
            gist.stems[gist.count++] = hash_of(word, STEM_BYTES);
    }
    qsort(gist.stems, gist.count, sizeof *gist.stems, compare_stems);
    size_t kept = 0;
    for (size_t i = 0; i < gist.count; i++)
        if (!kept || gist.stems[kept - 1] != gist.stems[i])
            gist.stems[kept++] = gist.stems[i];
    gist.count = kept;
    return gist;
}

/* The shared words as a part of the longer sentence's, or 0 for two that differ in substance. */
static double likeness(const Gist *a, const Gist *b) {
    if (a->numbers != b->numbers || a->is_negated != b->is_negated)
        return 0;
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        int order = ORDER(a->stems[i], b->stems[j]);
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return shared < TELLING_MIN ? 0 : (double)shared / (double)MAX(a->count, b->count);
}

/* NULL when it is like none, and there is no room for another. */
static Saying *saying_for(SayingFinder *finder, const Gist *gist) {
    Saying *best = NULL;
    double most = 0;
    for (size_t i = 0; i < finder->gists.count; i++) {
        double alike = likeness(gist, &finder->gists.items[i]);
        best = alike > most ? &finder->sayings.items[i] : best;
        most = MAX(most, alike);
    }
    if (most >= 0.5)
        return best;
    if (finder->sayings.count == SAYINGS_MAX)
        return NULL;
    *LIST_ADD(finder->arena, finder->gists) = *gist;
    return LIST_ADD(finder->arena, finder->sayings);
}

/* Who is named in a sentence or a line. */
typedef struct {
    bool own;
    size_t others;
} Named;

typedef struct {
    Outline outline;
    Named *in_sentences, *in_lines;
    bool *is_name; /* for each word */
} Reading;

static Reading read_text(const SayingFinder *finder, const char *text, const char *language) {
    Arena *arena = finder->scratch;
    Outline outline = outline_read(text, language, finder->cues, arena);
    Reading reading = {outline, ARENA_NEW(arena, Named, outline.sentences.count),
                       ARENA_NEW(arena, Named, outline.lines.count),
                       ARENA_NEW(arena, bool, (size_t)(outline.words.end - outline.words.first))};
    Mentions mentions = names_find(finder->names, &outline, arena);
    FOR_EACH (mention, mentions) {
        if (mention->naming < NAMING_LIKELY)
            continue;
        bool is_own = mention->subject == finder->subject;
        const Sentence *sentence = outline_sentence(&outline, mention->words.first);
        Named *places[] = {&reading.in_sentences[sentence - outline.sentences.items],
                           &reading.in_lines[sentence->line - outline.lines.items]};
        for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
            *places[i] = (Named){places[i]->own || is_own, places[i]->others + !is_own};
        FOR_WORDS (word, mention->words)
            reading.is_name[word - outline.words.first] |= is_own;
    }
    return reading;
}

static bool is_about_brand(const Reading *reading, const Sentence *sentence) {
    ptrdiff_t length = sentence->words.end - sentence->words.first;
    Named named = reading->in_sentences[sentence - reading->outline.sentences.items];
    const OutlineLine *title = sentence->line->parent;
    if (sentence->asks || length < WORDS_MIN || length > WORDS_MAX)
        return false;
    if (named.own || named.others || !title)
        return named.own && named.others <= 1;
    Named above = reading->in_lines[title - reading->outline.lines.items];
    return above.own && !above.others && title->words.end - title->words.first <= TITLE_WORDS_MAX;
}

void saying_finder_read(SayingFinder *finder, const char *text, const char *language,
                        const ObservationEntry *attempt) {
    Reading reading = read_text(finder, text, language);
    const Outline *outline = &reading.outline;
    size_t taken = 0;
    FOR_EACH (sentence, outline->sentences) {
        if (!is_about_brand(&reading, sentence) || taken++ >= IN_ANSWER_MAX)
            continue;
        Words words = sentence->words;
        Gist gist = gist_of(words, reading.is_name + (words.first - outline->words.first));
        Saying *saying = gist.count >= TELLING_MIN ? saying_for(finder, &gist) : NULL;
        if (!saying || (saying->count && saying->items[saying->count - 1].attempt == attempt))
            continue;
        Span span = outline_sentence_span(outline, sentence);
        *LIST_ADD(finder->arena, *saying) =
            (Utterance){attempt, arena_strndup(finder->arena, outline->markdown.text + span.start,
                                               span.end - span.start)};
    }
    arena_reset(finder->scratch);
}

Sayings saying_finder_finish(const SayingFinder *finder) {
    return finder->sayings;
}
