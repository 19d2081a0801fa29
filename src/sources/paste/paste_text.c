#include "sources/paste/paste_text.h"

#include "base/encoding.h"
#include "base/text.h"

enum { OPENING_BYTES = 64 * 1024 };

#define AS_TEXT "Copy the answer, and save it as text, Markdown or HTML."
#define AS_PICTURE AS_TEXT " A picture can go with it, as a screenshot."
/* What a saved reply may have before it: a code fence, a comment, or the headers of `curl -i`. */
#define WRAPPING "(```(json)?\\n|//.*+\\n|(HTTP/.*+\\n(.++\\n)*+\\n)++)?\\s*+"
#define JSON_OPENING "\\A\\s*+" WRAPPING "(data: )?(\\[\\s*+)?(\\{\\s*+[\"}]|\\]\\s*+\\z)"

static const struct {
    const char *mark;
    size_t offset;
    const char *kind;
    const char *remedy;
} FOREIGN_KINDS[] = {
    {"\x89PNG", 0, "a PNG image", AS_PICTURE},
    {"\xFF\xD8\xFF", 0, "a JPEG image", AS_PICTURE},
    {"GIF89a", 0, "a GIF image", AS_PICTURE},
    {"WEBPVP8", 8, "a WebP image", AS_PICTURE},
    {"ftypheic", 4, "a HEIC image", AS_PICTURE},
    {"%PDF-", 0, "a PDF", AS_TEXT},
    {"PK\3\4", 0, "a ZIP or an office document",
     AS_TEXT " For a ChatGPT export, use " NAME_OPERATION("chatgpt.import") "."},
    {"\xD0\xCF\x11\xE0", 0, "an office document", AS_TEXT},
    {"{\\rtf", 0, "rich text (RTF)",
     "Save it as plain text. In TextEdit, choose Format, Make Plain Text."},
    {"bplist00", 0, "a Safari web archive", "Copy the answer, or save the page as its source."},
    {"From: <Saved by", 0, "a single-file web archive (MHTML)",
     "Copy the answer, or save the page as \"Webpage, Complete\"."},
};

static bool check_kind(const Reply *reply, Check *check) {
    for (size_t i = 0; i < G_N_ELEMENTS(FOREIGN_KINDS); i++) {
        size_t length = strlen(FOREIGN_KINDS[i].mark);
        if (reply->length >= FOREIGN_KINDS[i].offset + length &&
            memcmp(reply->bytes + FOREIGN_KINDS[i].offset, FOREIGN_KINDS[i].mark, length) == 0)
            return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                                "The file is %s, and an answer cannot be read from that.\n%s",
                                FOREIGN_KINDS[i].kind, FOREIGN_KINDS[i].remedy);
    }
    return true;
}

/* Windows closes the clipboard's text with a NUL, and some tools save it. */
static size_t unpadded_length(const Reply *reply) {
    size_t length = reply->length;
    while (length && reply->bytes[length - 1] == '\0')
        length--;
    return MIN(reply->length, length + (encoding_utf16_name(reply->bytes, length) && length % 2));
}

static char *decode(const Reply *reply) {
    g_autoptr(GString) text = encoding_decode_text(reply->bytes, unpadded_length(reply));
    if (!text)
        return NULL;
    encoding_unify_line_ends(text);
    size_t controls = 0;
    for (const char *at = text->str; *at; at++)
        controls += g_ascii_iscntrl(*at) && !g_ascii_isspace(*at);
    bool binary = controls > 2 && controls * 10 > text->len;
    return binary ? NULL : g_strdup(text->str);
}

bool paste_matches(const char *text, const char *pattern) {
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

bool paste_has_markdown(const char *text) {
    return paste_matches(text, "^ {0,3}(#{1,6} |[-*+] |```|\\|)|\\*\\*|\\]\\(|\\[\\^?\\d{1,9}\\]");
}

static bool check_not_export(const char *text, Check *check) {
    if (!paste_matches(text, JSON_OPENING))
        return true;
    if (strstr(text, "\"chat_messages\""))
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "This is a Claude export, and only ChatGPT's can be read.\n" AS_TEXT);
    if (strstr(text, "\"mapping\"") && strstr(text, "\"author\""))
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "This is a ChatGPT export, not one answer.\n"
                            "File it with " NAME_OPERATION("chatgpt.import") ".");
    return true;
}

char *paste_decode(const Reply *reply, Check *check) {
    if (!check_kind(reply, check))
        return NULL;
    g_autofree char *text = decode(reply);
    if (!text)
        check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                     "The file is binary, or mixes two text encodings.\n"
                     "Copy the answer again, and save it as UTF-8 text.");
    else if (text_is_blank(text))
        paste_refuse_blank(check);
    else if (check_not_export(text, check))
        return g_steal_pointer(&text);
    return NULL;
}

char *paste_opening(const Reply *reply) {
    g_autofree char *text = paste_decode(reply, &(Check){0});
    return text && !paste_matches(text, JSON_OPENING) ? g_strndup(text, OPENING_BYTES) : NULL;
}

bool paste_refuse_blank(Check *check) {
    return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                        "The paste is blank, or only repeats the question: it holds no answer.\n"
                        "Copy the answer again. If none came, record the attempt as failed.");
}

bool paste_refuse_turns(Check *check, const char *sign) {
    return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                        "The paste holds several turns of a conversation: it has %s.\n"
                        "Copy the one answer to this question, and file that.",
                        sign);
}
