#include "suggest/sayings.h"

#include "suggest/gist.h"
#include "suggest/names.h"

enum {
    WORDS_MIN = 5,
    WORDS_MAX = 45,
    TELLING_MIN = 3,
    TITLE_WORDS_MAX = 8,
    IN_ANSWER_MAX = 12, /* sentences */
    SAYINGS_MAX = 1000, /* what is often said is met early */
};

struct SayingFinder {
    size_t subject;
    Names *names;
    Sayings sayings;
    LIST_OF(const Gist *) gists; /* of each saying's first sentence */
    Arena *arena;
    Arena *scratch;
};

SayingFinder *saying_finder_new(const Roster *roster, size_t subject, Arena *arena) {
    SayingFinder finder = {subject, names_new(roster, cues_shared()), .arena = arena, arena_new()};
    return g_memdup2(&finder, sizeof finder);
}

void saying_finder_free(SayingFinder *finder) {
    if (!finder)
        return;
    names_free(finder->names);
    arena_free(finder->scratch);
    g_free(finder);
}

/* NULL when it is like none, and there is no room for another. */
static Saying *saying_for(SayingFinder *finder, const Gist *gist) {
    Saying *best = NULL;
    double most = 0;
    for (size_t i = 0; i < finder->gists.count; i++) {
        double alike = gist_likeness_of_sayings(gist, finder->gists.items[i]);
        best = alike > most ? &finder->sayings.items[i] : best;
        most = MAX(most, alike);
    }
    if (best)
        return best;
    if (finder->sayings.count == SAYINGS_MAX)
        return NULL;
    *LIST_ADD(finder->arena, finder->gists) =
        memcpy(arena_alloc(finder->arena, gist_size(gist)), gist, gist_size(gist));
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

static Reading read_names(const SayingFinder *finder, Outline outline) {
    Arena *arena = finder->scratch;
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

void saying_finder_read(SayingFinder *finder, const Outline *outline,
                        const ObservationEntry *attempt) {
    Reading reading = read_names(finder, *outline);
    size_t taken = 0;
    FOR_EACH (sentence, outline->sentences) {
        if (!is_about_brand(&reading, sentence) || taken++ >= IN_ANSWER_MAX)
            continue;
        Words words = sentence->words;
        const Gist *gist =
            gist_of(words, outline->markdown.text,
                    reading.is_name + (words.first - outline->words.first), finder->scratch);
        Saying *saying = gist_weight(gist) >= TELLING_MIN ? saying_for(finder, gist) : NULL;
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
