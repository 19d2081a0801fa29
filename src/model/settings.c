#include "model/settings.h"

static const Member MEMBERS[] = {
    MEMBER(Settings, plan, "plan", &PLAN_OR_NULL_SHAPE, "what is to be collected",
           .optional = true),
};
static const Shape SETTINGS = {OBJECT_OF(Settings, MEMBERS)};

Settings *settings_parse(const char *bytes, size_t length, const char *file, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    Check check = {problems, IN_FILE(file), arena};
    Settings *settings = shape_read_file(&SETTINGS, bytes, length, &check);
    if (settings)
        settings->arena = g_steal_pointer(&arena);
    return settings;
}

void settings_free(Settings *settings) {
    if (settings)
        arena_free(settings->arena);
}

void settings_write(const Settings *settings, GString *out) {
    JsonWriter writer = json_writer(out, JSON_INDENTED);
    shape_write(&writer, NULL, &SETTINGS, settings);
}
