#include "suggest/names.h"

#include "base/url.h"
#include "suggest/spelling.h"
#include "suggest/trie.h"

enum { HOST_WORDS_MAX = 32, PLURAL_LETTERS_MIN = 4 };

/* In the order in which they are tried at one place. */
typedef enum { PATTERN_EXCLUSION, PATTERN_DOMAIN, PATTERN_NAME, PATTERN_PLURAL } PatternKind;

typedef struct Pattern {
    PatternKind kind;
    size_t subject;
    Spelling spelling;
    const struct Pattern *next; /* with the same letters */
} Pattern;

struct Names {
    const Roster *roster;
    const Cues *cues;
    Trie *trie; /* folded words with nothing between them, so that spacing does not count */
    GPtrArray *patterns; /* the first Pattern of each node, or NULL */
    Arena *arena;
};

static void add_letters(Names *names, Words words, const char *and, Pattern pattern) {
    TrieNode node = TRIE_ROOT;
    FOR_WORDS (word, words) {
        bool joins = word != words.first && (word_is(word, "and") || word_is(word, "et"));
        node = joins ? trie_add(names->trie, node, and, strlen(and))
                     : trie_add(names->trie, node, word->folded, word->length);
    }
    node = trie_add(names->trie, node, "s", pattern.kind == PATTERN_PLURAL);
    g_ptr_array_set_size(names->patterns, (int)trie_size(names->trie));
    pattern.next = names->patterns->pdata[node];
    if (pattern.next && pattern.next->subject == pattern.subject &&
        pattern.next->kind == pattern.kind &&
        pattern.next->spelling.parts == pattern.spelling.parts &&
        pattern.next->spelling.capitals == pattern.spelling.capitals)
        return;
    Pattern *kept = ARENA_NEW(names->arena, Pattern, 1);
    *kept = pattern;
    names->patterns->pdata[node] = kept;
}

static void add_words(Names *names, Words words, PatternKind kind, size_t subject) {
    if (words.first == words.end)
        return;
    Pattern pattern = {kind, subject, spelling_of(words, names->cues)};
    add_letters(names, words, "and", pattern);
    add_letters(names, words, "et", pattern);
    if (kind == PATTERN_NAME && pattern.spelling.letters >= PLURAL_LETTERS_MIN &&
        !pattern.spelling.is_ordinary)
        add_words(names, words, PATTERN_PLURAL, subject);
}

static Words without_legal_form(const Names *names, Words name) {
    for (Word *word = name.first + 1; word < name.end; word++)
        if (word->gap >= GAP_SPACE &&
            (cues_of_phrase(names->cues, (Words){word, name.end}) & CUE(LEGAL)))
            return without_legal_form(names, (Words){name.first, word});
    return name;
}

static void add_name(Names *names, const char *name, size_t subject) {
    Words whole = words_of_text(name, names->arena);
    Words bare = without_legal_form(names, whole);
    add_words(names, whole, PATTERN_NAME, subject);
    if (bare.end != whole.end)
        add_words(names, bare, PATTERN_NAME, subject);
    /* A name's leading article may be replaced by the sentence's own: "du Petit Atelier". */
    if (bare.end - bare.first > 2 && bare.first[1].gap == GAP_SPACE &&
        bare.first[2].gap == GAP_SPACE &&
        (cues_of_phrase(names->cues, (Words){bare.first, bare.first + 1}) & CUE(DETERMINER)))
        add_words(names, (Words){bare.first + 1, bare.end}, PATTERN_NAME, subject);
}

static void add_domain(Names *names, const char *domain, size_t subject) {
    const char *written = arena_take(names->arena, g_hostname_to_unicode(domain));
    add_words(names, words_of_text(written ? written : domain, names->arena), PATTERN_DOMAIN,
              subject);
}

Names *names_new(const Roster *roster, const Cues *cues) {
    Names *names = g_new(Names, 1);
    *names = (Names){roster, cues, trie_new(), g_ptr_array_new(), arena_new()};
    for (size_t subject = 0; subject < roster->subjects.count; subject++) {
        const Tracked *tracked = &roster->subjects.items[subject];
        add_name(names, tracked->subject.name, subject);
        FOR_EACH (alias, tracked->aliases)
            add_name(names, *alias, subject);
        add_domain(names, tracked->domain, subject);
        FOR_EACH (site, tracked->sites)
            add_domain(names, *site, subject);
        FOR_EACH (phrase, tracked->not_phrases)
            add_words(names, words_of_text(*phrase, names->arena), PATTERN_EXCLUSION, subject);
    }
    return names;
}

void names_free(Names *names) {
    trie_free(names->trie);
    g_ptr_array_unref(names->patterns);
    arena_free(names->arena);
    g_free(names);
}

typedef struct {
    const Pattern *pattern;
    Words words;
} Match;

typedef struct {
    const Names *names;
    const Outline *outline;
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
    const char *text = search->outline->markdown.text;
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
    Naming naming = NAMING_CERTAIN;
    if (pattern->kind != PATTERN_DOMAIN)
        naming = spelling_judge(&pattern->spelling, match.words, search->outline);
    else if (!is_own_host(search, &match))
        return;
    if (pattern->kind == PATTERN_PLURAL) {
        if (match.words.end[-1].length == 1 || naming < NAMING_CERTAIN)
            return;
        naming = NAMING_LIKELY;
    }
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
    search->matches.count = 0;
    for (Word *word = first; widest < GAP_LINE; word++, widest = MAX(widest, word->gap)) {
        node = trie_walk(names->trie, node, word->folded, word->length);
        if (!node)
            return;
        for (const Pattern *pattern = names->patterns->pdata[node]; pattern;
             pattern = pattern->next)
            if (widest <= pattern->spelling.widest || pattern->kind == PATTERN_DOMAIN)
                *LIST_ADD(search->arena, search->matches) = (Match){pattern, {first, word + 1}};
    }
}

Mentions names_find(const Names *names, const Outline *outline, Arena *arena) {
    NameSearch search = {names, outline, arena,
                         .taken = ARENA_NEW(arena, const Word *, names->roster->subjects.count)};
    FOR_WORDS (word, outline->words) {
        find_matches(&search, word);
        for (PatternKind kind = 0; search.matches.count && kind <= PATTERN_PLURAL; kind++)
            for (size_t i = search.matches.count; i > 0; i--)
                if (search.matches.items[i - 1].pattern->kind == kind)
                    take_match(&search, search.matches.items[i - 1]);
    }
    return search.mentions;
}
