/* Copied as plain text, a chip is a publisher's name after a sentence, with a count or without:
 * "Fees rose. Review Site +2". */
#include "base/markup/markdown_steps.h"

#include <glib.h>
#include <string.h>

enum { LABEL_BYTES_MAX = 48, COUNT_DIGITS_MAX = 2, BARE_WORDS_MAX = 4, LAST_WORD_MIN = 4 };
enum { CHAIN_LABELS_MAX = 8 };

/* Those that are as long as a word. */
static const char *const ABBREVIATIONS[] = {"approx", "incl", "excl", "corp", "bros", "prof",
                                            "bspw",   "inkl", "evtl", "bijv", "p.ej"};

static size_t count_length(const char *plus) {
    size_t digits = strspn(plus + 1, "0123456789");
    return digits && digits <= COUNT_DIGITS_MAX && plus[1] != '0' ? digits + 1 : 0;
}

static bool follows_wide_stop(const char *text, size_t at) {
    return at >= strlen("。") && strncmp(text + at - strlen("。"), "。", strlen("。")) == 0;
}

static bool opens_after_sentence(const char *text, size_t at) {
    return (text[at] == ' ' && strchr(".!?", text[at - 1])) || follows_wide_stop(text, at);
}

/* Where the label that ends at `end` begins, or 0. */
static size_t label_start(const char *text, size_t end, size_t earliest) {
    for (size_t start = end ? end - 1 : 0; start > earliest && end - start < LABEL_BYTES_MAX;
         start--)
        if (text[start - 1] == '\n' || opens_after_sentence(text, start))
            return start;
    return 0;
}

/* The same where no space parts it from the sentence: "Fees rose.reviewsite+2". */
static size_t glued_label_start(const char *text, size_t end, size_t earliest) {
    size_t start = 0;
    for (size_t at = end; at > earliest && end - at < LABEL_BYTES_MAX; at--) {
        if (text[at - 1] == ' ')
            return at >= 2 && !strchr(".!?", text[at - 2]) ? start : 0;
        if (text[at - 1] == '\n')
            return 0;
        if (text[at - 1] == '.' && g_ascii_islower(text[at]))
            start = at;
    }
    return 0;
}

/* In the middle of a line, a count is followed by what could open a block: not "+1 800", nor
 * "+2 more". */
static bool could_open_block(const char *after) {
    if (*after != ' ')
        return false;
    gunichar next = g_utf8_get_char(after + 1);
    return next >= 0x80
               ? !g_unichar_islower(next) && g_unichar_type(next) != G_UNICODE_CURRENCY_SYMBOL
               : g_ascii_isupper((char)next);
}

/* "Daily+2Weekly+2Monthly+2" is one chip, and this gives its end. */
static size_t chain_end(const char *text, size_t plus) {
    size_t length = count_length(text + plus);
    size_t end = plus + length;
    for (size_t labels = 1; labels < CHAIN_LABELS_MAX; labels++) {
        const char *next = memchr(text + end, '+', strnlen(text + end, LABEL_BYTES_MAX));
        if (!g_ascii_isalpha(text[end]) || !next || strncmp(next, text + plus, length) != 0 ||
            memchr(text + end, '\n', (size_t)(next - text) - end))
            break;
        end = (size_t)(next - text) + length;
    }
    return end;
}

/* A chain needs no sentence before it, and then only its first label's last word is known. */
static size_t chain_start(const char *text, size_t plus, size_t label, size_t earliest) {
    if (label && text[label - 1] != '\n')
        return label;
    for (size_t start = plus; plus - start < LABEL_BYTES_MAX; start--)
        if (start == earliest || text[start - 1] == ' ' || text[start - 1] == '\n')
            return start;
    return plus;
}

Span markdown_counted_chip_at(const char *text, size_t at, size_t earliest) {
    if (at == earliest || !count_length(text + at))
        return (Span){0};
    size_t end = chain_end(text, at);
    size_t start = glued_label_start(text, at, earliest);
    if (!start)
        start = label_start(text, at, earliest);
    if (end > at + count_length(text + at) && text[at - 1] != ' ')
        return (Span){chain_start(text, at, start, earliest), end};
    if (!start)
        return (Span){0};
    bool is_inside_line = text[start - 1] != '\n' && could_open_block(text + end) &&
                          strcspn(text + start, ",:;$+") >= at - start;
    return text[end] == '\n' || is_inside_line ? (Span){start, end} : (Span){0};
}

/* "Dr. Acme" and "1. Acme" hold no end of a sentence. */
static bool ends_sentence(const char *text, size_t stop, size_t earliest) {
    size_t start = stop;
    while (start > earliest && text[start - 1] != ' ' && text[start - 1] != '\n')
        start--;
    for (size_t i = 0; i < G_N_ELEMENTS(ABBREVIATIONS); i++)
        if (strlen(ABBREVIATIONS[i]) == stop - start &&
            g_ascii_strncasecmp(text + start, ABBREVIATIONS[i], stop - start) == 0)
            return false;
    return start > earliest && text[start - 1] == ' ' && stop - start >= LAST_WORD_MIN;
}

static bool ends_label(const char *at) {
    return *at == '\n' ||
           (*at == ' ' && g_unichar_type(g_utf8_get_char(at + 1)) == G_UNICODE_OTHER_SYMBOL);
}

Span markdown_bare_chip_at(const char *text, size_t at, size_t earliest) {
    const char *end = text + at + 1;
    for (size_t words = 0; words < BARE_WORDS_MAX && *end == ' '; words++) {
        const char *word = end + 1;
        size_t length = strcspn(word, " \n,:;!?()");
        gunichar first = g_utf8_get_char(word);
        bool is_host = !words && g_unichar_isalpha(first) && memchr(word, '.', length);
        if (!length || word[length - 1] == '.' || !(is_host || g_unichar_isupper(first)))
            break;
        end = word + length;
        if (ends_label(end))
            return ends_sentence(text, at, earliest) ? (Span){at + 1, (size_t)(end - text)}
                                                     : (Span){0};
    }
    return (Span){0};
}
