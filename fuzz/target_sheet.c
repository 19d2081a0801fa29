/* A list or table of questions, and the rows of any sheet. */
#include "base/encoding.h"
#include "base/table/csv.h"
#include "base/text.h"
#include "properties.h"
#include "workflow/setup/question_list.h"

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
