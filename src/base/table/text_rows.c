#include "base/table/text_rows.h"

#include "base/encoding.h"
#include "base/table/csv.h"
#include "base/text.h"

enum { BLOCK_BYTES = 1024 * 1024, ROW_BYTES_MAX = TEXT_ROW_MEGABYTES_MAX * 1024 * 1024 };

typedef struct {
    const Spool *bytes;
    TextRows *rows;
    Check *check;
    int64_t offset;
    const char *utf16; /* the encoding's name, or NULL */
    bool has_utf8;     /* beyond ASCII */
    GString *raw;      /* bytes after the last whole line */
    GString *text;     /* decoded lines that are not a whole row yet */
    size_t line;       /* on which `text` starts */
} Reading;

static bool is_at_end(const Reading *reading) {
    return reading->offset >= spool_length(reading->bytes);
}

static bool read_block(Reading *reading) {
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    ssize_t count = spool_read_at(reading->bytes, block, BLOCK_BYTES, reading->offset);
    if (count < 0 || (count == 0 && !is_at_end(reading)))
        return fs_fail(reading->check->problems, "read", reading->check->place.file);
    size_t used = (size_t)count;
    if (!reading->offset)
        reading->utf16 = encoding_utf16_name(block, used);
    bool is_last = reading->offset + count == spool_length(reading->bytes);
    if (reading->utf16)
        used = encoding_append_utf16(reading->raw, reading->utf16, block, used, is_last);
    else
        g_string_append_len(reading->raw, block, count);
    reading->offset += is_last ? count : (int64_t)used;
    return true;
}

/* A CR at the very end may be half of a CRLF. */
static size_t whole_lines_length(const GString *raw) {
    size_t length = raw->len - (raw->len && raw->str[raw->len - 1] == '\r');
    while (length && raw->str[length - 1] != '\n' && raw->str[length - 1] != '\r')
        length--;
    return length;
}

static bool decode_lines(Reading *reading) {
    size_t length = is_at_end(reading) ? reading->raw->len : whole_lines_length(reading->raw);
    g_autoptr(GString) lines = encoding_decode_text(reading->raw->str, length);
    bool is_utf8 = g_utf8_validate_len(reading->raw->str, length, NULL);
    reading->rows->legacy |= !is_utf8;
    reading->has_utf8 |= lines && is_utf8 && !g_str_is_ascii(lines->str);
    if (!lines || (reading->rows->legacy && (reading->has_utf8 || reading->utf16)))
        return check_report(reading->check, RULE_ENCODING, NULL,
                            "The file is not text in UTF-8, UTF-16 or Windows-1252: it holds a NUL "
                            "byte, or mixes encodings.\n" SAVE_AS_TABLE);
    encoding_unify_line_ends(lines);
    g_string_append_len(reading->text, lines->str, (gssize)lines->len);
    g_string_erase(reading->raw, 0, (gssize)length);
    return true;
}

static size_t count_lines(const char *text, size_t length) {
    size_t count = 0;
    for (const char *end = text + length; (text = memchr(text, '\n', (size_t)(end - text))); text++)
        count++;
    return count;
}

/* A row whose quote is still open stays in `text`, for the next block to complete. */
static bool visit_rows(Reading *reading, char separator) {
    g_autoptr(Arena) arena = arena_new();
    CsvRows read = csv_read(reading->text->str, separator, SIZE_MAX, arena);
    bool is_stuck = is_at_end(reading) || reading->text->len - read.length > ROW_BYTES_MAX;
    if (read.unclosed_line && is_stuck) {
        reading->check->place.line = reading->line - 1 + read.unclosed_line;
        return check_report(reading->check, RULE_SHEET_FORMAT, NULL,
                            "A double quote opens here and is never closed.\n"
                            "Close it or remove it. If the file was cut short, save it again.");
    }
    FOR_EACH (row, read.rows) {
        row->line += reading->line - 1;
        if (!reading->rows->visit(row, reading->rows->context))
            return false;
    }
    reading->line += count_lines(reading->text->str, read.length);
    g_string_erase(reading->text, 0, (gssize)read.length);
    return true;
}

static bool check_line_length(Reading *reading) {
    if (reading->raw->len <= ROW_BYTES_MAX)
        return true;
    reading->check->place.line = reading->line;
    return check_report(reading->check, RULE_LIMIT, NULL,
                        "A line is longer than %d MiB.\nCheck that it is the right file.",
                        TEXT_ROW_MEGABYTES_MAX);
}

bool text_rows_read(const Spool *bytes, TextRows *rows, Check *check) {
    g_autoptr(GString) raw = g_string_new("");
    g_autoptr(GString) text = g_string_new("");
    Reading reading = {bytes, rows, check, .raw = raw, .text = text, .line = 1};
    int separator = -1;
    do {
        if (!read_block(&reading) || !decode_lines(&reading) || !check_line_length(&reading))
            return false;
        if (separator < 0 && !text->len && !is_at_end(&reading))
            continue;
        separator = separator < 0 ? rows->choose_separator(text->str, rows->context) : separator;
        if (separator < 0 || !visit_rows(&reading, (char)separator))
            return false;
    } while (!is_at_end(&reading));
    return true;
}
