#include "suggest/name_forms.h"

#include "suggest/legal_form.h"
#include "suggest/lexicon.h"

static const char *const DIGRAPHS[][2] = {{"ä", "ae"}, {"ö", "oe"}, {"ü", "ue"}, {"å", "aa"},
                                          {"ø", "oe"}, {"Ä", "Ae"}, {"Ö", "Oe"}, {"Ü", "Ue"},
                                          {"Å", "Aa"}, {"Ø", "Oe"}};

static const char *respelt(const char *name, bool to_digraphs, Arena *arena) {
    g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    g_autoptr(GString) text = g_string_new(composed);
    unsigned changes = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(DIGRAPHS); i++)
        changes += g_string_replace(text, DIGRAPHS[i][!to_digraphs], DIGRAPHS[i][to_digraphs], 0);
    return changes ? arena_strdup(arena, text->str) : NULL;
}

const char *name_with_digraphs(const char *name, Arena *arena) {
    return respelt(name, true, arena);
}

const char *name_with_umlauts(const char *name, Arena *arena) {
    return respelt(name, false, arena);
}

bool name_is_legal_form(const char *text, Arena *arena) {
    return lexicon_is_legal_form(words_of_text(text, arena), LEGAL_AFTER);
}

bool name_is_everyday(const char *name, TextList tags, Arena *arena) {
    Words words = legal_form_drop(words_of_text(name, arena));
    LanguageSet languages = lexicon_language("en");
    FOR_EACH (tag, tags)
        languages |= lexicon_language(*tag);
    return words.end - words.first == 1 && (lexicon_everyday(words_letters(words)) & languages);
}
