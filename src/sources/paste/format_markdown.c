/* Markdown, as the Copy buttons give it and as Perplexity exports it. */
#include "base/text.h"
#include "sources/paste/paste.h"
#include "sources/paste/paste_text.h"

#define LOGO "\\A\\s*+<img [^>]{0,300}pplx-full-logo"
#define DIVIDER "^(<div[^>\\n]{0,200}>)?⁂(</div>)? *$"

static bool recognises(const Reply *reply) {
    g_autofree char *opening = paste_opening(reply);
    return opening && (paste_has_markdown(opening) || paste_matches(opening, LOGO));
}

static const char *skip_rules(const char *text) {
    text += strspn(text, " \n");
    return strncmp(text, "---\n", 4) == 0 ? text + 4 + strspn(text + 4, " \n") : text;
}

/* An export opens with the logo, then the question as a title. */
static const char *skip_title(const char *text, const Reply *reply, Builder *builder) {
    text = skip_rules(prose_next_line(text + strspn(text, " \t\n")));
    const char *answer = paste_after_question(text, reply);
    if (answer || strncmp(text, "# ", 2) != 0)
        return answer ? skip_rules(answer) : text;
    answer = prose_next_line(text);
    g_autofree char *title = g_strndup(text + 2, (size_t)(answer - text) - 2);
    paste_compare_question(title, reply, builder);
    return skip_rules(answer);
}

/* The hidden span lists the sources that the answer never cited. */
static GString *drop_export_extras(const char *text, size_t *dividers) {
    g_autoptr(GRegex) furniture =
        g_regex_new("<span style=[\"']display: ?none;?[\"']>[^<]*+</span>|(" DIVIDER ")",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *kept = g_string_new("");
    int from = 0, start, end;
    for (g_regex_match(furniture, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_string_append_len(kept, text + from, start - from);
        *dividers += g_match_info_get_match_count(match) > 1;
        from = end;
    }
    return g_string_append(kept, text + from);
}

static bool read_markdown(const Reply *reply, Capture *capture, Check *check) {
    g_autofree char *text = paste_decode(reply, check);
    if (!text)
        return false;
    g_auto(Builder) builder = builder_start(capture, check->arena);
    bool exported = paste_matches(text, LOGO);
    size_t dividers = 0;
    g_autoptr(GString) answer =
        drop_export_extras(exported ? skip_title(text, reply, &builder) : text, &dividers);
    /* Within an answer Perplexity writes a rule as "***". */
    if (dividers > 1 || (exported && paste_matches(answer->str, "^\\n---\\n++# ")))
        return paste_refuse_turns(check, "more than one question of a Perplexity thread");
    if (exported || dividers)
        capture->conditions.surface = SURFACE_PERPLEXITY;
    return paste_read(answer->str, reply, &builder, check);
}

const Format MARKDOWN_FORMAT = {"markdown", "md", recognises, read_markdown};
