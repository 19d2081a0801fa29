#include "suggest/names.h"

#include "base/url.h"
#include "suggest/inflection.h"
#include "suggest/legal_form.h"
#include "suggest/name_forms.h"
#include "suggest/spelling.h"
#include "suggest/trie.h"

enum { HOST_WORDS_MAX = 32, INFLECTED_LETTERS_MIN = 4, DISTINCT_LETTERS_MIN = 6 };

/* In the order in which they are tried at one place. */
typedef enum { PATTERN_EXCLUSION, PATTERN_DOMAIN, PATTERN_NAME, PATTERN_INFLECTED } PatternKind;

typedef struct Pattern {
    PatternKind kind;
    size_t subject;
    bool needs_accent; /* Gruen may be written Grün, but Blue is not Blu */
    Words words;
    Spelling spelling;
    const struct Pattern *next; /* with the same letters */
} Pattern;

typedef struct {
    Trie *trie;
    GPtrArray *patterns; /* the first Pattern of each node, or NULL */
} PatternIndex;

struct Names {
    const Roster *roster;
    const Cues *cues;
    PatternIndex whole; /* folded words with nothing between them, so that spacing does not count */
    PatternIndex stems;
    Arena *arena;
};

static void keep(Names *names, PatternIndex *index, TrieNode node, Pattern pattern) {
    g_ptr_array_set_size(index->patterns, (int)trie_size(index->trie));
    const Pattern *last = pattern.next = index->patterns->pdata[node];
    if (last && last->subject == pattern.subject && last->kind == pattern.kind &&
        last->words.first == pattern.words.first && last->words.end == pattern.words.end)
        return;
    Pattern *kept = ARENA_NEW(names->arena, Pattern, 1);
    *kept = pattern;
    index->patterns->pdata[node] = kept;
}

static void add_letters(Names *names, const char *and, Pattern pattern) {
    Trie *trie = names->whole.trie;
    TrieNode node = TRIE_ROOT;
    FOR_WORDS (word, pattern.words) {
        bool joins = word != pattern.words.first &&
                     (word_is(word, "and") || word_is(word, "et") || word_is(word, "und"));
        node = joins ? trie_add(trie, node, and, strlen(and))
                     : trie_add(trie, node, word->folded, word->length);
    }
    keep(names, &names->whole, node, pattern);
}

static void add_words(Names *names, Words words, Pattern pattern) {
    if (words.first == words.end)
        return;
    pattern.words = words;
    pattern.spelling = spelling_of(words, names->cues);
    add_letters(names, "and", pattern);
    add_letters(names, "et", pattern);
    add_letters(names, "und", pattern);
    if (pattern.kind != PATTERN_NAME ||
        letters_count(words_letters(words)) < INFLECTED_LETTERS_MIN ||
        (pattern.spelling.is_ordinary && pattern.spelling.parts == 1))
        return;
    Letters stem = inflection_stem(words);
    pattern.kind = PATTERN_INFLECTED;
    keep(names, &names->stems, trie_add(names->stems.trie, TRIE_ROOT, stem.bytes, stem.length),
         pattern);
}

static void add_spelling(Names *names, const char *name, Pattern pattern) {
    if (!name)
        return;
    Words whole = words_of_text(name, names->arena);
    Words bare = legal_form_drop(whole);
    add_words(names, whole, pattern);
    if (bare.end - bare.first != whole.end - whole.first)
        add_words(names, bare, pattern);
    /* A name's leading article may be replaced by the sentence's own: "du Petit Atelier". */
    if (bare.end - bare.first > 2 && bare.first[1].gap == GAP_SPACE &&
        bare.first[2].gap == GAP_SPACE &&
        (cues_of_phrase(names->cues, (Words){bare.first, bare.first + 1}) & CUE(DETERMINER)))
        add_words(names, (Words){bare.first + 1, bare.end}, pattern);
}

static void add_name(Names *names, const char *name, size_t subject) {
    add_spelling(names, name, (Pattern){PATTERN_NAME, subject});
    add_spelling(names, name_with_digraphs(name, names->arena), (Pattern){PATTERN_NAME, subject});
    add_spelling(names, name_with_umlauts(name, names->arena),
                 (Pattern){PATTERN_NAME, subject, .needs_accent = true});
}

static void add_domain(Names *names, const char *domain, size_t subject) {
    const char *written = arena_take(names->arena, g_hostname_to_unicode(domain));
    add_words(names, words_of_text(written ? written : domain, names->arena),
              (Pattern){PATTERN_DOMAIN, subject});
}

Names *names_new(const Roster *roster, const Cues *cues) {
    Names *names = g_new(Names, 1);
    *names = (Names){roster,
                     cues,
                     {trie_new(), g_ptr_array_new()},
                     {trie_new(), g_ptr_array_new()},
                     arena_new()};
    for (size_t subject = 0; subject < roster->subjects.count; subject++) {
        const Tracked *tracked = &roster->subjects.items[subject];
        add_name(names, tracked->subject.name, subject);
        FOR_EACH (alias, tracked->aliases)
            add_name(names, *alias, subject);
        add_domain(names, tracked->domain, subject);
        FOR_EACH (site, tracked->sites)
            add_domain(names, *site, subject);
        FOR_EACH (phrase, tracked->not_phrases)
            add_words(names, words_of_text(*phrase, names->arena),
                      (Pattern){PATTERN_EXCLUSION, subject});
    }
    return names;
}

void names_free(Names *names) {
    trie_free(names->whole.trie);
    g_ptr_array_unref(names->whole.patterns);
    trie_free(names->stems.trie);
    g_ptr_array_unref(names->stems.patterns);
    arena_free(names->arena);
    g_free(names);
}

typedef struct {
    const Pattern *pattern;
    Words words;
    bool is_compound;
} Match;

typedef struct {
    const Names *names;
    NameText text;
    Arena *arena;
    LIST_OF(Match) matches; /* at one word, the shortest first */
    const Word **taken;     /* for each subject, the end of its last mention or exclusion */
    Mentions mentions;
} NameSearch;

static bool continues_host(const Word *word, const char *text) {
    return word->gap == GAP_NONE ||
           (word->gap <= GAP_DOT && (text[word->start - 1] == '.' || text[word->start - 1] == '-'));
}

/* The whole host name around the match decides: "not-acme.example" is another site. */
static bool is_own_host(const NameSearch *search, Match *match) {
    const char *text = search->text.outline->markdown.text;
    Words host = match->words;
    while (continues_host(host.first, text) && host.end - host.first < HOST_WORDS_MAX)
        host.first--;
    while (continues_host(host.end, text) && host.end - host.first < HOST_WORDS_MAX)
        host.end++;
    Span span = words_span(host);
    Host parsed;
    match->words = host;
    return span.end - span.start < sizeof parsed.name &&
           domain_parse(arena_strndup(search->arena, text + span.start, span.end - span.start),
                        &parsed) &&
           tracked_owns_host(&search->names->roster->subjects.items[match->pattern->subject],
                             parsed.name);
}

/* An address that is no part of a sentence is a source: alone on its line, in brackets, after a
 * marker or in a row of others. */
static bool is_in_cited_address(const NameSearch *search, const Word *word) {
    const char *text = search->text.outline->markdown.text;
    for (size_t count = 0; continues_host(word, text) && count < HOST_WORDS_MAX; count++)
        word--;
    if (word->gap == GAP_LINE || !(word_is(word - 1, "https") || word_is(word - 1, "http")))
        return false;
    size_t at = word[-1].start;
    while (at && text[at - 1] == ' ')
        at--;
    return !at || strchr("\n([]|,;.", text[at - 1]);
}

static bool has_accent(const NameSearch *search, Words words) {
    for (size_t at = words.first->start; at < words.end[-1].end; at++)
        if (search->text.outline->markdown.text[at] & 0x80)
            return true;
    return false;
}

/* A short name with an ending, or any name in a compound, may well be another word. */
static Naming judge_inflected(NameSearch *search, Match match) {
    const Pattern *pattern = match.pattern;
    if (spelling_judge(&pattern->spelling, match.words, &search->text) < NAMING_CERTAIN ||
        name_text_is_in(&search->text, lexicon_everyday(words_letters(match.words))))
        return NAMING_NONE;
    return match.is_compound || letters_count(words_letters(pattern->words)) < DISTINCT_LETTERS_MIN
               ? NAMING_LIKELY
               : NAMING_CERTAIN;
}

static Naming judge(NameSearch *search, Match *match) {
    const Pattern *pattern = match->pattern;
    if ((pattern->needs_accent && !has_accent(search, match->words)) ||
        is_in_cited_address(search, match->words.first))
        return NAMING_NONE;
    if (pattern->kind == PATTERN_DOMAIN)
        return is_own_host(search, match) ? NAMING_CERTAIN : NAMING_NONE;
    return pattern->kind == PATTERN_INFLECTED
               ? judge_inflected(search, *match)
               : spelling_judge(&pattern->spelling, match->words, &search->text);
}

static void take_match(NameSearch *search, Match match) {
    const Pattern *pattern = match.pattern;
    const Word **taken = &search->taken[pattern->subject];
    if (pattern->kind == PATTERN_EXCLUSION) {
        if (!*taken || match.words.end > *taken)
            *taken = match.words.end;
        return;
    }
    if (*taken && match.words.first < *taken)
        return;
    Naming naming = judge(search, &match);
    if (naming == NAMING_NONE)
        return;
    if (naming > NAMING_UNLIKELY)
        *taken = match.words.end;
    *LIST_ADD(search->arena, search->mentions) = (Mention){pattern->subject, match.words, naming};
}

static void find_matches(NameSearch *search, Word *first) {
    const Names *names = search->names;
    TrieNode node = TRIE_ROOT;
    Gap widest = GAP_NONE;
    for (Word *word = first; widest < GAP_LINE; word++, widest = MAX(widest, word->gap)) {
        node = trie_walk(names->whole.trie, node, word->folded, word->length);
        if (!node)
            return;
        for (const Pattern *pattern = names->whole.patterns->pdata[node]; pattern;
             pattern = pattern->next)
            if (widest <= pattern->spelling.widest || pattern->kind == PATTERN_DOMAIN)
                *LIST_ADD(search->arena, search->matches) = (Match){pattern, {first, word + 1}};
    }
}

static void match_inflected(NameSearch *search, const Pattern *pattern, Word *first) {
    Inflected found = inflection_match(pattern->words, first);
    bool is_form = name_text_is_in(&search->text, found.languages);
    if (is_form || name_text_is_in(&search->text, found.compounds))
        *LIST_ADD(search->arena, search->matches) = (Match){pattern, found.words, !is_form};
}

/* Only a word with a capital, or in a script with none, is tried with endings. */
static void find_inflected(NameSearch *search, Word *first) {
    if (first->gap == GAP_NONE || (first->form == FORM_LOWER && first[1].gap != GAP_NONE))
        return;
    const PatternIndex *stems = &search->names->stems;
    Letters letters = words_letters(word_whole(first));
    TrieNode node = TRIE_ROOT;
    for (size_t i = 0;
         i < letters.length && (node = trie_walk(stems->trie, node, letters.bytes + i, 1)); i++)
        for (const Pattern *pattern = stems->patterns->pdata[node]; pattern;
             pattern = pattern->next)
            match_inflected(search, pattern, first);
}

Mentions names_find(const Names *names, const Outline *outline, Arena *arena) {
    NameSearch search = {names,
                         {outline},
                         arena,
                         .taken = ARENA_NEW(arena, const Word *, names->roster->subjects.count)};
    FOR_WORDS (word, outline->words) {
        search.matches.count = 0;
        find_matches(&search, word);
        find_inflected(&search, word);
        for (PatternKind kind = 0; search.matches.count && kind <= PATTERN_INFLECTED; kind++)
            for (size_t i = search.matches.count; i > 0; i--)
                if (search.matches.items[i - 1].pattern->kind == kind)
                    take_match(&search, search.matches.items[i - 1]);
    }
    return search.mentions;
}
