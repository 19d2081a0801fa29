#include "base/encoding.h"

#include "base/text.h"

#include <errno.h>

#define NOT_UTF8 '\xFF'

const char *encoding_utf16_name(const char *bytes, size_t length) {
    if (length >= 2 && memcmp(bytes, "\xFF\xFE", 2) == 0)
        return "UTF-16LE";
    return length >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0 ? "UTF-16BE" : NULL;
}

size_t encoding_append_utf16(GString *out, const char *name, const char *bytes, size_t length,
                             bool last) {
    GIConv converter = g_iconv_open("UTF-8", name);
    char *from = (char *)bytes;
    gsize left = length;
    gsize room = length / 2 * 3;
    g_string_set_size(out, out->len + room);
    char *to = out->str + out->len - room;
    while (g_iconv(converter, &from, &left, &to, &room) == (gsize)-1 && errno == EILSEQ) {
        *to++ = NOT_UTF8;
        room--;
        from += 2;
        left -= 2;
    }
    g_iconv_close(converter);
    g_string_truncate(out, out->len - room);
    if (last && left)
        g_string_append_c(out, NOT_UTF8);
    return length - left;
}

GString *encoding_decode(const char *bytes, size_t length) {
    GString *text = g_string_sized_new(length);
    const char *utf16 = encoding_utf16_name(bytes, length);
    if (utf16)
        encoding_append_utf16(text, utf16, bytes, length, true);
    else
        g_string_append_len(text, bytes, (gssize)length);
    if (g_str_has_prefix(text->str, TEXT_BOM))
        g_string_erase(text, 0, strlen(TEXT_BOM));
    return text;
}

/* Windows-1252 text all but never happens to spell a character in UTF-8. */
static bool holds_utf8_character(const GString *text) {
    for (size_t i = 0; i < text->len; i++) {
        bool leads = (unsigned char)text->str[i] == 0xC3 || (unsigned char)text->str[i] == 0xE2;
        if (leads && g_utf8_get_char_validated(text->str + i, (gssize)(text->len - i)) <= 0x10FFFF)
            return true;
    }
    return false;
}

GString *encoding_decode_text(const char *bytes, size_t length) {
    g_autoptr(GString) text = encoding_decode(bytes, length);
    if (g_utf8_validate_len(text->str, text->len, NULL))
        return g_steal_pointer(&text);
    if (strlen(text->str) != text->len || encoding_utf16_name(bytes, length) ||
        holds_utf8_character(text))
        return NULL;
    g_autofree char *decoded =
        g_convert(text->str, (gssize)text->len, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
    return decoded ? g_string_new(decoded) : NULL;
}

void encoding_unify_line_ends(GString *text) {
    char *out = text->str;
    for (const char *at = text->str; *at; at++)
        if (*at != '\r' || at[1] != '\n')
            *out++ = *at == '\r' ? '\n' : *at;
    g_string_truncate(text, (size_t)(out - text->str));
}
