#include "store/state_file.h"

#include "base/os/probe.h"

void *state_file_read(const char *path, const Shape *shape, Arena *arena, Problems *problems) {
    if (!probe_is_file(path))
        return arena_alloc(arena, shape->size);
    g_autoptr(GString) text = fs_read_file(path, JSON_BYTES_MAX, problems);
    Check check = {problems, IN_FILE(path), arena};
    return text ? shape_read_file(shape, text->str, text->len, &check) : NULL;
}

bool state_file_write(const char *path, const Shape *shape, const void *record,
                      Problems *problems) {
    g_autoptr(GString) text = g_string_new("");
    JsonWriter json = json_writer(text, JSON_INDENTED);
    shape_write(&json, NULL, shape, record);
    return fs_make_parent(path, problems) &&
           fs_publish_bytes(path, FS_REPLACE, text->str, text->len, problems);
}
