#include "suggest/lexicon.h"

#include "base/embedded.h"
#include "suggest/trie.h"

#include <pthread.h>

static const char *const LANGUAGES[] = {"en", "fr", "de", "es", "it", "pt", "nl", "sv", "da", "no",
                                        "nb", "fi", "et", "hu", "tr", "pl", "cs", "sk", "sl", "hr",
                                        "bs", "sr", "ro", "lt", "lv", "ru", "uk", "bg", "el"};

/* Folded entries, each with a bit for every section that holds it. */
typedef struct {
    Trie *trie;
    GArray *sections;
} WordList;

static WordList everyday, endings, legal_forms, source_titles;

LanguageSet lexicon_language(const char *tag) {
    for (size_t i = 0; i < G_N_ELEMENTS(LANGUAGES); i++)
        if (g_ascii_strncasecmp(tag, LANGUAGES[i], 2) == 0 && !g_ascii_isalpha(tag[2]))
            return (LanguageSet)1 << i;
    return 0;
}

/* The file is compiled in, so a misspelt section is a fault of the build. */
static uint64_t read_section(const char *line) {
    if (strcmp(line, "[all]") == 0)
        return LANGUAGES_ALL;
    if (strcmp(line, "[before]") == 0 || strcmp(line, "[after]") == 0)
        return 1U << (line[1] == 'b' ? LEGAL_BEFORE : LEGAL_AFTER);
    LanguageSet languages = 0;
    for (const char *code = line; code; code = strchr(code + 1, ' ')) {
        g_assert(lexicon_language(code + 1));
        languages |= lexicon_language(code + 1);
    }
    return languages;
}

static TrieNode add_entry(WordList *list, TrieNode node, const char *entry, Arena *arena) {
    Letters letters =
        strchr(entry, '*') ? LETTERS("*") : words_letters(words_of_text(entry, arena));
    return trie_add(list->trie, node, letters.bytes, letters.length);
}

/* The entries of a line such as "a: y, ie" are kept as "a:y" and "a:ie". */
static void read_entries(WordList *list, char *line, uint64_t section, Arena *arena) {
    TrieNode start = TRIE_ROOT;
    char *colon = strchr(line, ':');
    if (colon) {
        *colon = '\0';
        start = trie_add(list->trie, add_entry(list, start, line, arena), ":", 1);
        line = colon + 1;
    }
    g_auto(GStrv) entries = g_strsplit(line, ",", -1);
    for (char **entry = entries; *entry; entry++) {
        TrieNode node = add_entry(list, start, *entry, arena);
        g_array_set_size(list->sections, trie_size(list->trie));
        g_array_index(list->sections, uint64_t, node) |= section;
    }
}

static WordList read_list(const char *file) {
    g_autoptr(Arena) arena = arena_new();
    WordList list = {trie_new(), g_array_new(FALSE, TRUE, sizeof(uint64_t))};
    g_auto(GStrv) lines = g_strsplit(embedded_text(file), "\n", -1);
    uint64_t section = 0;
    for (char **line = lines; *line; line++) {
        if (**line == '[')
            section = read_section(*line);
        else if (**line != '#')
            read_entries(&list, *line, section, arena);
        arena_reset(arena);
    }
    return list;
}

static void read_lists(void) {
    everyday = read_list("names/everyday.txt");
    endings = read_list("names/endings.txt");
    legal_forms = read_list("names/legal-forms.txt");
    source_titles = read_list("names/source-titles.txt");
}

static TrieNode walk(const WordList *list, TrieNode node, Letters letters) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_lists);
    return trie_walk(list->trie, node, letters.bytes, letters.length);
}

static uint64_t sections_of(const WordList *list, TrieNode start, Letters letters) {
    TrieNode node = walk(list, start, letters);
    return g_array_index(list->sections, uint64_t, node);
}

LanguageSet lexicon_everyday(Letters word) {
    return sections_of(&everyday, TRIE_ROOT, word);
}

LanguageSet lexicon_ending(Letters own, Letters other) {
    return sections_of(&endings, walk(&endings, walk(&endings, TRIE_ROOT, own), LETTERS(":")),
                       other);
}

bool lexicon_is_legal_form(Words words, LegalSide side) {
    Letters letters = words_letters(words);
    /* "S.p.A." and "SpA" are legal forms, and "Spa" is a word. */
    if (words.end - words.first == 1 && words.first->form == FORM_CAPITAL && letters.length == 3 &&
        lexicon_everyday(letters))
        return false;
    return sections_of(&legal_forms, TRIE_ROOT, letters) & (1U << side);
}

bool lexicon_is_source_title(Words words) {
    return sections_of(&source_titles, TRIE_ROOT, words_letters(words)) != 0;
}
