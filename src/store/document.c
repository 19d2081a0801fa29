#include "store/document.h"

#include "base/json/parser.h"
#include "base/text.h"

enum { BLOCK = 64 * 1024 };

typedef enum { AT_START, INSIDE, AT_END, NOT_A_DOCUMENT } Stage;

typedef struct {
    RecordInput *records;
    Problems *problems;
    GString *record;
    uint32_t record_line;
    uint32_t line;
    Stage stage;
    size_t depth;
    bool quoted;
    bool escaped;
    bool after_comma;
    uint32_t first_line;
    bool first_line_has_text; /* anything besides opening brackets */
    bool failed;
} DocumentSplitter;

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static void keep(DocumentSplitter *splitter, char c) {
    if (splitter->record->len == 0 && is_space(c))
        return;
    if (splitter->record->len == 0)
        splitter->record_line = splitter->line;
    /* What passes the limit is refused unread, so there is no need to keep all of it. */
    if ((c != '\r' || splitter->quoted) && splitter->record->len <= JSON_BYTES_MAX + BLOCK)
        g_string_append_c(splitter->record, c == '\n' ? RECORD_INNER_BREAK : c);
}

static void end_record(DocumentSplitter *splitter) {
    g_string_append_c(splitter->record, '\n');
    splitter->failed |= !record_input_add(splitter->records, splitter->record,
                                          splitter->record_line, splitter->problems);
    g_string_truncate(splitter->record, 0);
}

/* A comma or the closing bracket of the outer list. One with no record before it is handed to the
 * parser, which says so. */
static void end_item(DocumentSplitter *splitter, char c) {
    if (splitter->record->len == 0 && (c == ',' || splitter->after_comma))
        keep(splitter, c);
    if (splitter->record->len > 0)
        end_record(splitter);
    splitter->after_comma = c == ',';
    splitter->stage = c == ',' ? INSIDE : c == ']' ? AT_END : NOT_A_DOCUMENT;
}

static void scan_quoted(DocumentSplitter *splitter, char c) {
    keep(splitter, c);
    splitter->quoted = splitter->escaped || c != '"';
    splitter->escaped = !splitter->escaped && c == '\\';
    if (c == '\n')
        splitter->stage = NOT_A_DOCUMENT;
}

static void scan_bare(DocumentSplitter *splitter, char c) {
    bool closes = c == ']' || c == '}';
    if (splitter->records->is_list && splitter->depth == 1 && (c == ',' || closes)) {
        end_item(splitter, c);
        return;
    }
    keep(splitter, c);
    splitter->quoted = c == '"';
    splitter->depth += c == '[' || c == '{';
    splitter->depth -= closes;
    if (splitter->depth == 0) {
        /* An object on one line is already a journal. */
        splitter->stage = splitter->line == splitter->first_line ? NOT_A_DOCUMENT : AT_END;
        end_record(splitter);
    }
}

static void begin(DocumentSplitter *splitter, char c) {
    splitter->stage = c == '[' || c == '{' ? INSIDE : NOT_A_DOCUMENT;
    splitter->records->is_list = c == '[';
    splitter->first_line = splitter->line;
    splitter->depth = 1;
    if (c == '{')
        keep(splitter, c);
}

static void scan(DocumentSplitter *splitter, char c) {
    if (splitter->stage == INSIDE && splitter->quoted)
        scan_quoted(splitter, c);
    else if (splitter->stage == INSIDE)
        scan_bare(splitter, c);
    else if (splitter->stage == AT_START && !is_space(c))
        begin(splitter, c);
    else if (!is_space(c))
        splitter->stage = NOT_A_DOCUMENT;
    if (splitter->line == splitter->first_line && !is_space(c) && c != '[' && c != '{')
        splitter->first_line_has_text = true;
    splitter->line += c == '\n';
}

static bool scan_all(DocumentSplitter *splitter, const RecordInput *source) {
    g_autofree char *block = g_malloc(BLOCK);
    for (int64_t offset = 0; splitter->stage != NOT_A_DOCUMENT && !splitter->failed;
         offset += BLOCK) {
        ssize_t got = spool_read_at(source->lines, block, BLOCK, offset);
        if (got <= 0)
            return got == 0 || fs_fail(splitter->problems, "read", source->name);
        bool marked = offset == 0 && got >= 3 && memcmp(block, TEXT_BOM, 3) == 0;
        for (ssize_t i = marked ? 3 : 0; i < got && splitter->stage != NOT_A_DOCUMENT; i++)
            scan(splitter, block[i]);
    }
    return !splitter->failed;
}

bool document_split(RecordInput *source, Problems *problems) {
    g_autoptr(RecordInput) records = record_input_new(source->name);
    g_autoptr(GString) record = g_string_new("");
    DocumentSplitter splitter = {records, problems, record, .line = 1};
    if (!scan_all(&splitter, source))
        return false;
    if (splitter.stage == AT_END) {
        RecordInput original = *source;
        *source = *records;
        *records = original;
    } else {
        source->is_broken_document = splitter.line > splitter.first_line && splitter.first_line &&
                                     !splitter.first_line_has_text;
    }
    return true;
}
