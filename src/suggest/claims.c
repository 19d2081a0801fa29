#include "suggest/claims.h"

enum { CLAIMS_MAX = 8, SENTENCES_MAX = 12, WORDS_MIN = 3, WORDS_MAX = 70, UNIT_LETTERS_MAX = 3 };

static bool is_quantity(const Word *word) {
    if (word->form != FORM_NUMBER || word->gap == GAP_NONE)
        return false;
    const Word *next = word + 1;
    if (next->gap == GAP_NONE && next->length > UNIT_LETTERS_MAX)
        return false;
    return (word->gap <= GAP_SPACE && word[-1].form == FORM_SIGN) ||
           (next->gap <= GAP_SPACE && next->form == FORM_SIGN) ||
           (word->gap >= GAP_SPACE && !(word->gap == GAP_SPACE && word_has_capital(word - 1)));
}

static bool looks_checkable(const Sentence *sentence) {
    ptrdiff_t length = sentence->words.end - sentence->words.first;
    if (sentence->asks || length < WORDS_MIN || length > WORDS_MAX)
        return false;
    bool states = false;
    bool is_title = true; /* a product's name may hold numbers, but says nothing */
    FOR_WORDS (word, sentence->words) {
        states |= (word->cues & CUE(CLAIM)) || is_quantity(word);
        is_title &= word->form != FORM_SIGN && word->gap != GAP_COLON &&
                    !(word->form == FORM_LOWER && word->gap >= GAP_SPACE);
    }
    return states && !is_title;
}

typedef struct {
    const Outline *outline;
    MarkdownTracer tracer;
    const char **extracts; /* for each sentence below `judged`; NULL when it is no claim */
    size_t judged;
    Arena *arena;
} Extractor;

static const char *extract(Extractor *extractor, size_t position) {
    if (position < extractor->judged)
        return extractor->extracts[position];
    extractor->judged = position + 1;
    const Sentence *sentence = &extractor->outline->sentences.items[position];
    if (!looks_checkable(sentence))
        return NULL;
    Span span =
        markdown_trace(&extractor->tracer, outline_sentence_span(extractor->outline, sentence));
    if (span.end)
        extractor->extracts[position] = arena_strndup(
            extractor->arena, extractor->tracer.source + span.start, span.end - span.start);
    return extractor->extracts[position];
}

void claims_collect(Topics topics, const Outline *outline, const char *source, Arena *arena) {
    Extractor extractor = {outline,
                           {&outline->markdown, source},
                           ARENA_NEW(arena, const char *, outline->sentences.count),
                           .arena = arena};
    FOR_EACH (topic, topics) {
        size_t first = topic->words.first->sentence;
        size_t last = MIN(topic->words.end[-1].sentence, first + SENTENCES_MAX);
        for (size_t position = first; position <= last; position++) {
            const char *claim = extract(&extractor, position);
            if (claim && topic->claims->count < CLAIMS_MAX && !text_list_has(*topic->claims, claim))
                *LIST_ADD(arena, *topic->claims) = claim;
        }
    }
}
