#include "workflow/setup/question_traits.h"

#include "base/table/sheet.h"
#include "base/text.h"

const char *const TRAIT_NAMES[] = {"cohort", "intent", "language", "market", "kind"};

typedef struct {
    const char *value;
    const char *words;
} TraitSpelling;

static const TraitSpelling INTENTS[] = {
    {"commercial", "|commercial|commerciale|transactional|transactionnel|transactionnelle|buying|"
                   "purchase|achat|comparison|comparaison|commercial investigation|c|t|"
                   "recommendation|recommandation|consideration|decision|evaluation|review|reviews|"
                   "pricing|local|kommerziell|transaktional|comercial|comparativa|transaccional|"},
    {"informational", "|informational|informative|information|info|informatif|informationnel|"
                      "informationnelle|i|awareness|information "
                      "seeking|research|analysis|educational|how to|definition|problem "
                      "solving|informativ|informacional|informativa|"},
    {INTENT_NAVIGATIONAL, "|navigational|navigation|navigationnel|navigationnelle|navegacional|n|"},
    {"identity", "|identity|identity control|identite|brand|branded|marque|control|controle|"},
    {NULL},
};
static const TraitSpelling LANGUAGES[] = {
    {"en", "|english|anglais|eng|"},
    {"fr", "|french|francais|fra|fre|"},
    {"de", "|german|allemand|deutsch|"},
    {"es", "|spanish|espagnol|espanol|"},
    {"it", "|italian|italien|italiano|"},
    {"nl", "|dutch|neerlandais|nederlands|"},
    {"pt", "|portuguese|portugais|portugues|"},
    {NULL},
};
static const TraitSpelling MARKETS[] = {
    {"US", "|usa|u s|u s a|united states|etats unis|"},
    {"GB", "|uk|united kingdom|great britain|royaume uni|"},
    {"FR", "|france|"},
    {"BE", "|belgium|belgique|"},
    {"CH", "|switzerland|suisse|"},
    {"CA", "|canada|"},
    {"DE", "|germany|allemagne|"},
    {"ES", "|spain|espagne|"},
    {"IT", "|italy|italie|"},
    {"AU", "|australia|australie|"},
    {NULL},
};

static const char *find_spelling(const TraitSpelling *spellings, const char *text) {
    while (spellings->value && !sheet_find_word(spellings->words, text))
        spellings++;
    return spellings->value;
}

static size_t count_letters(const char *text) {
    size_t count = 0;
    while (g_ascii_isalpha(text[count]))
        count++;
    return count;
}

/* A tag such as fr, fr-CA or zh-Hant. */
static const char *parse_language_tag(const char *text, Arena *arena) {
    size_t first = count_letters(text);
    size_t second = text[first] == '-' || text[first] == '_' ? count_letters(text + first + 1) : 0;
    if (first < 2 || first > 3 || text[second ? first + 1 + second : first] || second > 4)
        return NULL;
    char *tag = arena_take(arena, g_ascii_strdown(text, -1));
    if (second)
        tag[first] = '-';
    for (size_t i = 1; i <= (second == 2 ? 2 : MIN(second, 1)); i++)
        tag[first + i] = g_ascii_toupper(tag[first + i]);
    return tag;
}

const char *question_normalize(const char *text, Arena *arena) {
    g_autoptr(GString) out = g_string_new("");
    for (; *text; text++)
        if (!g_ascii_isspace(*text))
            g_string_append_c(out, *text);
        else if (out->len && text[1] && !g_ascii_isspace(text[1]))
            g_string_append_c(out, ' ');
    return arena_take(arena, text_normalize(out->str, G_NORMALIZE_NFC));
}

TextList trait_split(const char *cell, const char *separators, Arena *arena) {
    g_auto(GStrv) parts = g_strsplit_set(cell, separators, -1);
    TextList values = {0};
    for (char **part = parts; *part; part++)
        if (!text_is_blank(*part) && !text_equal(g_strstrip(*part), "-"))
            *LIST_ADD(arena, values) = question_normalize(*part, arena);
    return values;
}

/* Of several, the first. Keyword tools list "Non-local" and the like among them. */
static const char *parse_intent(const char *text, Arena *arena) {
    TextList intents = trait_split(text, ",;/|+&\n", arena);
    const char *intent = NULL;
    FOR_EACH (part, intents)
        intent = intent ? intent : find_spelling(INTENTS, *part);
    return intent;
}

const char *trait_parse(Trait trait, const char *text, Arena *arena) {
    if (trait == TRAIT_INTENT)
        return parse_intent(text, arena);
    text = question_normalize(text, arena);
    if (text_is_blank(text))
        return NULL;
    if (trait == TRAIT_LANGUAGE) {
        const char *named = find_spelling(LANGUAGES, text);
        g_autofree char *plain = text_normalize(text, G_NORMALIZE_NFKC);
        if (g_str_has_suffix(plain, "."))
            plain[strlen(plain) - 1] = '\0';
        return named ? named : parse_language_tag(plain, arena);
    }
    const char *country = trait == TRAIT_MARKET ? find_spelling(MARKETS, text) : NULL;
    if (!country && trait == TRAIT_MARKET && count_letters(text) == 2 && !text[2])
        return arena_take(arena, g_ascii_strup(text, -1));
    return country ? country : text;
}

const char *trait_remedy(Trait trait) {
    if (trait == TRAIT_INTENT)
        return "Write commercial, informational, or identity for a question about the brand.";
    return trait == TRAIT_LANGUAGE ? "Write a language's code, like en, fr or pt-BR."
                                   : "Write a word or two.";
}
