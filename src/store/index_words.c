#include "store/index_words.h"

#include "base/fold.h"
#include "base/text.h"

/* A shorter beginning fits too many words to be of use, or to be quick. */
enum { OPEN_LETTERS_MIN = 4 };

typedef struct {
    const char *folded;
    Span span;
} IndexedWord;

typedef LIST_OF(IndexedWord) IndexedWords;

static bool stands_alone(gunichar character) {
    GUnicodeScript script = g_unichar_get_script(character);
    return script == G_UNICODE_SCRIPT_HAN || script == G_UNICODE_SCRIPT_HIRAGANA ||
           script == G_UNICODE_SCRIPT_KATAKANA || script == G_UNICODE_SCRIPT_THAI ||
           script == G_UNICODE_SCRIPT_LAO || script == G_UNICODE_SCRIPT_KHMER ||
           script == G_UNICODE_SCRIPT_MYANMAR;
}

/* Appends the first word at or after `from` to `out`. The span is empty when there is none. */
static Span next_word(const char *text, size_t from, GString *out) {
    Span span = {0};
    bool closed = false;
    for (const char *cursor = text + from; *cursor;) {
        size_t start = (size_t)(cursor - text);
        bool is_ascii = (unsigned char)*cursor < 0x80;
        gunichar character = is_ascii ? (gunichar)*cursor++ : text_next(&cursor);
        char folded[FOLD_BYTES_MAX];
        size_t length = fold_character(character, folded);
        bool is_letter = is_ascii ? g_ascii_isalnum(character) : g_unichar_isalnum(character);
        bool alone = is_letter && !is_ascii && stands_alone(character);
        bool is_mark = !is_ascii && (!length || g_unichar_ismark(character));
        if (span.end && !is_mark && (!is_letter || alone || closed))
            break;
        if (!span.end && (!is_letter || !length))
            continue;
        for (size_t i = 0; i < length; i++)
            g_string_append_c(out, folded[i]);
        span = (Span){span.end ? span.start : start, (size_t)(cursor - text)};
        closed |= alone;
    }
    return span;
}

const char *index_words(const char *text, Arena *arena) {
    g_autoptr(GString) out = g_string_sized_new(strlen(text) + 1);
    for (size_t at = 0; (at = next_word(text, at, out).end);)
        g_string_append_c(out, ' ');
    return arena_strndup(arena, out->str, out->len);
}

static IndexedWords split(const char *text, Arena *arena) {
    IndexedWords words = {0};
    g_autoptr(GString) out = g_string_new("");
    for (Span span = {0}; (span = next_word(text, span.end, g_string_truncate(out, 0))).end;)
        *LIST_ADD(arena, words) = (IndexedWord){arena_strdup(arena, out->str), span};
    return words;
}

static bool has_space(const char *from, const char *to) {
    while (from < to)
        if (g_unichar_isspace(text_next(&from)))
            return true;
    return false;
}

Phrases phrases_parse(const char *typed, Arena *arena) {
    Phrases phrases = {0};
    IndexedWords words = split(typed, arena);
    Phrase *phrase = NULL;
    FOR_EACH (word, words) {
        if (!phrase || has_space(typed + word[-1].span.end, typed + word->span.start))
            phrase = LIST_ADD(arena, phrases);
        *LIST_ADD(arena, phrase->words) = word->folded;
    }
    if (phrase && phrase->words.count == 1)
        phrase->is_open = g_utf8_strlen(phrase->words.items[0], -1) >= OPEN_LETTERS_MIN;
    return phrases;
}

const char *phrases_query(Phrases phrases, Arena *arena) {
    g_autoptr(GString) query = g_string_new("");
    FOR_EACH (phrase, phrases) {
        g_autofree char *words = text_list_join(phrase->words, " ");
        g_string_append_printf(query, "\"%s\"%s ", g_strdelimit(words, "\"", ' '),
                               phrase->is_open ? "*" : "");
    }
    return arena_strdup(arena, query->str);
}

static bool begins_with(const IndexedWord *words, size_t count, const Phrase *phrase) {
    if (phrase->is_open)
        return g_str_has_prefix(words->folded, phrase->words.items[0]);
    for (size_t i = 0; i < phrase->words.count; i++)
        if (i == count || !text_equal(words[i].folded, phrase->words.items[i]))
            return false;
    return true;
}

Spans phrases_find(Phrases phrases, const char *text, Arena *arena) {
    Spans spans = {0};
    IndexedWords words = phrases.count ? split(text, arena) : (IndexedWords){0};
    for (size_t i = 0, length = 0; i < words.count; i += MAX(length, 1)) {
        length = 0;
        FOR_EACH (phrase, phrases)
            if (begins_with(words.items + i, words.count - i, phrase))
                length = MAX(length, phrase->words.count);
        if (length)
            *LIST_ADD(arena, spans) =
                (Span){words.items[i].span.start, words.items[i + length - 1].span.end};
    }
    return spans;
}
