#include "site/page_charset.h"

#include "base/encoding.h"
#include "base/text.h"

enum { OPENING_BYTES = 4096 };

#define CHARSET "charset\\s*=\\s*[\"']?([\\w-]{1,40})"

/* Browsers read these labels as a wider set, and so pages rely on it. */
static const char *const WIDER[][2] = {{"iso-8859-1", "WINDOWS-1252"}, {"latin1", "WINDOWS-1252"},
                                       {"us-ascii", "WINDOWS-1252"},   {"gb2312", "GB18030"},
                                       {"shift_jis", "CP932"},         {"euc-kr", "CP949"}};

static const char *find_charset(const char *pattern, const char *text, Arena *arena) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!text || !g_regex_match(regex, text, 0, &match))
        return NULL;
    const char *label = arena_take(arena, g_match_info_fetch(match, 1));
    for (size_t i = 0; i < G_N_ELEMENTS(WIDER); i++)
        if (g_ascii_strcasecmp(label, WIDER[i][0]) == 0)
            return WIDER[i][1];
    /* Markup that could be read this far is in no other of them. */
    return g_ascii_strncasecmp(label, "utf", strlen("utf")) == 0 ? "UTF-8" : label;
}

const char *page_charset_decode(const char *bytes, size_t length, const char *content_type,
                                Arena *arena) {
    g_autoptr(GString) body = encoding_decode(bytes, length);
    if (strlen(body->str) < MIN(body->len, OPENING_BYTES))
        return NULL;
    bool has_mark = body->len != length || encoding_utf16_name(bytes, length);
    const char *charset = has_mark ? "UTF-8" : find_charset(CHARSET, content_type, arena);
    if (!charset)
        charset = find_charset("<meta[^<>]*" CHARSET,
                               arena_strndup(arena, bytes, MIN(length, OPENING_BYTES)), arena);
    if (!charset)
        charset = g_utf8_validate_len(body->str, body->len, NULL) ? "UTF-8" : "WINDOWS-1252";
    gsize used = 0, made = 0;
    g_autofree char *text =
        g_convert(body->str, (gssize)body->len, "UTF-8", charset, &used, &made, NULL);
    return arena_take(arena, text ? g_utf8_make_valid(text, (gssize)made)
                                  : g_utf8_make_valid(body->str, (gssize)body->len));
}
