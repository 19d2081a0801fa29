#include "sources/logs/line.h"

#include <string.h>

enum { STAMP_LENGTH = sizeof "20/Jul/2009:22:59:26 +0000" - 1 };

static int month_named(const char *name) {
    static const char MONTHS[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    for (size_t month = 0; month < 12; month++)
        if (memcmp(MONTHS + 3 * month, name, 3) == 0)
            return (int)month + 1;
    return 0;
}

/* The usual stamp is respelt as RFC 3339, which nginx can also write itself. */
static bool read_stamp(const char *stamp, size_t length, Micros *at) {
    char text[40] = "yyyy-mm-ddThh:mm:ss+hh:mm";
    if (length == STAMP_LENGTH && stamp[2] == '/') {
        int month = month_named(stamp + 3);
        memcpy(text, stamp + 7, 4);
        text[5] = (char)('0' + month / 10);
        text[6] = (char)('0' + month % 10);
        memcpy(text + 8, stamp, 2);
        memcpy(text + 11, stamp + 12, 8);
        memcpy(text + 19, stamp + 21, 3);
        memcpy(text + 23, stamp + 24, 2);
    } else if (length < sizeof text) {
        memcpy(text, stamp, length);
        text[length] = '\0';
    }
    return time_parse(text, at);
}

/* Gives what follows the time, and ends `line` before it. Other brackets may come first, around
 * an address or in a system log's prefix. */
static char *cut_time(char *line, char *end, Micros *at) {
    for (char *open; (open = memchr(line, '[', (size_t)(end - line)));) {
        char *close = memchr(open, ']', (size_t)(end - open));
        if (!close)
            break;
        if (read_stamp(open + 1, (size_t)(close - open - 1), at)) {
            *open = '\0';
            return close + 1;
        }
        line = close;
    }
    return NULL;
}

static bool is_escaped(const char *quote) {
    const char *first = quote;
    while (first[-1] == '\\')
        first--;
    return (quote - first) % 2;
}

/* The next field in quotes, or NULL. */
static char *cut_quoted(char **at, char *end) {
    char *open = memchr(*at, '"', (size_t)(end - *at)), *close = open;
    while (close && (close == open || is_escaped(close)))
        close = memchr(close + 1, '"', (size_t)(end - close - 1));
    if (!close)
        return NULL;
    *close = '\0';
    *at = close + 1;
    return open + 1;
}

static char *cut_word(char **at) {
    char *word = *at, *space = strchr(word, ' ');
    if (!space)
        return NULL;
    *space = '\0';
    *at = space + 1;
    return word;
}

static bool is_name(const char *word) {
    const char *dot = strrchr(word, '.');
    return dot && g_ascii_isalpha(dot[1]);
}

static bool is_address(const char *word) {
    if (g_ascii_isdigit(*word) && !is_name(word) && strchr(word, '.'))
        return true;
    const char *colon = strchr(word, ':');
    return colon && strchr(colon + 1, ':') && !word[strspn(word, "0123456789abcdefABCDEF:.,[]")];
}

/* The site's name stands just before the visitor's address or, at some hosting companies, just
 * after it. A name with no address beside it is the visitor's own. */
static const char *cut_host(char *words) {
    const char *before = "", *word;
    while ((word = cut_word(&words)) && !is_address(word))
        before = word;
    if (word && is_name(before))
        return before;
    const char *after = word ? cut_word(&words) : NULL;
    return after && *words && is_name(after) ? after : "";
}

static bool read_status(const char *at, int *status) {
    *status = 0;
    if (*at++ != ' ')
        return false;
    for (int i = 0; i < 3; i++, at++) {
        if (!g_ascii_isdigit(*at))
            return false;
        *status = *status * 10 + (*at - '0');
    }
    return *at == ' ';
}

LineKind log_read_combined(char *line, char *end, LogRequest *request) {
    char *at = cut_time(line, end, &request->at);
    char *asked = at ? cut_quoted(&at, end) : NULL;
    if (!asked || !read_status(at, &request->status))
        return LINE_UNREADABLE;
    if (!memchr(at, '"', (size_t)(end - at)))
        return LINE_WITHOUT_AGENT;
    request->referer = cut_quoted(&at, end);
    request->agent = cut_quoted(&at, end);
    if (!request->agent)
        return LINE_UNREADABLE;
    request->method = cut_word(&asked);
    if (!request->method)
        return LINE_OTHER;
    char *protocol = strrchr(asked, ' ');
    if (protocol)
        *protocol = '\0';
    request->target = asked;
    request->host = cut_host(line);
    return LINE_REQUEST;
}
