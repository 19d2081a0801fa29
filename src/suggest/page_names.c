#include "suggest/page_names.h"

#include "base/text.h"
#include "suggest/claim_grouper.h"
#include "suggest/names.h"

enum {
    PASSAGE_CHARACTERS_MAX = 300,
    WORDS_BEFORE_NAME = 20,
    TITLE_WORDS_MAX = 8,
    STATEMENT_WORDS_MIN = 3,
    STATEMENT_WORDS_MAX = 70,
};

struct PageNamer {
    const Roster *roster;
    const Cues *cues;
    Names *names;
    ClaimReader *reader;
};

PageNamer *page_namer_new(const Roster *roster) {
    const Cues *cues = cues_shared();
    return g_memdup2(&(PageNamer){roster, cues, names_new(roster, cues), claim_reader_new(roster)},
                     sizeof(PageNamer));
}

void page_namer_free(PageNamer *namer) {
    if (!namer)
        return;
    claim_reader_free(namer->reader);
    names_free(namer->names);
    g_free(namer);
}

/* Signs that Markdown would take for markup could hide a name. */
static const char *as_markdown(const char *text, Arena *arena) {
    GString *markdown = g_string_new("");
    for (; *text; text++) {
        if (strchr("\\`*_[]<>~|#&\n", *text))
            g_string_append_c(markdown, *text == '\n' ? '\n' : '\\');
        g_string_append_c(markdown, *text);
    }
    return arena_take(arena, g_string_free(markdown, FALSE));
}

static const char *words_of(const Outline *outline, Span span, Arena *arena) {
    return arena_strndup(arena, outline->markdown.text + span.start, span.end - span.start);
}

static const char *passage_of(const Outline *outline, const Mention *mention, Arena *arena) {
    const Word *name = mention->words.first;
    const Sentence *sentence = outline_sentence(outline, name);
    Span span = outline_sentence_span(outline, sentence);
    bool is_late = name - sentence->words.first > WORDS_BEFORE_NAME;
    if (is_late)
        span.start = name[-WORDS_BEFORE_NAME].start;
    return arena_printf(
        arena, "%s%s", is_late ? "…" : "",
        text_shorten(words_of(outline, span, arena), PASSAGE_CHARACTERS_MAX, arena));
}

/* A page's text does not mark its headings. One is short, and has no price and no full stop. */
static bool is_title(const Outline *outline, const Sentence *sentence) {
    Words line = sentence->line->words;
    if (line.end - line.first > TITLE_WORDS_MAX || line.first != sentence->words.first)
        return false;
    FOR_WORDS (word, line)
        if (word->form == FORM_SIGN)
            return false;
    return outline->markdown.text[line.end[-1].end] != '.';
}

typedef struct {
    bool client, rival;
} Named;

static PageStatements find_statements(PageNamer *namer, const Outline *outline, const Named *named,
                                      bool is_own, Arena *arena) {
    PageStatements statements = {0};
    bool is_about_client = is_own;
    FOR_EACH (sentence, outline->sentences) {
        Named here = named[sentence - outline->sentences.items];
        if (is_title(outline, sentence))
            is_about_client = is_own || here.client;
        is_about_client = is_about_client && !here.rival;
        ptrdiff_t length = sentence->words.end - sentence->words.first;
        if (!(here.client || is_about_client) || sentence->asks || length < STATEMENT_WORDS_MIN ||
            length > STATEMENT_WORDS_MAX || statements.count == PAGE_STATEMENTS_MAX)
            continue;
        const char *words = words_of(outline, outline_sentence_span(outline, sentence), arena);
        *LIST_ADD(arena, statements) = (PageStatement){
            words, claim_reader_read(namer->reader, as_markdown(words, arena), NULL, arena)};
    }
    return statements;
}

PageNames page_namer_read(PageNamer *namer, const char *text, bool is_own, Arena *arena) {
    size_t count = namer->roster->subjects.count;
    PageNames names = {{ARENA_NEW(arena, PageNaming, count), count}};
    Outline outline = outline_read(as_markdown(text, arena), NULL, namer->cues, arena);
    Named *named = ARENA_NEW(arena, Named, outline.sentences.count);
    Mentions mentions = names_find(namer->names, &outline, arena);
    FOR_EACH (mention, mentions) {
        if (mention->naming == NAMING_NONE)
            continue;
        bool is_doubtful = mention->naming == NAMING_UNLIKELY;
        PageNaming *naming = &names.subjects.items[mention->subject];
        if (!naming->passage || (naming->is_doubtful && !is_doubtful))
            *naming = (PageNaming){passage_of(&outline, mention, arena), is_doubtful};
        Named *here = &named[mention->words.first->sentence];
        *(mention->subject ? &here->rival : &here->client) |= !is_doubtful;
    }
    names.statements = find_statements(namer, &outline, named, is_own, arena);
    return names;
}
