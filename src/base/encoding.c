#include "base/encoding.h"

#include "base/text.h"

#define NOT_UTF8 '\xFF'

bool utf16_detect(const char *bytes, size_t length, Utf16Decoder *decoder) {
    *decoder = (Utf16Decoder){.big_endian = length >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0};
    return decoder->big_endian || (length >= 2 && memcmp(bytes, "\xFF\xFE", 2) == 0);
}

static void decode_unit(Utf16Decoder *decoder, gunichar unit, GString *out) {
    bool is_high = unit >= 0xD800 && unit < 0xDC00;
    bool is_low = unit >= 0xDC00 && unit < 0xE000;
    if (is_low != (decoder->high != 0))
        g_string_append_c(out, NOT_UTF8);
    else if (is_low)
        g_string_append_unichar(out, 0x10000 + ((decoder->high - 0xD800) << 10) + (unit - 0xDC00));
    if (unit < 0x80)
        g_string_append_c(out, (char)unit);
    else if (!is_high && !is_low)
        g_string_append_unichar(out, unit);
    decoder->high = is_high ? unit : 0;
}

void utf16_decode(Utf16Decoder *decoder, const char *bytes, size_t length, bool last,
                  GString *out) {
    const unsigned char *pair = (const unsigned char *)bytes;
    for (; length >= 2; pair += 2, length -= 2)
        decode_unit(decoder,
                    (gunichar)(pair[!decoder->big_endian] << 8 | pair[decoder->big_endian]), out);
    if (last && (length || decoder->high))
        g_string_append_c(out, NOT_UTF8);
}

GString *encoding_decode(const char *bytes, size_t length) {
    GString *text = g_string_sized_new(length);
    Utf16Decoder decoder;
    if (utf16_detect(bytes, length, &decoder))
        utf16_decode(&decoder, bytes, length, true, text);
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
    Utf16Decoder decoder;
    if (strlen(text->str) != text->len || utf16_detect(bytes, length, &decoder) ||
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
