#include "base/fold.h"

#include "base/text.h"

enum { DIACRITICS_END = 0x370 };

/* Letters that Unicode does not decompose, but that readers take for plainer ones. */
static const struct {
    gunichar letter;
    const char *plain;
} SPELLINGS[] = {
    {0xDF, "ss"}, {0xE6, "ae"}, {0xF0, "d"},  {0xF8, "o"},   {0xFE, "th"},        {0x111, "d"},
    {0x127, "h"}, {0x131, "i"}, {0x142, "l"}, {0x153, "oe"}, {0x3C2, "\xCF\x83"},
};

/* In many scripts a combining mark is a vowel, so only accents and variation selectors go. */
static bool is_passed_over(gunichar character) {
    GUnicodeType type = g_unichar_type(character);
    return type == G_UNICODE_FORMAT ||
           (type == G_UNICODE_NON_SPACING_MARK &&
            (character < DIACRITICS_END || (character >= 0xFE00 && character <= 0xFE0F)));
}

static size_t put_lower(gunichar character, char *out) {
    gunichar lower = g_unichar_tolower(character);
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++)
        if (SPELLINGS[i].letter == lower)
            return (size_t)(g_stpcpy(out, SPELLINGS[i].plain) - out);
    return (size_t)g_unichar_to_utf8(lower, out);
}

size_t fold_character(gunichar character, char out[FOLD_BYTES_MAX]) {
    if (character < 0x80) {
        out[0] = g_ascii_tolower((char)character);
        return 1;
    }
    gunichar parts[3] = {character};
    /* Taken apart, a symbol such as ™ would join the word before it. */
    size_t count = g_unichar_isalnum(character)
                       ? g_unichar_fully_decompose(character, TRUE, parts, G_N_ELEMENTS(parts))
                       : 1;
    size_t length = 0;
    for (size_t i = 0; i < MIN(count, G_N_ELEMENTS(parts)); i++)
        if (!is_passed_over(parts[i]))
            length += put_lower(parts[i], out + length);
    return length;
}

char *fold_text(const char *text) {
    GString *out = g_string_new("");
    bool apart = false;
    while (*text) {
        gunichar character = text_next(&text);
        char folded[FOLD_BYTES_MAX];
        size_t length = fold_character(character, folded);
        bool is_and = character == '&';
        if (!is_and && !g_unichar_isalnum(character) && !g_unichar_ismark(character)) {
            apart |= length > 0;
        } else if (length) {
            if ((apart || is_and) && out->len)
                g_string_append_c(out, ' ');
            g_string_append_len(out, is_and ? "and" : folded, is_and ? 3 : (gssize)length);
            apart = is_and;
        }
    }
    return g_string_free(out, FALSE);
}
