/* Plain text, as it is when an answer is selected by hand and pasted into an editor. */
#include "sources/paste/paste.h"
#include "sources/paste/paste_text.h"

static bool recognises(const Reply *reply) {
    g_autofree char *opening = paste_opening(reply);
    return opening != NULL;
}

/* Markdown would take an indented line for code, and <Acme> for a tag, and show neither as prose.
 */
static GString *keep_visible(const char *text) {
    GString *out = g_string_new("");
    for (const char *line = text; *line; line = prose_next_line(line)) {
        const char *start = line + strspn(line, " \t");
        const char *marker_end = start + strspn(start, "0123456789");
        bool is_item = *marker_end && marker_end[1] == ' ' &&
                       strchr(marker_end > start ? ".)" : "-*+", *marker_end);
        g_string_append_len(out, "   ", is_item ? MIN(start - line, 3) : 0);
        for (const char *at = start, *end = prose_next_line(line); at < end; at++) {
            if (*at == '<' && g_ascii_isalpha(at[1]) && strncmp(at, "<http", 5) != 0)
                g_string_append_c(out, '\\');
            g_string_append_c(out, *at);
        }
    }
    return out;
}

static bool read_text(const Reply *reply, Capture *capture, Check *check) {
    g_autofree char *text = paste_decode(reply, check);
    if (!text)
        return false;
    g_auto(Builder) builder = builder_start(capture, check->arena);
    g_autoptr(GString) visible = keep_visible(text);
    builder_add_limitation(&builder, "Plain text keeps only the links that are written out, so "
                                     "citations may be missing.");
    return paste_read(visible->str, reply, &builder, check);
}

const Format TEXT_FORMAT = {"text", "txt", recognises, read_text};
