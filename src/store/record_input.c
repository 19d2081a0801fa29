#include "store/record_input.h"

#include "base/encoding.h"
#include "store/document.h"
#include "store/journal.h"
#include "store/run.h"

enum { BLOCK = 256 * 1024 };

RecordInput *record_input_of_spool(const char *name, Spool *lines) {
    if (!lines)
        return NULL;
    RecordInput *source = g_new(RecordInput, 1);
    *source = (RecordInput){g_strdup(name), lines};
    return source;
}

RecordInput *record_input_new(const char *name) {
    RecordInput *source = record_input_of_spool(name, spool_new());
    source->origins = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    return source;
}

bool record_input_add(RecordInput *source, const GString *line, uint32_t origin,
                      Problems *problems) {
    g_array_append_val(source->origins, origin);
    return spool_add(source->lines, line->str, line->len, problems);
}

bool record_input_add_record(RecordInput *source, const Shape *shape, const void *record,
                             uint32_t origin, Problems *problems) {
    g_autoptr(GString) line = g_string_new("");
    shape_write_line(line, shape, record);
    return record_input_add(source, line, origin, problems);
}

void record_input_free(RecordInput *source) {
    if (!source)
        return;
    if (source->origins)
        g_array_unref(source->origins);
    spool_free(source->lines);
    g_free(source->name);
    g_free(source);
}

Place record_input_place(const RecordInput *source, size_t index) {
    size_t line = source->origins ? g_array_index(source->origins, uint32_t, index)
                                  : source->lines_before + index + 1;
    return (Place){source->name, line, .record = source->is_list ? index + 1 : 0};
}

GString *record_input_read_whole(const RecordInput *source, Problems *problems) {
    size_t length = (size_t)spool_length(source->lines);
    if (length > JSON_BYTES_MAX) {
        fs_refuse_large(problems, source->name, JSON_BYTES_MAX);
        return NULL;
    }
    g_autoptr(GString) text = g_string_set_size(g_string_new(""), length);
    if (spool_read_at(source->lines, text->str, length, 0) >= 0)
        return g_steal_pointer(&text);
    fs_fail(problems, "read", source->name);
    return NULL;
}

static bool decode_utf16(RecordInput *source, Problems *problems) {
    g_autofree char *block = g_malloc(BLOCK);
    ssize_t got = spool_read_at(source->lines, block, 2, 0);
    const char *utf16 = encoding_utf16_name(block, (size_t)MAX(got, 0));
    if (got >= 0 && !utf16)
        return true;
    g_autoptr(Spool) decoded = spool_new();
    g_autoptr(GString) piece = g_string_new("");
    int64_t offset = 2;
    for (bool last = got < 0; !last;) {
        got = spool_read_at(source->lines, block, BLOCK, offset);
        last = got < BLOCK;
        /* An odd byte at the end, like a line break that a shell added, is passed over. */
        size_t even = (size_t)MAX(got, 0) / 2 * 2;
        offset +=
            (int64_t)encoding_append_utf16(g_string_truncate(piece, 0), utf16, block, even, last);
        if (!spool_add(decoded, piece->str, piece->len, problems))
            return false;
    }
    if (got < 0)
        return fs_fail(problems, "read", source->name);
    spool_free(source->lines);
    source->lines = g_steal_pointer(&decoded);
    return true;
}

/* It takes over the bytes, which may be NULL. */
static RecordInput *split_into_lines(const char *name, Spool *bytes, Problems *problems) {
    g_autoptr(RecordInput) source = record_input_of_spool(name, bytes);
    if (!source || !decode_utf16(source, problems) || !document_split(source, problems))
        return NULL;
    return g_steal_pointer(&source);
}

RecordInput *record_input_open_input(const char *path, Problems *problems) {
    if (!run_check_format_beside(path, problems))
        return NULL;
    return split_into_lines(fs_display_name(path), journal_snapshot(path, problems), problems);
}

RecordInput *record_input_of_bytes(const char *name, const char *bytes, size_t length,
                                   Problems *problems) {
    g_autoptr(Spool) copy = spool_new();
    if (!spool_add(copy, bytes, length, problems))
        return NULL;
    return split_into_lines(name, g_steal_pointer(&copy), problems);
}

RecordInput *record_input_open_journal(const char *path, Problems *problems) {
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    return record_input_of_spool(path, exists ? journal_snapshot(path, problems) : spool_new());
}

char *record_input_read_text(const RecordInput *source, FileRange range, Arena *arena,
                             Problems *problems) {
    char *text = arena_alloc(arena, range.length + 1);
    if (spool_read_at(source->lines, text, range.length, range.offset) >= 0)
        return text;
    fs_fail(problems, "read", source->name);
    return NULL;
}

void *record_input_read_record(const RecordInput *source, const Shape *shape, FileRange range,
                               Arena *arena, Problems *problems) {
    g_autofree char *text = g_malloc(range.length + 1);
    Check check = {problems, IN_FILE(source->name), arena};
    if (spool_read_at(source->lines, text, range.length, range.offset) >= 0)
        return shape_read_file(shape, text, range.length, &check);
    fs_fail(problems, "read", source->name);
    return NULL;
}
