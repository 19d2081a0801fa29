#include "base/json/fault.h"

#include "base/text.h"

#include <jansson.h>

enum { EXCERPT_REACH = 28 };

typedef struct {
    const char *text;
    size_t length;
    char line_break;
} Faulty;

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* `column 14, near "…"`, with the line too when the text has several. */
static const char *describe_spot(const Check *check, Faulty faulty, size_t offset) {
    const char *text = faulty.text;
    size_t line = MAX(check->place.line, 1);
    size_t line_start = 0;
    size_t column = 1;
    for (size_t i = 0; i < offset; i++) {
        column += !is_continuation(text[i]);
        if (text[i] == faulty.line_break) {
            line++;
            line_start = i + 1;
            column = 1;
        }
    }
    size_t from = offset - MIN(offset - line_start, EXCERPT_REACH);
    while (from < offset && is_continuation(text[from]))
        from++;
    size_t to = offset;
    while (to < faulty.length && text[to] != faulty.line_break &&
           (to < offset + EXCERPT_REACH || (to < offset + 32 && is_continuation(text[to]))))
        to++;
    const char *excerpt = g_strstrip(arena_strndup(check->arena, text + from, to - from));
    if (line == check->place.line)
        return arena_printf(check->arena, "column %zu, near %s", column, QUOTE(excerpt));
    return arena_printf(check->arena, "line %zu, column %zu, near %s", line, column,
                        QUOTE(excerpt));
}

static const char *syntax_remedy(Faulty faulty, const json_error_t *error) {
    if (json_error_code(error) == json_error_premature_end_of_input)
        return "It looks cut off: restore the rest. For the last line of a "
               "journal, " NAME_OPERATION("repair") " moves the piece aside.";
    if (json_error_code(error) == json_error_end_of_input_expected)
        return "Put one whole record on each line, or all the records in one [ … ] list.";
    if (strstr(error->text, "“") || strstr(error->text, "”") || strstr(error->text, "near '''"))
        return "JSON needs straight double quotes (\"). Edit the file in a plain text editor.";
    if (strstr(error->text, "control character") || strstr(error->text, "newline"))
        return "Close the quotes, or write a line break inside text as \\n and a tab as \\t.";
    if (strstr(error->text, "escape"))
        return "Write a backslash inside text as \\\\, or use / in paths.";
    if (strstr(error->text, "near 'NaN'") || strstr(error->text, "near 'Infinity'"))
        return "JSON has no NaN or Infinity. Write null for a number that is missing.";
    if (faulty.length && faulty.text[0] != '{' && faulty.text[0] != '[')
        return "A record is a JSON object, from { to }. Remove any other text.";
    return "Look just before that spot for a missing or extra comma, quote or bracket. Text goes "
           "in quotes, a quote inside it is written \\\", and true, false and null are in lower "
           "case.";
}

static void report_syntax(Check *check, Faulty faulty) {
    json_error_t error;
    json_t *parsed =
        json_loadb(faulty.text, faulty.length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (parsed || json_error_code(&error) == json_error_numeric_overflow) {
        json_decref(parsed);
        check_report(check, RULE_LIMIT, NULL,
                     "A number is too large to hold.\nKeep whole numbers under 19 digits.");
        return;
    }
    size_t offset = MIN((size_t)MAX(error.position, 1) - 1, faulty.length);
    while (offset > 0 && offset < faulty.length && is_continuation(faulty.text[offset]))
        offset--;
    const char *spot = describe_spot(check, faulty, offset);
    const char *remedy = syntax_remedy(faulty, &error);
    char *near = strstr(error.text, " near ");
    if (near)
        *near = '\0';
    if (g_str_has_prefix(error.text, "invalid Unicode"))
        check_report(check, RULE_ENCODING, NULL,
                     "The text holds half of a character (%s) before %s.\n"
                     "An emoji was probably cut in two: restore it, or delete that escape.",
                     error.text, spot);
    else
        check_report(check, RULE_JSON_SYNTAX, NULL, "This is not JSON: %s at %s.\n%s", error.text,
                     spot, remedy);
}

static void report_malformed(Check *check, Faulty faulty) {
    const char *end = NULL;
    if (g_utf8_validate_len(faulty.text, faulty.length, &end)) {
        report_syntax(check, faulty);
        return;
    }
    const char *spot = describe_spot(check, faulty, (size_t)(end - faulty.text));
    size_t rest = faulty.length - (size_t)(end - faulty.text);
    bool cut_character = *end && g_utf8_get_char_validated(end, (gssize)rest) == (gunichar)-2;
    bool utf16 = !*end && end < faulty.text + 2 && rest > 1 && end[1];
    if (cut_character)
        report_syntax(check, (Faulty){faulty.text, faulty.length - rest, faulty.line_break});
    else if (*end || utf16)
        check_report(check, RULE_ENCODING, NULL,
                     "The byte 0x%02X at %s is not UTF-8 text.\n"
                     "Save the file again with the encoding UTF-8.",
                     (unsigned char)*end, spot);
    else
        check_report(check, RULE_JSON_SYNTAX, NULL,
                     "This is not JSON: a zero byte at %s.\n"
                     "A crash can leave zeros: " NAME_OPERATION(
                         "repair") " moves them aside from a journal's "
                                   "end. In text, write the character as \\u0000.",
                     spot);
}

void json_fault_report(Check *check, ParseResult result, const char *text, size_t length,
                       char line_break) {
    if (!check->problems)
        check->errors++;
    else if (result == PARSE_MALFORMED && strspn(text, " \t\r\n") >= length)
        check_report(check, RULE_JSON_SYNTAX, NULL,
                     "The file is empty.\nSave it again, or restore it from a copy.");
    else if (result == PARSE_TOO_LONG)
        check_report(check, RULE_LIMIT, NULL,
                     "The record is longer than %d MiB.\n"
                     "Put one record on each line, and keep pages and images in evidence files.",
                     JSON_BYTES_MAX >> 20);
    else if (result == PARSE_TOO_DEEP)
        check_report(check, RULE_LIMIT, NULL,
                     "Lists and objects are nested more than %d deep.\n"
                     "No record needs that: check that this is the right file.",
                     JSON_DEPTH_MAX);
    else if (result == PARSE_TOO_MANY_VALUES)
        check_report(check, RULE_LIMIT, NULL,
                     "The record holds more than %s values.\nPut one record on each line.",
                     NUMBER(JSON_VALUES_MAX));
    else
        report_malformed(check, (Faulty){text, length, line_break});
}
