#include "base/message.h"

#include <stdbool.h>
#include <string.h>

#define OPENINGS "\xF8\xF9\xFA"
#define VALUE_MARK '\xFB'
#define CLOSING '\xFC'

/* Reads the reference that starts at `*cursor`, if one does, and moves past it. */
static bool read_name(const char **cursor, MessageName *name, Arena *arena) {
    const char *opening = **cursor ? strchr(OPENINGS, **cursor) : NULL;
    const char *end = opening ? strchr(*cursor, CLOSING) : NULL;
    if (!end)
        return false;
    char *inside = arena_strndup(arena, *cursor + 1, (size_t)(end - *cursor - 1));
    char *value = strchr(inside, VALUE_MARK);
    if (value)
        *value++ = '\0';
    *name = (MessageName){strlen(OPENINGS) - strlen(opening), inside, value};
    *cursor = end + 1;
    return true;
}

static bool ends_sentence(const char *at) {
    return (*at == '.' || *at == '?') && (at[1] == ' ' || !at[1]);
}

/* Appends one sentence, and moves past it. False when a reference in it has no word. */
static bool append_sentence(GString *out, const char **cursor, const Wording *wording,
                            Arena *arena) {
    bool is_worded = true;
    for (bool ended = false; **cursor && !ended;) {
        MessageName name;
        if (!read_name(cursor, &name, arena)) {
            ended = ends_sentence(*cursor);
            g_string_append_c(out, *(*cursor)++);
            continue;
        }
        const char *word = wording ? wording->word(name, wording->context, arena) : NULL;
        is_worded &= word || !wording;
        g_string_append(out, word ? word : message_split_name(name.name, ' ', arena));
    }
    return is_worded;
}

const char *message_word(const char *text, const Wording *wording, Arena *arena) {
    GString *out = g_string_new("");
    while (*text)
        append_sentence(out, &text, wording, arena);
    return arena_take(arena, g_string_free(out, FALSE));
}

const char *message_word_remedy(const char *text, const Wording *wording, Arena *arena) {
    GString *out = g_string_new("");
    while (*text) {
        size_t start = out->len;
        if (!append_sentence(out, &text, wording, arena))
            g_string_truncate(out, start);
    }
    return g_strstrip(arena_take(arena, g_string_free(out, FALSE)));
}

const char *message_first_field(const char *text, Arena *arena) {
    MessageName name;
    text = strchr(text, OPENINGS[MESSAGE_FIELD]);
    return text && read_name(&text, &name, arena) ? name.name : NULL;
}

const char *message_split_name(const char *name, char separator, Arena *arena) {
    GString *words = g_string_new("");
    for (; *name; name++) {
        if (g_ascii_isupper(*name) && words->len)
            g_string_append_c(words, separator);
        g_string_append_c(words, g_ascii_tolower(*name));
    }
    return arena_take(arena, g_string_free(words, FALSE));
}
