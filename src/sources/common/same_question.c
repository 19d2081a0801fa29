#include "sources/common/same_question.h"

#include "base/text.h"

/* Normalising is quadratic in a run of combining marks, and no language has a run this long. */
enum { MARKS_MAX = 30 };

static gunichar plain_quote(gunichar character) {
    if (g_utf8_strchr("‘’‚‛‹›ʼ′´", -1, character))
        return '\'';
    return g_utf8_strchr("“”„‟«»″", -1, character) ? '"' : character;
}

char *same_question_key(const char *text) {
    g_autoptr(GString) plain = g_string_new("");
    for (size_t marks = 0; *text;) {
        gunichar character = text_next(&text);
        if (!character || g_unichar_isspace(character) ||
            g_unichar_type(character) == G_UNICODE_FORMAT)
            continue;
        marks = g_unichar_ismark(character) ? marks + 1 : 0;
        if (marks <= MARKS_MAX)
            g_string_append_unichar(plain, character < 0x80 ? character : plain_quote(character));
    }
    return text_normalize(plain->str, G_NORMALIZE_NFKC);
}
