#include "base/table/sheet_header.h"

#include "base/fold.h"
#include "base/table/csv.h"
#include "base/text.h"

enum { TITLE_BYTES_MAX = 200, LOOSE_TITLE_BYTES_MAX = 30 };

const char *sheet_find_word(const char *words, const char *text) {
    g_autofree char *folded = fold_text(text);
    g_autofree char *word = g_strconcat("|", folded, "|", NULL);
    return strstr(words, word);
}

/* A note in brackets, as in "Checked (x)", is no part of a title. */
static const char *find_title(const SheetColumn *column, const char *cell) {
    if (strnlen(cell, TITLE_BYTES_MAX) == TITLE_BYTES_MAX)
        return NULL;
    size_t length = strcspn(cell, "([");
    const char *close = strpbrk(cell + length, ")]");
    g_autofree char *title = close && !close[1] ? g_strndup(cell, length) : g_strdup(cell);
    return sheet_find_word(column->words, title);
}

bool header_is_title(const SheetColumn *column, const char *cell) {
    return find_title(column, cell) != NULL;
}

static const char *find_loose_title(const SheetColumn *column, const char *cell) {
    if (strnlen(cell, LOOSE_TITLE_BYTES_MAX) == LOOSE_TITLE_BYTES_MAX || strchr(cell, '?'))
        return NULL;
    g_autofree char *folded = fold_text(cell);
    const char *last = strrchr(folded, ' ');
    g_autofree char *word = last ? g_strconcat("|*", last, "|", NULL) : NULL;
    return word ? strstr(column->words, word) : NULL;
}

ptrdiff_t header_find_column(const SheetColumn *column, const CsvRow *row, const char **duplicate) {
    const char *best = NULL;
    ptrdiff_t position = -1;
    FOR_EACH (cell, row->cells) {
        const char *word = find_title(column, *cell);
        word = word ? word : find_loose_title(column, *cell);
        if (!word || (best && word > best))
            continue;
        if (duplicate)
            *duplicate = word == best ? *cell : NULL;
        position = word == best ? position : cell - row->cells.items;
        best = word;
    }
    return position;
}

/* A row is rated by its known titles, then its filled cells, then its width. */
void header_consider(SheetLayout *best, SheetColumns columns, const CsvRow *row, char separator) {
    ptrdiff_t first = header_find_column(columns.items, row, NULL);
    if (first < 0)
        return;
    uint64_t known = 0;
    uint64_t filled = 0;
    FOR_EACH (column, columns)
        known += header_find_column(column, row, NULL) >= 0;
    FOR_EACH (cell, row->cells)
        filled += **cell != '\0';
    uint64_t rating = known << 56 | filled << 28 | row->cells.count;
    if (rating > best->rating &&
        (known > 1 || header_is_title(columns.items, row->cells.items[first])))
        *best = (SheetLayout){separator, row->line, known, rating};
}

/* Prose puts a space after a comma, unless it is inside a number, and none after a question. */
static bool separates(const char *line, const char *at) {
    if (*at == '\t' || at == line || at[-1] == '?')
        return true;
    return at[1] != ' ' && !(g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]));
}

/* With no header to go by, a separator must show on most lines. */
static char guess_separator(const char *text) {
    for (const char *separator = "\t;,"; *separator; separator++) {
        size_t lines = 0;
        size_t split = 0;
        for (const char *line = text; *line && lines < HEADER_ROWS_MAX; lines++) {
            const char *end = strchrnul(line, '\n');
            const char *at = line;
            while (at < end && !(*at == *separator && separates(line, at)))
                at++;
            split += at < end;
            line = end + strspn(end, "\n");
        }
        if (split * 2 > lines)
            return *separator;
    }
    return CSV_WHOLE_LINES;
}

static void try_separator(const char *text, char separator, SheetColumns columns,
                          SheetLayout *best) {
    g_autoptr(Arena) arena = arena_new();
    CsvRows top = csv_read(text, separator, HEADER_ROWS_MAX, arena);
    FOR_EACH (row, top.rows)
        header_consider(best, columns, row, separator);
}

/* Excel's "sep=;" line is blanked, so that the other lines keep their numbers. */
static SheetLayout find_layout(char *text, SheetColumns columns) {
    static const char SEPARATORS[] = {CSV_WHOLE_LINES, '\t', ';', ',', '|'};
    SheetLayout best = {0};
    const char *hint = text + (*text == '"');
    if (g_ascii_strncasecmp(hint, "sep=", 4) == 0 &&
        (hint[4] == '\t' || (g_ascii_ispunct(hint[4]) && hint[4] != '"'))) {
        best.separator = hint[4];
        memset(text, ' ', strcspn(text, "\n"));
        try_separator(text, best.separator, columns, &best);
    } else {
        best.separator = guess_separator(text);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SEPARATORS); i++)
        try_separator(text, SEPARATORS[i], columns, &best);
    return best;
}

/* The end of a row, past the line breaks inside its quoted cells. */
static char *row_end(char *row) {
    char *at = row;
    for (; *at && *at != '\n'; at++) {
        if (*at != '"' || (at > row && !strchr(",;\t|", at[-1])))
            continue;
        char *close = strchr(at + 1, '"');
        while (close && close[1] == '"')
            close = strchr(close + 2, '"');
        at = close ? close : strchr(at, '\0') - 1;
    }
    return at;
}

/* A list copied from a chat comes between Markdown's fences, and its table has a line like
 * |---|:--:| under the header. Inside a quoted cell, either belongs to the text. */
static void blank_markdown(char *text) {
    for (char *row = text; *row;) {
        size_t length = (size_t)(row_end(row) - row);
        bool is_fence = g_str_has_prefix(row, "```") &&
                        3 + strspn(row + 3, "abcdefghijklmnopqrstuvwxyz") == length;
        if (is_fence || (strspn(row, "|-: \t") == length && memchr(row, '|', length)))
            memset(row, ' ', length);
        row += length + (row[length] != '\0');
    }
}

SheetLayout header_find_in_text(char *text, SheetColumns columns) {
    blank_markdown(text);
    return find_layout(text, columns);
}
