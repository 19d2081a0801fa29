/* A list or table of questions, the rows of any sheet, and workbooks. */
#include "base/encoding.h"
#include "base/table/csv.h"
#include "base/text.h"
#include "properties.h"
#include "workflow/setup/question_list.h"

#include <archive.h>
#include <archive_entry.h>

static void read_questions(const Trial *trial) {
    Check check = trial_check(trial);
    const QuestionList *list = question_list_read(trial->bytes, trial->length, &check);
    expect_explained(trial, list != NULL, 0);
    if (!list)
        return;
    g_assert_cmpuint(list->questions.count, >, 0);
    FOR_EACH (question, list->questions) {
        g_assert_true(*question->text && g_utf8_validate(question->text, -1, NULL));
        g_assert_cmpuint(question->line, >, 0);
    }
}

static CsvRows write_and_read(CsvRows rows, CsvDialect dialect, Arena *arena) {
    g_autoptr(GString) lines = g_string_new(TEXT_BOM);
    FOR_EACH (row, rows.rows)
        csv_append_row(lines, row->cells, dialect);
    g_autoptr(GString) file = csv_encode(lines, dialect);
    g_autoptr(GString) text = encoding_decode_text(file->str, file->len);
    g_assert_cmpstr(text->str, ==, lines->str + strlen(TEXT_BOM));
    g_strdelimit(text->str, "\r", '\n');
    return csv_read(text->str, dialect == CSV_PLAIN ? ',' : '\t', SIZE_MAX, arena);
}

/* Writing flattens a cell, and so only a second writing must leave it as it is. */
static void expect_cells_survive(CsvRows rows, CsvDialect dialect, Arena *arena) {
    CsvRows once = write_and_read(rows, dialect, arena);
    CsvRows twice = write_and_read(once, dialect, arena);
    g_assert_cmpuint(once.unclosed_line, ==, 0);
    g_assert_cmpuint(twice.rows.count, ==, once.rows.count);
    for (size_t row = 0; row < once.rows.count; row++) {
        TextList cells = once.rows.items[row].cells, again = twice.rows.items[row].cells;
        g_assert_cmpuint(again.count, ==, cells.count);
        for (size_t i = 0; i < cells.count; i++) {
            g_assert_cmpstr(again.items[i], ==, cells.items[i]);
            char *after_number = NULL;
            g_ascii_strtod(cells.items[i], &after_number);
            g_assert_true(!strspn(cells.items[i], "=+-@") ||
                          (*cells.items[i] == '-' && !*after_number));
        }
    }
}

void fuzz_sheet(const Trial *trial) {
    read_questions(trial);
    g_autoptr(GString) text = encoding_decode_text(trial->bytes, trial->length);
    if (!text)
        return;
    g_assert_true(g_utf8_validate_len(text->str, text->len, NULL));
    g_strdelimit(text->str, "\r", '\n');
    CsvRows rows = csv_read(text->str, ",;\t"[trial->length % 4], SIZE_MAX, trial -> arena);
    expect_cells_survive(rows, trial->length % 3 ? CSV_PLAIN : CSV_FOR_SPREADSHEETS, trial->arena);
}

#define RELATIONSHIP(id, type) "<Relationship Id='" id "' Type='/" type "' Target='" type ".xml'/>"

static void add_part(struct archive *zip, const char *path, const char *text) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, (la_int64_t)strlen(text));
    archive_write_header(zip, entry);
    archive_write_data(zip, text, strlen(text));
    archive_entry_free(entry);
}

/* The input is the text of four parts, with a form feed between them. As a ZIP, nearly every
 * mutation would only break a checksum. */
void fuzz_xlsx(const Trial *trial) {
    static const char *const PARTS[] = {"worksheet.xml", "sharedStrings.xml", "styles.xml",
                                        "officeDocument.xml"};
    Trial zipped = *trial;
    size_t room = trial->length + 4096;
    char *bytes = arena_alloc(trial->arena, room);
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_zip_set_compression_store(zip);
    archive_write_set_bytes_per_block(zip, 0);
    archive_write_open_memory(zip, bytes, room, &zipped.length);
    add_part(zip, "_rels/.rels", "<R>" RELATIONSHIP("d", "officeDocument") "</R>");
    add_part(zip, "_rels/officeDocument.xml.rels",
             "<R>" RELATIONSHIP("w", "worksheet") RELATIONSHIP("t", "sharedStrings")
                 RELATIONSHIP("s", "styles") "</R>");
    g_auto(GStrv) texts = g_strsplit(arena_strndup(trial->arena, trial->bytes, trial->length), "\f",
                                     G_N_ELEMENTS(PARTS));
    for (size_t i = 0; texts[i]; i++)
        add_part(zip, PARTS[i], texts[i]);
    archive_write_free(zip);
    zipped.bytes = bytes;
    read_questions(&zipped);
}
