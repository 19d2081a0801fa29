#include "sources/common/prose.h"

#include "base/text.h"

static bool needs_escape(const char *at, char before) {
    if (*at == '_')
        return !g_ascii_isalnum(before) || !g_ascii_isalnum(at[1]);
    if (*at == '&')
        return at[1] == '#' || (at[1] && at[1 + strspn(at + 1, G_CSET_a_2_z G_CSET_A_2_Z)] == ';');
    return strchr("\\`*[]<|~", *at);
}

void prose_append_literal(GString *out, const char *text) {
    for (; *text; text++) {
        char before = out->len ? out->str[out->len - 1] : ' ';
        if (g_ascii_isspace(*text)) {
            if (!g_ascii_isspace(before))
                g_string_append_c(out, ' ');
            continue;
        }
        if (needs_escape(text, before))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *text);
    }
}

void prose_append_link(GString *out, const char *label, const char *url) {
    if (out->len && out->str[out->len - 1] == '!')
        g_string_insert_c(out, (gssize)out->len - 1, '\\');
    g_string_append_c(out, '[');
    prose_append_literal(out, label);
    g_string_append(out, "](");
    for (; *url; url++) {
        if (*url == '(' || *url == ')')
            g_string_append_c(out, '\\');
        g_string_append_c(out, *url);
    }
    g_string_append_c(out, ')');
}

void prose_append_chip(GString *out, const char *label, const char *url) {
    if (out->len && !g_ascii_isspace(out->str[out->len - 1]))
        g_string_append_c(out, ' ');
    g_string_append_c(out, '(');
    prose_append_link(out, label, url);
    g_string_append_c(out, ')');
}

/* A chip that follows another supports the same claim. */
static bool start_claim(Prose *prose) {
    const char *from = prose->text->str + prose->chip_end;
    const char *end = prose->text->str + prose->text->len;
    while (end > from && g_ascii_isspace(end[-1]))
        end--;
    const char *line_break = memrchr(from, '\n', (size_t)(end - from));
    const char *start = line_break ? line_break + 1 : from;
    start += strspn(start, " \t.,;:|");
    if (start < end && strchr("-*+", *start) && start[1] == ' ')
        start++;
    return start < end ? builder_add_claim(prose->builder, start, (size_t)(end - start))
                       : prose->chip_end > 0;
}

void prose_cite(Prose *prose, const char *label, FoundSource found) {
    if (prose->text->len > ANSWER_BYTES_MAX)
        return;
    found.cited = true;
    const CaptureSource *source = builder_add_source(prose->builder, found);
    if (!source)
        return;
    if (start_claim(prose))
        builder_support_claim(prose->builder, source);
    if (source->url)
        prose_append_chip(prose->text,
                          label          ? label
                          : source->host ? source->host
                                         : source->id,
                          source->url);
    prose->chip_end = prose->text->len;
}

const char *prose_next_line(const char *line) {
    const char *end = strchrnul(line, '\n');
    return end + (*end != '\0');
}

size_t prose_plain_length(const char *at) {
    if (*at == '\\' && at[1] && at[1] != '\n')
        return 2;
    if (*at != '`')
        return 1;
    size_t opening = strspn(at, "`");
    const char *closer = at + opening + strcspn(at + opening, "`\n");
    return *closer == '`' ? (size_t)(closer - at) + strspn(closer, "`") : opening;
}

bool fence_holds(Fence *fence, const char *line) {
    line += strspn(line, " \t>");
    size_t length = *line == '`' ? strspn(line, "`") : strspn(line, "~");
    const char *rest = line + length;
    if (!fence->length) {
        if (length >= 3 && rest[strcspn(rest, "`\n")] != '`')
            *fence = (Fence){*line, length};
        return fence->length > 0;
    }
    if (*line == fence->mark && length >= fence->length && strchr("\n", rest[strspn(rest, " \t")]))
        fence->length = 0;
    return true;
}
