#include "suggest/cues.h"

#include "base/embedded.h"
#include "suggest/trie.h"

static const char *const LANGUAGES[] = {"en", "fr"};

enum { LANGUAGE_COUNT = G_N_ELEMENTS(LANGUAGES), SAMPLE_WORDS = 80, FEW_WORDS = 30 };

/* These describe a word wherever it stands, even inside a longer phrase. */
#define LEXICAL (CUE(COMMON) | CUE(DETERMINER) | CUE(ORDINARY) | CUE(VERB))

typedef struct {
    Trie *trie;    /* folded words with a space between them; any number is "0" */
    GArray *kinds; /* the CueSet of each node */
} CueLanguage;

struct Cues {
    CueLanguage languages[LANGUAGE_COUNT];
};

static CueSet kind_named(const char *name) {
#define CUE_NAME(name) "[" #name "]",
    static const char *const NAMES[] = {CUE_KINDS(CUE_NAME)};
    for (size_t i = 0; i < CUE_COUNT; i++)
        if (g_ascii_strcasecmp(name, NAMES[i]) == 0)
            return (CueSet)1 << i;
    return 0;
}

static void add_phrase(CueLanguage *language, const char *phrase, CueSet kind, Arena *arena) {
    Words words = words_of_text(phrase, arena);
    if (words.first == words.end)
        return;
    TrieNode node = TRIE_ROOT;
    FOR_WORDS (word, words) {
        node = trie_add(language->trie, node, " ", word != words.first && word->gap != GAP_NONE);
        node = trie_add(language->trie, node, word->folded, word->length);
    }
    g_array_set_size(language->kinds, trie_size(language->trie));
    g_array_index(language->kinds, CueSet, node) |= kind;
}

/* "choice(|s)" stands for "choice" and "choices". */
static void add_variants(CueLanguage *language, const char *phrase, CueSet kind, Arena *arena) {
    const char *open = strchr(phrase, '(');
    if (!open) {
        add_phrase(language, phrase, kind, arena);
        return;
    }
    const char *close = strchr(open, ')');
    for (const char *choice = open + 1; choice <= close;) {
        int length = (int)strcspn(choice, "|)");
        add_variants(language,
                     arena_printf(arena, "%.*s%.*s%s", (int)(open - phrase), phrase, length, choice,
                                  close + 1),
                     kind, arena);
        choice += length + 1;
    }
}

/* The file is compiled in, so a misspelt, repeated or missing section is a fault of the build. */
static CueLanguage load(const char *code) {
    g_autoptr(Arena) arena = arena_new();
    CueLanguage language = {trie_new(), g_array_new(FALSE, TRUE, sizeof(CueSet))};
    g_auto(GStrv) lines =
        g_strsplit(embedded_text(arena_printf(arena, "cues/%s.txt", code)), "\n", -1);
    CueSet kind = 0;
    CueSet seen = 0;
    for (char **line = lines; *line; line++) {
        if (**line == '[') {
            kind = kind_named(*line);
            g_assert(kind && !(seen & kind));
            seen |= kind;
        } else if (**line != '#') {
            g_auto(GStrv) phrases = g_strsplit(*line, ",", -1);
            for (char **phrase = phrases; *phrase; phrase++)
                add_variants(&language, *phrase, kind, arena);
        }
    }
    g_assert(seen == ((CueSet)1 << CUE_COUNT) - 1);
    return language;
}

Cues *cues_new(void) {
    Cues *cues = g_new(Cues, 1);
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        cues->languages[i] = load(LANGUAGES[i]);
    return cues;
}

void cues_free(Cues *cues) {
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        trie_free(cues->languages[i].trie);
        g_array_unref(cues->languages[i].kinds);
    }
    g_free(cues);
}

static TrieNode step(const CueLanguage *language, TrieNode node, const Word *word) {
    if (node != TRIE_ROOT && word->gap != GAP_NONE)
        node = trie_walk(language->trie, node, " ", 1);
    return word_number(word) ? trie_walk(language->trie, node, "0", 1)
                             : trie_walk(language->trie, node, word->folded, word->length);
}

static CueSet kinds_at(const CueLanguage *language, TrieNode node) {
    return g_array_index(language->kinds, CueSet, node);
}

static void mark(const CueLanguage *language, Words words) {
    const Word *taken = words.first; /* the end of the last phrase */
    FOR_WORDS (word, words) {
        TrieNode node = step(language, TRIE_ROOT, word);
        CueSet kinds = kinds_at(language, node);
        word->cues |= kinds & LEXICAL;
        Words phrase = {word, word + 1};
        for (Word *next = word + 1; node && next->gap <= GAP_SPACE; next++) {
            node = step(language, node, next);
            if (kinds_at(language, node)) {
                kinds = kinds_at(language, node);
                phrase.end = next + 1;
            }
        }
        if (phrase.end <= taken || !(kinds & ~LEXICAL))
            continue;
        taken = phrase.end;
        FOR_WORDS (member, phrase)
            member->cues |= kinds & ~LEXICAL;
    }
}

static size_t count_common(const CueLanguage *language, Words words) {
    size_t count = 0;
    FOR_WORDS (word, words)
        count += kinds_at(language, step(language, TRIE_ROOT, word)) != 0;
    return count;
}

bool cues_mark(const Cues *cues, Words words, const char *language) {
    size_t size = MIN((size_t)(words.end - words.first), SAMPLE_WORDS);
    size_t best = 0;
    size_t best_count = 0;
    bool stated_is_known = !language;
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        bool stated = language && g_ascii_strncasecmp(language, LANGUAGES[i], 2) == 0;
        size_t count = count_common(&cues->languages[i], (Words){words.first, words.first + size}) +
                       (stated ? 2 : 0);
        stated_is_known |= stated;
        if (count > best_count) {
            best = i;
            best_count = count;
        }
    }
    mark(&cues->languages[best], words);
    return stated_is_known && (size < FEW_WORDS || best_count * 5 >= size);
}

CueSet cues_of_phrase(const Cues *cues, Words words) {
    CueSet kinds = 0;
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        TrieNode node = TRIE_ROOT;
        FOR_WORDS (word, words)
            node = step(&cues->languages[i], node, word);
        kinds |= kinds_at(&cues->languages[i], node);
    }
    return kinds;
}
