#include "base/bare_address.h"

#include "base/text.h"

enum { BRACKETED_BYTES_MAX = 200 };

static bool is_word_character(gunichar character) {
    return g_unichar_isalnum(character) || g_unichar_ismark(character);
}

/* Whether its script sets no space before a word, or, as Korean does, before a particle. */
static bool is_unspaced(gunichar character) {
    GUnicodeBreakType type = g_unichar_break_type(character);
    return g_unichar_iswide(character) || type == G_UNICODE_BREAK_COMPLEX_CONTEXT;
}

/* The bytes from an opening bracket through the one that closes it within the word, or 0. */
static size_t bracketed_length(const char *at, char closer) {
    size_t depth = 0;
    for (size_t i = 0; i < BRACKETED_BYTES_MAX && (unsigned char)at[i] > ' '; i++) {
        depth += at[i] == *at;
        if (at[i] == closer && --depth == 0)
            return i + 1;
    }
    return 0;
}

/* Square brackets belong to a parameter's name, as in "?tag[]=a". Elsewhere they hold a marker. */
static size_t pair_length(const char *at, bool in_query) {
    if (*at == '(')
        return bracketed_length(at, ')');
    size_t length = *at == '[' && in_query ? bracketed_length(at, ']') : 0;
    bool names_parameter = at[length] == '=' || (at[length] == '[' && !g_ascii_isdigit(at[1]));
    return names_parameter ? length : 0;
}

static size_t without_closing_marks(const char *start, const char *end) {
    while (end > start && strchr(".,:;!?*'", end[-1]))
        end--;
    return (size_t)(end - start);
}

/* An address may have a part in an unspaced script, but such a word that follows other letters is
 * the sentence going on. So is hiragana after a slash, which is nearly always a particle. */
static bool resumes_sentence(gunichar previous, gunichar character) {
    return is_word_character(previous) || previous == ')' ||
           (previous == '/' && g_unichar_get_script(character) == G_UNICODE_SCRIPT_HIRAGANA);
}

size_t bare_address_path_length(const char *at, size_t most) {
    const char *end = at;
    bool in_query = false, in_unspaced_part = false;
    for (gunichar previous = 0; *end && (size_t)(end - at) < most;) {
        const char *next = end;
        gunichar character = text_next(&next);
        size_t pair = pair_length(end, in_query);
        if (pair) {
            next = end + pair;
            character = ')';
        } else if (character < 0x80) {
            if (!g_ascii_isgraph(*end) || strchr("<>\"`()[]", *end))
                break;
            in_query |= character == '?';
            in_unspaced_part &= !strchr("/?&=#", *end);
        } else if (!is_word_character(character)) {
            break;
        } else if (is_unspaced(character)) {
            if (!in_unspaced_part && resumes_sentence(previous, character))
                break;
            in_unspaced_part = true;
        }
        previous = character;
        end = next;
    }
    return without_closing_marks(at, end);
}

/* One label of a host name is in one script, but for those that Japanese mixes. */
static bool changes_script(gunichar previous, gunichar character) {
    if (is_unspaced(character))
        return is_word_character(previous) && !is_unspaced(previous);
    return g_unichar_isalpha(previous) && g_unichar_isalpha(character) &&
           g_unichar_get_script(previous) != g_unichar_get_script(character);
}

static const char *host_end(const char *host, size_t most) {
    const char *end = host + (*host == '[' ? bracketed_length(host, ']') : 0);
    for (gunichar previous = 0; *end && (size_t)(end - host) < most;) {
        const char *next = end;
        gunichar character = text_next(&next);
        if (!strchr(".-_:@%", *end) &&
            (!is_word_character(character) || changes_script(previous, character)))
            break;
        previous = character;
        end = next;
    }
    return end;
}

size_t bare_address_length(const char *at, size_t most) {
    if (strncmp(at, "http://", strlen("http://")) != 0 &&
        strncmp(at, "https://", strlen("https://")) != 0)
        return 0;
    const char *host = strchr(at, ':') + strlen("://");
    const char *end = host_end(host, most);
    if (end == host)
        return 0;
    if (*end && strchr("/?#", *end))
        end += bare_address_path_length(end, most);
    return without_closing_marks(at, end);
}
