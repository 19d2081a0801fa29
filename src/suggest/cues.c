#include "suggest/cues.h"

#include "base/embedded.h"
#include "suggest/lexicon.h"
#include "suggest/trie.h"

#include <pthread.h>

enum { SAMPLE_WORDS = 80, FEW_WORDS = 30, STATED_BONUS = 2, OVERRULING_WORDS_MIN = 3 };

/* These describe a word wherever it stands, even inside a longer phrase. */
#define LEXICAL (CUE(COMMON) | CUE(DETERMINER) | CUE(VERB))

typedef struct {
    char *code;
    Trie *trie;    /* folded words with a space between them; any number is "0" */
    GArray *kinds; /* the CueSet of each node */
} CueLanguage;

struct Cues {
    CueLanguage *items; /* English first, since the first wins a tie */
    size_t count;
};

static CueSet kind_named(const char *name) {
#define CUE_NAME(name) "[" #name "]",
    static const char *const NAMES[] = {CUE_KINDS(CUE_NAME)};
    for (size_t i = 0; i < CUE_COUNT; i++)
        if (g_ascii_strcasecmp(name, NAMES[i]) == 0)
            return (CueSet)1 << i;
    return 0;
}

/* Folding would make one word of "é" (is) and "e" (and), so a lone letter keeps a mark of its
 * accent. */
static bool is_accented_letter(const Word *word) {
    return word->length == 1 && word->end - word->start > 1 && word->form <= FORM_UPPER;
}

static void add_phrase(CueLanguage *language, const char *phrase, CueSet kind, Arena *arena) {
    Words words = words_of_text(phrase, arena);
    if (words.first == words.end)
        return;
    TrieNode node = TRIE_ROOT;
    FOR_WORDS (word, words) {
        node = trie_add(language->trie, node, " ", word != words.first && word->gap != GAP_NONE);
        node = trie_add(language->trie, node, word->folded, word->length);
        node = trie_add(language->trie, node, "`", is_accented_letter(word));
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

/* The file is compiled in, so a misspelt or repeated section is a fault of the build. */
static CueLanguage load(const char *file) {
    g_autoptr(Arena) arena = arena_new();
    CueLanguage language = {g_strndup(file, strcspn(file, ".")), trie_new(),
                            g_array_new(FALSE, TRUE, sizeof(CueSet))};
    g_auto(GStrv) lines = g_strsplit(embedded_text(arena_printf(arena, "cues/%s", file)), "\n", -1);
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
    return language;
}

static int compare_languages(const void *left, const void *right) {
    const char *a = ((const CueLanguage *)left)->code;
    const char *b = ((const CueLanguage *)right)->code;
    return strcmp(strcmp(a, "en") == 0 ? "" : a, strcmp(b, "en") == 0 ? "" : b);
}

static Cues shared;

static void load_shared(void) {
    g_auto(GStrv) files = embedded_names("cues");
    shared.count = g_strv_length(files);
    shared.items = g_new(CueLanguage, shared.count);
    for (size_t i = 0; i < shared.count; i++)
        shared.items[i] = load(files[i]);
    qsort(shared.items, shared.count, sizeof *shared.items, compare_languages);
}

const Cues *cues_shared(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_shared);
    return &shared;
}

static TrieNode step(const CueLanguage *language, TrieNode node, const Word *word) {
    if (node != TRIE_ROOT && word->gap != GAP_NONE)
        node = trie_walk(language->trie, node, " ", 1);
    if (word_number(word))
        return trie_walk(language->trie, node, "0", 1);
    node = trie_walk(language->trie, node, word->folded, word->length);
    return is_accented_letter(word) ? trie_walk(language->trie, node, "`", 1) : node;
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

/* A short text may have no cue at all, so its everyday words count too. It stops once the count
 * cannot pass `rival`. */
static size_t count_common(const CueLanguage *language, Words words, size_t rival) {
    LanguageSet own = words.end - words.first < FEW_WORDS ? lexicon_language(language->code) : 0;
    size_t count = 0;
    for (const Word *word = words.first;
         word < words.end && count + (size_t)(words.end - word) > rival; word++)
        count += kinds_at(language, step(language, TRIE_ROOT, word)) ||
                 (own && (lexicon_everyday((Letters){word->folded, word->length}) & own));
    return count;
}

/* "pt" and "pt-BR" are both Portuguese. */
static bool is_stated(const CueLanguage *language, const char *tag) {
    size_t length = strlen(language->code);
    return tag && g_ascii_strncasecmp(tag, language->code, length) == 0 &&
           !g_ascii_isalpha(tag[length]);
}

static const CueLanguage *find_stated(const Cues *cues, const char *tag) {
    FOR_EACH (language, *cues)
        if (is_stated(language, tag))
            return language;
    return NULL;
}

bool cues_mark(const Cues *cues, Words words, const char *stated) {
    size_t size = MIN((size_t)(words.end - words.first), SAMPLE_WORDS);
    Words sample = {words.first, words.first + size};
    const CueLanguage *own = find_stated(cues, stated);
    const CueLanguage *best = own ? own : cues->items;
    size_t most = own ? count_common(own, sample, 0) : 0;
    most += most ? STATED_BONUS : 0;
    /* No other language would know so many of the words. */
    bool is_confirmed = size >= FEW_WORDS && most * 5 >= size * 2;
    FOR_EACH (language, *cues) {
        size_t count = is_confirmed || language == own ? 0 : count_common(language, sample, most);
        if (count > most) {
            best = language;
            most = count;
        }
    }
    mark(best, words);
    /* Languages share short words, so it takes many to overrule one that has no file. */
    if (stated && !own)
        return most >= OVERRULING_WORDS_MIN && most * 3 >= size;
    return size < FEW_WORDS ? most > 0 : most * (best == own ? 8 : 5) >= size;
}

CueSet cues_of_phrase(const Cues *cues, Words words) {
    CueSet kinds = 0;
    FOR_EACH (language, *cues) {
        TrieNode node = TRIE_ROOT;
        FOR_WORDS (word, words)
            node = step(language, node, word);
        kinds |= kinds_at(language, node);
    }
    return kinds;
}
