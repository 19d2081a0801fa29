#include "base/markup/template.h"

#include "base/bytes.h"
#include "base/embedded.h"
#include "base/text.h"
#include "base/workbench_language.h"

typedef struct Scope {
    const json_t *value;
    const struct Scope *outer;
} Scope;

typedef struct {
    char kind; /* one of "#^/>{[", or 0 */
    char name[64];
    const char *start;
    const char *end;
} TemplateTag;

static void escape_character(GString *out, gunichar character) {
    if (character && character < 0x80 && strchr("&<>\"'", (int)character))
        g_string_append_printf(out, "&#%u;", character);
    else if (text_is_control(character) && !g_unichar_isspace(character))
        g_string_append_printf(out, "\\u%04x", character);
    else
        g_string_append_unichar(out, character);
}

const char *template_escape_within(GString *out, const char *text, size_t most) {
    for (size_t start = out->len; *text && out->len - start < most;) {
        size_t room = most - (out->len - start), plain = 0;
        while (plain < room && byte_is(text[plain], BYTE_PLAIN_IN_HTML))
            plain++;
        if (plain)
            g_string_append_len(out, text, (gssize)plain);
        else
            escape_character(out, text_next(&text));
        text += plain;
    }
    return text;
}

void template_escape(GString *out, const char *text) {
    template_escape_within(out, text, SIZE_MAX);
}

json_t *template_text(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

/* Templates are the program's own, so a malformed one is a bug. */
static bool next_tag(const char *at, const char *end, TemplateTag *tag) {
    tag->start = memmem(at, (size_t)(end - at), "{{", 2);
    if (!tag->start)
        return false;
    const char *name = tag->start + 2;
    const char *closing = strstr(name, "}}");
    g_assert(closing);
    tag->kind = (char)(strchr("#^/>{", *name) ? *name++ : 0);
    tag->end = closing + (tag->kind == '{' ? 3 : 2);
    g_strlcpy(tag->name, name, MIN(sizeof tag->name, (size_t)(closing - name) + 1));
    return true;
}

static TemplateTag find_closing(const TemplateTag *opening, const char *end) {
    TemplateTag tag = *opening;
    for (int depth = 1; depth > 0;) {
        bool found = next_tag(tag.end, end, &tag);
        g_assert(found);
        depth += (tag.kind == '#' || tag.kind == '^') - (tag.kind == '/');
    }
    return tag;
}

static const json_t *look_up(const Scope *scope, const char *name) {
    if (text_equal(name, "."))
        return scope->value;
    size_t length = strcspn(name, ".");
    const json_t *value = NULL;
    for (; scope && !value; scope = scope->outer)
        value = json_object_getn(scope->value, name, length);
    return value && name[length] ? look_up(&(Scope){value}, name + length + 1) : value;
}

static bool is_present(const json_t *value) {
    return value && !json_is_null(value) && !json_is_false(value) &&
           !(json_is_string(value) && !json_string_length(value)) &&
           !(json_is_array(value) && !json_array_size(value));
}

static void render(const char *at, const char *end, const Scope *scope, GString *out);

static void render_file(const char *name, const Scope *scope, GString *out) {
    g_autofree char *file = g_strdup_printf("%s.html", name);
    const char *text = embedded_web_text(file);
    g_assert(text);
    render(text, text + strlen(text), scope, out);
}

static void render_section(const TemplateTag *opening, const char *end, const Scope *scope,
                           GString *out) {
    const json_t *value = look_up(scope, opening->name);
    if (is_present(value) != (opening->kind == '#'))
        return;
    if (opening->kind == '^' || !json_is_array(value)) {
        render(opening->end, end, opening->kind == '^' ? scope : &(Scope){value, scope}, out);
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        render(opening->end, end, &(Scope){json_array_get(value, i), scope}, out);
}

static void render_value(const json_t *value, bool raw, GString *out) {
    if (json_is_integer(value))
        g_string_append_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_boolean(value))
        g_string_append(out, json_is_true(value) ? "true" : "false");
    else if (json_is_string(value) && raw)
        g_string_append(out, json_string_value(value));
    else if (json_is_string(value))
        template_escape(out, json_string_value(value));
}

/* The next tag, or the next text marked for translation, whose kind is '['. */
static bool next_piece(const char *at, const char *end, TemplateTag *piece) {
    bool has_tag = next_tag(at, end, piece);
    const char *opening = memmem(at, (size_t)((has_tag ? piece->start : end) - at), "[[", 2);
    if (!opening)
        return has_tag;
    const char *closing = memmem(opening, (size_t)(end - opening), "]]", 2);
    g_assert(closing);
    *piece = (TemplateTag){'[', .start = opening, .end = closing + 2};
    return true;
}

static void render_translated(const char *at, const char *end, const Scope *scope, GString *out) {
    const char *own = language_translate_fragment(at, (size_t)(end - at));
    render(own ? own : at, own ? own + strlen(own) : end, scope, out);
}

static void render(const char *at, const char *end, const Scope *scope, GString *out) {
    for (TemplateTag tag; next_piece(at, end, &tag); at = tag.end) {
        g_string_append_len(out, at, tag.start - at);
        if (tag.kind == '[') {
            render_translated(tag.start + 2, tag.end - 2, scope, out);
        } else if (tag.kind == '#' || tag.kind == '^') {
            TemplateTag closing = find_closing(&tag, end);
            render_section(&tag, closing.start, scope, out);
            tag = closing;
        } else if (tag.kind == '>') {
            render_file(tag.name, scope, out);
        } else {
            render_value(look_up(scope, tag.name), tag.kind == '{', out);
        }
    }
    g_string_append_len(out, at, end - at);
}

void template_render(const char *name, const json_t *values, GString *out) {
    render_file(name, &(Scope){values}, out);
}
