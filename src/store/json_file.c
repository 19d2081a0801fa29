#include "store/json_file.h"

#include "base/text.h"

void *json_file_read(const char *path, const Shape *shape, const char *format, Arena *arena,
                     Problems *problems) {
    g_autoptr(GString) text = fs_read_file(path, JSON_BYTES_MAX, problems);
    Check check = {problems, IN_FILE(path), arena};
    Shape head = {SHAPE_OBJECT, .size = shape->size, .members = shape->members, .member_count = 1,
                  .open = true};
    const char *record = text ? shape_read_file(&head, text->str, text->len, &check) : NULL;
    if (!record)
        return NULL;
    const char *stated = *(const char *const *)(record + shape->members[0].offset);
    if (text_equal(stated, format))
        return shape_read_file(shape, text->str, text->len, &check);
    check_report(&check, RULE_RUN_FORMAT, "/format",
                 "The file's format is %s, and this geoloop reads \"%s\".\n"
                 "Update geoloop. The file has not been touched.",
                 QUOTE(stated), format);
    return NULL;
}

GString *json_file_text(const Shape *shape, const void *record) {
    GString *text = g_string_new("");
    JsonWriter json = json_writer(text, JSON_INDENTED);
    shape_write(&json, NULL, shape, record);
    return text;
}

bool json_file_write(const char *path, const Shape *shape, const void *record, Problems *problems) {
    g_autoptr(GString) text = json_file_text(shape, record);
    return fs_publish_bytes(path, FS_REPLACE, text->str, text->len, problems);
}
