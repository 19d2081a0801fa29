#include "sources/common/markers.h"

#include "base/json/tree.h"
#include "base/text.h"

#define OPEN "\uE200"
#define CLOSE "\uE201"
#define SEPARATOR "\uE202"
#define DIGITS "0123456789"

enum { MARK_BYTES = 3, NUMBER_BYTES_MAX = 9, GROUP_BYTES_MAX = 120, PICTURE_BYTES_MAX = 600 };

Offsets offsets_index(const char *text, Arena *arena) {
    uint32_t *bytes = ARENA_NEW(arena, uint32_t, strlen(text) + 1);
    size_t count = 0;
    for (const char *at = text; *at; bytes[++count] = (uint32_t)(at - text))
        text_next(&at);
    return (Offsets){bytes, count};
}

bool offsets_to_bytes(Offsets offsets, double start, double end, ByteRange *range) {
    if (!(start >= 0 && start <= end && end <= (double)offsets.count))
        return false;
    *range = (ByteRange){offsets.bytes[(size_t)start], offsets.bytes[(size_t)end]};
    return true;
}

static size_t bracket_length(const char *at, const char *allowed, size_t limit) {
    if (*at != '[')
        return 0;
    const char *number = at + 1 + (at[1] == '^');
    size_t length = g_ascii_isdigit(*number) ? strspn(number, allowed) : 0;
    return length && length <= limit && number[length] == ']' ? (size_t)(number - at) + length + 1
                                                              : 0;
}

size_t marker_length(const char *at) {
    return bracket_length(at, DIGITS "_", NUMBER_BYTES_MAX);
}

/* Cites each number of a marker, or none when one of them stands for nothing. */
static bool cite_group(Prose *prose, const char *at, size_t length, MarkerLookup lookup,
                       void *context) {
    size_t opening = at[1] == '^' ? 2 : 1;
    g_autofree char *group = g_strndup(at + opening, length - opening - 1);
    g_auto(GStrv) numbers = g_strsplit(group, ",", -1);
    for (char **number = numbers; *number; number++)
        if (!lookup(g_strstrip(*number), context))
            return false;
    for (char **number = numbers; *number; number++) {
        const char *turn_end = strchr(*number, '_');
        prose_cite(prose, turn_end ? turn_end + 1 : *number, *lookup(*number, context));
    }
    return true;
}

static void write_numbered_line(Prose *prose, const char *line, const char *end,
                                MarkerLookup lookup, void *context) {
    const char *marker_end = NULL;
    for (const char *at = line; at < end;) {
        size_t length = bracket_length(at, DIGITS "_, ", GROUP_BYTES_MAX);
        bool ends_link = at > line && at[-1] == ']' && at != marker_end && at[1] != '^';
        bool starts_link = at[length] == '(' || (at == line && at[length] == ':');
        if (length)
            marker_end = at + length;
        if (!length || ends_link || starts_link ||
            !cite_group(prose, at, length, lookup, context)) {
            length = length ? length : prose_plain_length(at);
            g_string_append_len(prose->text, at, (gssize)length);
        }
        at += length;
    }
}

void markers_write_numbered(Prose *prose, const char *text, MarkerLookup lookup, void *context) {
    Fence fence = {0};
    while (*text) {
        const char *end = prose_next_line(text);
        if (fence_holds(&fence, text))
            g_string_append_len(prose->text, text, end - text);
        else
            write_numbered_line(prose, text, end, lookup, context);
        text = end;
    }
}

static bool starts_with(const char *at, const char *prefix) {
    return strncmp(at, prefix, strlen(prefix)) == 0;
}

/* An entity or a product is a list whose second item is the name displayed. */
static void write_name(Prose *prose, const json_t *entity) {
    const char *name = json_string_value(json_array_get(entity, 1));
    prose_append_literal(prose->text, name ? name : "");
}

static void write_displayed(Prose *prose, const char *marker, size_t length) {
    g_autofree char *copy = g_strndup(marker, length);
    g_auto(GStrv) parts = g_strsplit(copy, SEPARATOR, 3);
    if (!parts[0] || !parts[1])
        return;
    size_t position;
    json_auto_t *value = json_tree_parse(parts[1], strlen(parts[1]), &position);
    const json_t *product;
    if (g_str_has_suffix(parts[0], "entity"))
        write_name(prose, value);
    else if (text_equal(parts[0], "url") || text_equal(parts[0], "link_title"))
        prose_append_literal(prose->text, parts[1]);
    else if (text_equal(parts[0], "cite"))
        builder_note_lost_citation(prose->builder);
    json_array_foreach (json_at(value, "selections"), position, product) {
        g_string_append(prose->text, "\n- ");
        write_name(prose, product);
    }
}

/* A marker that was cut off ends with its line. */
static const char *write_marker(Prose *prose, const char *at) {
    const char *end = at;
    while (*end && !starts_with(end, CLOSE) && !starts_with(end, OPEN))
        end++;
    if (!starts_with(end, CLOSE)) {
        const char *line_break = memchr(at, '\n', (size_t)(end - at));
        return line_break ? line_break : end;
    }
    write_displayed(prose, at, (size_t)(end - at));
    return end + MARK_BYTES;
}

static bool starts_with_turn(const char *at, const char *prefix) {
    return starts_with(at, prefix) && g_ascii_isdigit(at[strlen(prefix)]);
}

/* The length of what stands for pictures, or 0: "iturn0image1", 【{"image_fetch": "…"}】 or
 * image_group{"query": […]}. */
static size_t picture_length(const char *at) {
    if (starts_with_turn(at, "iturn"))
        return strspn(at, G_CSET_a_2_z DIGITS);
    const char *closer = starts_with(at, "【{\"")            ? "}】"
                         : starts_with(at, "image_group{\"") ? "}"
                                                             : NULL;
    const char *end =
        closer ? memmem(at, strnlen(at, PICTURE_BYTES_MAX), closer, strlen(closer)) : NULL;
    return end ? (size_t)(end - at) + strlen(closer) : 0;
}

/* The length of "citeturn0search1", "【6†source】" or ":contentReference[oaicite:0]{index=0}". */
static size_t remnant_length(const char *at) {
    if (starts_with_turn(at, "citeturn") || starts_with_turn(at, "fileciteturn"))
        return strspn(at, G_CSET_a_2_z DIGITS);
    const char *closer = NULL;
    if (starts_with(at, ":contentReference[oaicite:"))
        closer = "}";
    if (starts_with(at, "【") &&
        starts_with(at + MARK_BYTES + strspn(at + MARK_BYTES, DIGITS ":"), "†"))
        closer = "】";
    const char *end =
        closer ? memmem(at, strnlen(at, GROUP_BYTES_MAX), closer, strlen(closer)) : NULL;
    return end ? (size_t)(end - at) + strlen(closer) : 0;
}

void markers_write_private(Prose *prose, const char *text, size_t length) {
    g_autofree char *copy = g_strndup(text, length);
    for (const char *at = copy; *at;) {
        size_t remnant = remnant_length(at);
        size_t picture = picture_length(at);
        const char *start = at;
        gunichar character = text_next(&at);
        if (remnant) {
            builder_note_lost_citation(prose->builder);
            at = start + remnant;
        } else if (picture) {
            at = start + picture;
        } else if (character == 0xE200) {
            at = write_marker(prose, at);
        } else if (character < 0xE200 || character > 0xE20F) {
            g_string_append_len(prose->text, start, at - start);
        }
    }
}

void markers_drop_directives(GString *text) {
    if (!strstr(text->str, ":::"))
        return;
    g_autoptr(GString) kept = g_string_new("");
    Fence fence = {0};
    size_t depth = 0;
    for (const char *line = text->str; *line; line = prose_next_line(line)) {
        const char *name = line + strspn(line, ":");
        const char *rest = name + strspn(name, G_CSET_a_2_z G_CSET_A_2_Z "_-");
        bool is_mark = !fence_holds(&fence, line) && name - line >= 3 &&
                       (*rest == '{' || strspn(rest, " ") == strcspn(rest, "\n"));
        if (is_mark && (rest > name || depth))
            depth = rest > name ? depth + 1 : depth - 1;
        else
            g_string_append_len(kept, line, prose_next_line(line) - line);
    }
    g_string_assign(text, kept->str);
}
