#include "sources/paste/no_answer.h"

#include "base/fold.h"
#include "base/markup/markdown.h"
#include "base/table/csv.h"
#include "base/text.h"
#include "sources/paste/paste_text.h"
#include "sources/paste/wordings.h"

#define INSIST " If it really is the answer, use " NAME_FIELD("insist") "."

enum { ROWS_READ = 20, TITLE_ROWS_MAX = 3, TITLE_BYTES_MAX = 40, KEYS_READ = 2000 };

static size_t count_titles(TextList titles, const char *section) {
    g_autoptr(GRegex) wordings = wordings_compile_whole(section);
    size_t count = 0;
    FOR_EACH (title, titles) {
        g_autofree char *folded = strlen(*title) <= TITLE_BYTES_MAX ? fold_text(*title) : NULL;
        count += folded && wordings_find(wordings, folded, strlen(folded));
    }
    return count;
}

static bool is_tracker_header(TextList titles) {
    return titles.count >= 2 && count_titles(titles, "question-title") &&
           (count_titles(titles, "answer-title") || count_titles(titles, "engine-title") ||
            count_titles(titles, "result-title"));
}

/* An answer's own table has sentences before or after it, or is in Markdown. */
static bool is_separated_table(const char *text, char separator, Arena *arena) {
    CsvRows table = csv_read(text, separator, ROWS_READ, arena);
    for (size_t top = 0; top < TITLE_ROWS_MAX && top + 1 < table.rows.count; top++) {
        TextList cells = table.rows.items[top].cells;
        if (is_tracker_header(cells)) {
            size_t last = table.rows.count - 1;
            return table.rows.items[top + 1].cells.count > 1 &&
                   (!top || table.rows.items[last].cells.count > 1);
        }
        if (!cells.count || paste_matches(cells.items[cells.count - 1], "[.:!]$"))
            break;
    }
    return false;
}

/* It goes by the keys alone, so that JSON Lines and a file that was cut short are known too. */
static bool is_json_table(const char *text, Arena *arena) {
    g_autoptr(GRegex) key = g_regex_new("\"([\\w ]{1,40})\"\\s*+:", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    TextList keys = {0};
    for (g_regex_match(key, text, 0, &match); g_match_info_matches(match) && keys.count < KEYS_READ;
         g_match_info_next(match, NULL))
        *LIST_ADD(arena, keys) = arena_take(arena, g_match_info_fetch(match, 1));
    size_t rows = MIN(count_titles(keys, "question-title"), count_titles(keys, "answer-title"));
    return rows >= (*text == '[' ? 1 : 2);
}

static bool refuse_table(Check *check) {
    return check_report(
        check, RULE_CAPTURE_UNREADABLE, NULL,
        "This is a table of questions and their results, not one answer.\n"
        "Copy one answer's cell alone, and file that. To bring in all of it, use " NAME_OPERATION(
            "history.import") "." INSIST);
}

bool no_answer_check_file(const Reply *reply, Check *check) {
    g_autofree char *decoded = paste_decode(reply, &(Check){0});
    if (!decoded)
        return true;
    g_autoptr(Arena) scratch = arena_new();
    const char *text = decoded + strspn(decoded, " \n");
    bool is_table = paste_matches(text, "\\A(\\[\\s*+)?\\{") && is_json_table(text, scratch);
    for (const char *separator = ",;\t"; *separator && !is_table; separator++)
        is_table = is_separated_table(text, *separator, scratch);
    return !is_table || refuse_table(check);
}

/* Cells copied from a spreadsheet arrive as HTML. An answer may be nothing but a table of questions
 * and answers, so this asks for a column of engines too. */
static bool is_markdown_table(const char *text) {
    if (*text != '|')
        return false;
    g_autoptr(Arena) scratch = arena_new();
    Markdown markdown = markdown_parse(text, scratch);
    TextList titles = {0};
    FOR_EACH (block, markdown.blocks) {
        if (block->kind != MARKDOWN_CELL)
            return false;
        if (block->row == 0)
            *LIST_ADD(scratch, titles) = arena_strndup(scratch, markdown.text + block->span.start,
                                                       block->span.end - block->span.start);
    }
    return count_titles(titles, "question-title") && count_titles(titles, "engine-title") &&
           (count_titles(titles, "answer-title") || count_titles(titles, "result-title"));
}

/* A Share button may put a title before the link. */
static bool is_share_link(const char *text) {
    g_autoptr(GRegex) links = wordings_compile(
        "\\A(?:[^\\n.]{1,100}[:\\n]\\s*+)?(?:[<\"“]|\\[[^]\\n]{0,300}\\]\\()?" WORDINGS_SITE,
        "share", "\\S*+\\z");
    return wordings_find(links, text, strlen(text));
}

static bool is_in_panel(const char *wording, const Panel *panel) {
    FOR_EACH (prompt, panel->prompts)
        if (text_equal(prompt->text, wording))
            return true;
    return false;
}

/* The clipboard still held a question, or the whole list of them. */
static bool is_only_questions(const char *text, const Panel *panel) {
    g_autoptr(Arena) scratch = arena_new();
    Markdown markdown = markdown_parse(text, scratch);
    g_auto(GStrv) lines = g_strsplit(markdown.text, "\n", (int)panel->prompts.count * 2 + 2);
    size_t questions = 0;
    for (char **line = lines; *line; line++) {
        if (!text_is_blank(*line) && !is_in_panel(g_strstrip(*line), panel))
            return false;
        questions += !text_is_blank(*line);
    }
    return questions > 0;
}

bool no_answer_check_text(const char *text, const Panel *panel, Check *check) {
    if (is_only_questions(text, panel))
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "This holds only the panel's own questions, and no answer.\n"
                            "Copy the answer, and file that." INSIST);
    if (is_share_link(text))
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "This is a link to a conversation, not its answer.\n"
                            "Open the link, copy the answer, and file that." INSIST);
    return !is_markdown_table(text) || refuse_table(check);
}
