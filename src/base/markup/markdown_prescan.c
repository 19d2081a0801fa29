#include "base/markup/markdown_steps.h"
#include "base/text.h"

/* ChatGPT's markers: OPEN, a keyword, arguments that each follow a separator, CLOSE. */
#define MARKER_PREFIX "\xEE\x88"
#define MARKER_OPEN "\xEE\x88\x80"
#define MARKER_SEPARATOR "\xEE\x88\x82"
#define MARKER_CLOSE "\xEE\x88\x81"

enum {

    BYTES_MAX = 2 * 1024 * 1024,
    NESTING_MAX = 100,      /* bytes of markers and indentation that open a line */
    CELLS_MAX = 50000,      /* short rows are padded to the header's width */
    PAIRS_MAX = 50000000,   /* each delimiter may be tried against every other in its paragraph */
    EXPANSION_MAX = 1 << 25 /* each use of a reference copies its definition */
};

/* The displayed name is the second string of ["kind", "name", …]. */
static void append_entity(GString *out, const char *start, const char *end) {
    unsigned quotes = 0;
    for (const char *c = start; c < end && quotes < 4; c++) {
        if (*c == '"') {
            quotes++;
            continue;
        }
        c += *c == '\\';
        if (quotes == 3)
            g_string_append_c(out, *c);
    }
}

static const char *pass_marker(GString *out, const char *marker) {
    const char *inside = marker + strlen(MARKER_OPEN);
    if (strncmp(marker, MARKER_OPEN, strlen(MARKER_OPEN)) != 0)
        return inside;
    const char *close = strstr(inside, MARKER_PREFIX);
    while (close && strncmp(close, MARKER_SEPARATOR, strlen(MARKER_SEPARATOR)) == 0)
        close = strstr(close + 1, MARKER_PREFIX);
    if (!close || strncmp(close, MARKER_CLOSE, strlen(MARKER_CLOSE)) != 0)
        return inside;
    if (memmem(inside, MIN((size_t)(close - inside), strlen("product_entity")), "entity", 6))
        append_entity(out, inside, close);
    return close + strlen(MARKER_CLOSE);
}

static bool ends_with_note_number(const GString *text) {
    size_t at = text->len;
    while (at && text->len - at < 8 && strchr("0123456789_^", text->str[at - 1]))
        at--;
    return at && at < text->len && text->str[at - 1] == '[';
}

static GString *without_markers(const char *text) {
    const char *end = text + strlen(text);
    GString *out = g_string_sized_new((size_t)(end - text));
    while (text < end) {
        size_t plain = strcspn(text, "]\xEE");
        g_string_append_len(out, text, (gssize)plain);
        text += plain;
        if (strncmp(text, MARKER_PREFIX, 2) == 0) {
            text = pass_marker(out, text);
        } else if (*text) {
            /* To Markdown, [1][2] would be one link. */
            bool parted = text[0] == ']' && text[1] == '[' && ends_with_note_number(out);
            g_string_append_c(out, *text++);
            if (parted)
                g_string_append_c(out, ' ');
        }
    }
    return out;
}

/* The length of the bullet, number or hashes that open a block here, or 0. */
static size_t opener_length(const char *text) {
    size_t digits = strspn(text, "0123456789");
    size_t length = strspn(text, "#");
    if (*text == '-' || *text == '*')
        length = 1;
    else if (digits && digits <= 2 && text[digits] == '.')
        length = digits + 1;
    return length && text[length] == ' ' ? length : 0;
}

static bool lost_its_line_breaks(const char *text) {
    const char *line_end = strchr(text, '\n');
    if (line_end && !text_is_blank(line_end))
        return false;
    size_t openers = 0;
    for (const char *space = strchr(text, ' '); space; space = strchr(space + 1, ' '))
        openers += opener_length(space + 1) > 0;
    return openers >= 2 && strstr(text, "  ");
}

static void restore_line_breaks(char *text) {
    for (char *at = text; *at;) {
        at += opener_length(at);
        at += strspn(at, " ");
        at += strcspn(at, " ");
        size_t spaces = strspn(at, " ");
        bool opens = opener_length(at + spaces) || (spaces && at[-1] == '|' && at[spaces] == '|');
        if (spaces == 2)
            at[0] = at[1] = '\n';
        else if (spaces && opens)
            at[0] = '\n';
        at += spaces;
    }
}

GString *markdown_mend(const char *source) {
    g_autofree char *valid =
        g_utf8_validate(source, -1, NULL) ? NULL : g_utf8_make_valid(source, -1);
    GString *text = without_markers(valid ? valid : source);
    if (lost_its_line_breaks(text->str))
        restore_line_breaks(text->str);
    return text;
}

typedef struct {
    size_t delimiters; /* since the last blank line */
    size_t columns;    /* likewise, the most on a line */
    size_t cells;
    size_t pairs;
    size_t brackets;
    size_t definition; /* the longest stretch that could be one */
    size_t defining;   /* bytes since one began */
} Cost;

static void add_line(Cost *cost, const char *line, size_t length) {
    static const bool DELIMITS[256] = {['*'] = 1, ['_'] = 1, ['['] = 1, [']'] = 1, ['<'] = 1,
                                       ['`'] = 1, ['~'] = 1, ['|'] = 1, ['('] = 1};
    size_t pipes = 0;
    size_t delimiters = 1;
    bool defines = false;
    for (size_t i = 0; i < length; i++) {
        if (!DELIMITS[(unsigned char)line[i]])
            continue;
        delimiters++;
        pipes += line[i] == '|';
        cost->brackets += line[i] == '[';
        defines |= line[i] == ']' && line[i + 1] == ':';
    }
    cost->defining = defines ? length : cost->defining ? cost->defining + length : 0;
    cost->definition = MAX(cost->definition, cost->defining);
    cost->delimiters += delimiters;
    cost->pairs += delimiters * cost->delimiters;
    cost->columns = MAX(cost->columns, pipes);
    cost->cells += cost->columns;
}

bool markdown_is_affordable(const char *text, size_t length) {
    if (length > BYTES_MAX)
        return false;
    Cost cost = {0};
    for (const char *line = text; line < text + length;) {
        size_t size = strcspn(line, "\r\n");
        size_t opening = strspn(line, " \t>-+*.)0123456789");
        if (opening > NESTING_MAX && strspn(line, "-") != size)
            return false;
        if (strspn(line, " \t") == size)
            cost.delimiters = cost.columns = cost.defining = 0;
        else
            add_line(&cost, line, size);
        line += size + 1 + (line[size] == '\r' && line[size + 1] == '\n');
    }
    return cost.cells <= CELLS_MAX && cost.pairs <= PAIRS_MAX &&
           cost.brackets * cost.definition <= EXPANSION_MAX;
}
