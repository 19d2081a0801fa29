#include "base/table/sheet.h"

#include "base/encoding.h"
#include "base/fold.h"
#include "base/text.h"

enum { HEADER_ROWS_MAX = 50, TITLE_BYTES_MAX = 200 };

#define SAVE_AS_CSV "In your spreadsheet, choose File, Save As, \"CSV UTF-8\", and give that file."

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

/* `duplicate`, which may be NULL, is set to a second cell with the same title. */
static ptrdiff_t find_column(const SheetColumn *column, const CsvRow *row, const char **duplicate) {
    const char *best = NULL;
    ptrdiff_t position = -1;
    FOR_EACH (cell, row->cells) {
        const char *word = find_title(column, *cell);
        if (!word || (best && word > best))
            continue;
        if (duplicate)
            *duplicate = word == best ? *cell : NULL;
        position = word == best ? position : cell - row->cells.items;
        best = word;
    }
    return position;
}

/* How like a header a row is: by its known titles, then its filled cells, then its width. */
static uint64_t rate_header(SheetColumns columns, const CsvRow *row) {
    if (find_column(columns.items, row, NULL) < 0)
        return 0;
    uint64_t known = 0;
    uint64_t filled = 0;
    FOR_EACH (column, columns)
        known += find_column(column, row, NULL) >= 0;
    FOR_EACH (cell, row->cells)
        filled += **cell != '\0';
    return known << 56 | filled << 28 | row->cells.count;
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

typedef struct {
    char separator;
    uint64_t rating; /* 0 when there is no header */
    size_t header;   /* its position among the rows */
} SheetLayout;

static void try_separator(const char *text, char separator, SheetColumns columns,
                          SheetLayout *best) {
    g_autoptr(Arena) arena = arena_new();
    CsvRows top = csv_read(text, separator, HEADER_ROWS_MAX, arena);
    FOR_EACH (row, top.rows) {
        uint64_t rating = rate_header(columns, row);
        if (rating > best->rating)
            *best = (SheetLayout){separator, rating, (size_t)(row - top.rows.items)};
    }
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

/* A list copied from a chat comes between Markdown's fences. */
static void blank_fences(char *text) {
    for (char *at = text; (at = strstr(at, "```")); at += 3) {
        size_t length = 3 + strspn(at + 3, "abcdefghijklmnopqrstuvwxyz");
        if ((at == text || at[-1] == '\n') && (!at[length] || at[length] == '\n'))
            memset(at, ' ', length);
    }
}

static bool opens_with(const char *bytes, size_t length, const char *start) {
    return length >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

static bool is_json(const char *text) {
    size_t opening = strspn(text, "{[ \t\r\n");
    return strcspn(text, "{[") < opening && text[opening] == '"';
}

static GString *decode(const char *bytes, size_t length, Check *check) {
    if (opens_with(bytes, length, "PK\3\4") || opens_with(bytes, length, "\xD0\xCF\x11\xE0") ||
        opens_with(bytes, length, "{\\rtf") || opens_with(bytes, length, "<?xml")) {
        check_report(check, RULE_SHEET_FORMAT, NULL,
                     "This is a workbook or a document (.xlsx, .ods, .docx, .rtf…), and not "
                     "plain text.\n" SAVE_AS_CSV);
        return NULL;
    }
    g_autoptr(GString) text = encoding_decode_text(bytes, length);
    if (!text) {
        check_report(check, RULE_ENCODING, NULL,
                     "The file is not text in UTF-8, UTF-16 or Windows-1252: it holds a NUL byte, "
                     "or mixes encodings.\n" SAVE_AS_CSV);
        return NULL;
    }
    if (is_json(text->str)) {
        check_report(check, RULE_SHEET_FORMAT, NULL,
                     "This is JSON, and not a list or a table.\nGive a text file, or a spreadsheet "
                     "saved as CSV. An earlier panel goes after " NAME_FIELD("from") ".");
        return NULL;
    }
    encoding_unify_line_ends(text);
    blank_fences(text->str);
    return g_steal_pointer(&text);
}

static void place_columns(Sheet *sheet, Check *check) {
    check->place.line = sheet->header->line;
    FOR_EACH (column, sheet->columns) {
        const char *duplicate = NULL;
        ptrdiff_t position = find_column(column, sheet->header, &duplicate);
        sheet->positions[column - sheet->columns.items] = position;
        if (duplicate)
            check_report(check, RULE_SHEET_FORMAT, NULL,
                         "Two columns, %s and %s, could each be \"%s\".\nRename or delete one.",
                         QUOTE(sheet->header->cells.items[position]), QUOTE(duplicate),
                         column->name);
        else if (position < 0 && column->required)
            check_report(check, RULE_SHEET_FORMAT, NULL,
                         "The header has no column \"%s\".\nPut that column, or its title, back.",
                         column->name);
    }
}

static void check_width(const Sheet *sheet, const CsvRow *row, Check *check) {
    size_t beyond = sheet->header->cells.count;
    while (beyond < row->cells.count && !*row->cells.items[beyond])
        beyond++;
    check->place.line = row->line;
    if (beyond < row->cells.count)
        check_report(check, RULE_SHEET_FORMAT, NULL,
                     "%s stands beyond the header's last column.\nGive its column a title, or "
                     "put double quotes around any cell that holds the separator.",
                     QUOTE(row->cells.items[beyond]));
}

static void take_table(Sheet *sheet, CsvRow *rows, size_t count, size_t header, Check *check) {
    sheet->header = &rows[header];
    sheet->above.items = rows;
    sheet->above.count = header;
    place_columns(sheet, check);
    for (const CsvRow *row = sheet->header + 1; row < rows + count; row++) {
        /* Tables pasted one under another repeat their header. */
        if (find_title(sheet->columns.items, sheet_cell(sheet, row, 0)))
            continue;
        check_width(sheet, row, check);
        *LIST_ADD(check->arena, sheet->rows) = *row;
    }
}

Sheet *sheet_read(const char *bytes, size_t length, SheetColumns columns, Check *check) {
    g_autoptr(GString) text = decode(bytes, length, check);
    if (!text)
        return NULL;
    size_t errors = check->errors;
    SheetLayout layout = find_layout(text->str, columns);
    CsvRows read = csv_read(text->str, layout.separator, SIZE_MAX, check->arena);
    Sheet *sheet = ARENA_NEW(check->arena, Sheet, 1);
    *sheet = (Sheet){columns, .positions = ARENA_NEW(check->arena, ptrdiff_t, columns.count)};
    sheet->legacy =
        !g_utf8_validate_len(bytes, length, NULL) && !encoding_utf16_name(bytes, length);
    check->place.line = read.unclosed_line;
    if (read.unclosed_line)
        check_report(check, RULE_SHEET_FORMAT, NULL,
                     "A double quote opens here and is never closed.\n"
                     "Close it or remove it. If the file was cut short, save it again.");
    else if (layout.rating)
        take_table(sheet, read.rows.items, read.rows.count, layout.header, check);
    else
        memcpy(&sheet->rows, &read.rows, sizeof sheet->rows);
    check->place.line = 0;
    return check->errors == errors ? sheet : NULL;
}

const char *sheet_cell(const Sheet *sheet, const CsvRow *row, size_t column) {
    ptrdiff_t position = sheet->header ? sheet->positions[column] : -1;
    return position >= 0 && (size_t)position < row->cells.count ? row->cells.items[position] : "";
}

bool sheet_refuse_cell(const Sheet *sheet, const CsvRow *row, size_t column, const char *complaint,
                       Check *check) {
    const char *name = sheet->columns.items[column].name;
    const char *value = sheet_cell(sheet, row, column);
    ptrdiff_t position = sheet->positions[column];
    check->place.line = row->line;
    return check_report(check, RULE_SHEET_VALUE, POINTER(check, "/%s", name),
                        "The column %s is %s, %s",
                        QUOTE(position < 0 ? name : sheet->header->cells.items[position]),
                        *value ? QUOTE(value) : "empty", complaint);
}
