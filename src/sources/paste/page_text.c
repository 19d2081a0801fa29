#include "sources/paste/page_text.h"

#include "base/markup/markdown.h"
#include "base/text.h"
#include "sources/common/markers.h"
#include "sources/paste/paste.h"
#include "sources/paste/paste_text.h"
#include "sources/paste/wordings.h"

enum {
    HEAD_LINES_MAX = 500,
    WORDING_BYTES_MAX = 300,
    TITLE_BYTES_MAX = 100,  /* of a chat in the sidebar */
    FOOTER_BYTES_MAX = 400, /* more than this between two footers is another answer */
};

/* Markdown may make a heading or a link of a line. */
#define LINE_OPENING "\\A[#*_\\h]*+\\[?"
#define LINE_CLOSING "(?:\\]\\(\\S*\\))?[*_\\h]*+\\z"
/* A footer opens a line that is no list item, follows a sentence, or is run into the last word. */
#define FOOTER_OPENING "(?:\\A\\h*+[*_]*+\\[?|(?<=\\D[.!?)]\\h)|(?<=[\\w)])(?<!Open))"

static size_t line_length(const char *line) {
    return strcspn(line, "\n");
}

static bool is_blank_line(const char *line) {
    return strspn(line, " \t") >= line_length(line);
}

static bool has_words(const char *line) {
    for (const char *end = line + line_length(line); line < end;)
        if (g_unichar_isalnum(text_next(&line)))
            return true;
    return false;
}

static GRegex *compile_lines(const char *section) {
    return wordings_compile(LINE_OPENING, section, LINE_CLOSING);
}

static bool says(const GRegex *wordings, const char *line) {
    size_t length = line_length(line);
    return length <= WORDING_BYTES_MAX && wordings_find(wordings, line, length);
}

/* Whether a line reads as part of an answer, rather than as a button or the title of a chat. */
static bool is_prose(const char *line) {
    if (is_blank_line(line))
        return false;
    g_autoptr(Arena) scratch = arena_new();
    const char *source = arena_strndup(scratch, line, line_length(line));
    const char *shown = markdown_parse(source, scratch).text;
    return g_utf8_strlen(shown, -1) > TITLE_BYTES_MAX ||
           paste_matches(shown, "(?:[^.]\\.|[!:]|。) *$");
}

/* Where the answer starts in a text that opens with a site's header, or NULL. The sidebar may show
 * the question too, so the last one before any prose is taken. */
static const char *skip_header(const char *text, const Reply *reply, Builder *builder) {
    g_autoptr(GRegex) headers = compile_lines("header");
    const char *after_header = NULL, *after_question = NULL;
    const char *line = text;
    bool opens_with_header = says(headers, text + strspn(text, "\n"));
    for (size_t count = 0; *line && count < HEAD_LINES_MAX; count++) {
        const char *next = has_words(line) ? paste_after_question(line, reply) : NULL;
        if (next && after_header)
            after_question = next;
        else if (!next && !after_question && says(headers, line))
            after_header = prose_next_line(line);
        else if (!next && is_prose(line))
            break;
        line = next && next > line ? next : prose_next_line(line);
    }
    if (after_question || !opens_with_header)
        return after_question;
    builder_add_limitation(builder, "The paste is a whole page that does not show the question, so "
                                    "the text may include some of the interface.");
    return after_header;
}

static const char *find_footer(const char *text, const GRegex *footers) {
    Fence fence = {0};
    for (const char *line = text; *line; line = prose_next_line(line)) {
        const char *found =
            fence_holds(&fence, line) ? NULL : wordings_find(footers, line, line_length(line));
        if (found)
            return found;
    }
    return NULL;
}

static const char *find_sequel(const char *text, const char *end) {
    g_autoptr(GRegex) sequels = compile_lines("sequel");
    Fence fence = {0};
    bool has_begun = false;
    for (const char *line = text; line < end; line = prose_next_line(line)) {
        if (!fence_holds(&fence, line) && has_begun && says(sequels, line))
            return line;
        has_begun |= line_length(line) > TITLE_BYTES_MAX / 4;
    }
    return end;
}

/* Each of these two leaves the last line that there is, which may be a notice. */
static void drop_first_lines(GString *text, const GRegex *wordings) {
    const char *kept = text->str;
    for (const char *line = kept; *line; line = prose_next_line(line)) {
        if (is_blank_line(line))
            continue;
        kept = line;
        if (!says(wordings, line))
            break;
    }
    g_string_erase(text, 0, kept - text->str);
}

static void drop_last_lines(GString *text, const GRegex *wordings) {
    const char *first = text->str + strspn(text->str, " \t\n");
    for (const char *line_break; (line_break = memrchr(text->str, '\n', text->len));) {
        if (line_break < first ||
            !(is_blank_line(line_break + 1) || says(wordings, line_break + 1)))
            break;
        g_string_truncate(text, (size_t)(line_break - text->str));
    }
}

/* The lines of controls, and those of one more section. */
static GRegex *compile_controls_with(const char *section) {
    g_autofree char *controls = wordings_pattern("control");
    g_autofree char *opening = g_strconcat(LINE_OPENING "(?:", controls, "|", NULL);
    return wordings_compile(opening, section, ")" LINE_CLOSING);
}

static void drop_controls(GString *answer) {
    g_autoptr(GRegex) before = compile_controls_with("foreword");
    g_autoptr(GRegex) after = compile_controls_with("afterword");
    g_autoptr(GRegex) controls = compile_lines("control");
    drop_first_lines(answer, before);
    drop_last_lines(answer, after);
    if (says(controls, answer->str))
        g_string_truncate(answer, 0);
}

/* A web clipper opens its file with the page's title and address, between two rules. */
static const char *skip_front_matter(const char *text) {
    const char *end =
        paste_matches(text, "\\A---\\n(?:title|source|url): ") ? strstr(text, "\n---\n") : NULL;
    return end ? end + strlen("\n---\n") : text;
}

/* A converter puts the definitions of the answer's links after the footer. */
static void append_definitions(GString *answer, const char *rest) {
    for (const char *line = rest; *line; line = prose_next_line(line)) {
        size_t marker = marker_length(line);
        if (marker && line[marker] == ':')
            g_string_append_len(g_string_append(answer, "\n\n"), line, (gssize)line_length(line));
    }
}

const char *page_text_answer(const char *text, bool is_labelled, const Reply *reply,
                             Builder *builder, Check *check) {
    text = skip_front_matter(text);
    const char *after_header = is_labelled ? NULL : skip_header(text, reply, builder);
    const char *start = after_header ? after_header : paste_after_question(text, reply);
    start = start ? start : text;
    g_autoptr(GRegex) footers = wordings_compile(FOOTER_OPENING, "footer", "");
    const char *footer = find_footer(start, footers);
    const char *later = footer ? find_footer(prose_next_line(footer), footers) : NULL;
    if (later && later - prose_next_line(footer) > FOOTER_BYTES_MAX) {
        paste_refuse_turns(check, "a page's footer after more than one answer");
        return NULL;
    }
    if (!after_header && !footer && !is_labelled)
        return start;
    const char *end = footer ? footer : start + strlen(start);
    end = after_header ? find_sequel(start, end) : end;
    g_autoptr(GString) answer = g_string_new_len(start, end - start);
    drop_controls(answer);
    append_definitions(answer, end);
    if (after_header || footer)
        builder_add_limitation(builder, "The site's own words around the answer were left out. "
                                        "The evidence has the whole paste.");
    return arena_strdup(check->arena, answer->str);
}
