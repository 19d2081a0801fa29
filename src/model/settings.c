#include "model/settings.h"

static const Member MEMBERS[] = {
    MEMBER(Settings, plan, "plan", &PLAN_OR_NULL_SHAPE, "what is to be collected",
           .optional = true),
    MEMBER(Settings, engines, "engines", &ENGINES_SHAPE, "the services that collect",
           .optional = true),
    MEMBER(Settings, judge, "judge", &ENGINE_OR_NULL_SHAPE,
           "the service that gives a second opinion", .optional = true),
};
static const Shape SETTINGS = {OBJECT_OF(Settings, MEMBERS), KEEPING_UNKNOWN(Settings)};

static void plan_engines(Settings *settings) {
    TextList surfaces = {0};
    FOR_EACH (surface, settings->plan->surfaces)
        *LIST_ADD(settings->arena, surfaces) = *surface;
    FOR_EACH (engine, settings->engines)
        *LIST_ADD(settings->arena, surfaces) = engine->surface;
    settings->plan->surfaces = text_list_distinct(surfaces, settings->arena);
}

Settings *settings_parse(const char *bytes, size_t length, const char *file, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    Check check = {problems, IN_FILE(file), arena};
    Settings *settings = shape_read_file(&SETTINGS, bytes, length, &check);
    if (!settings)
        return NULL;
    engines_check(settings->engines, &check);
    engine_check_no_key(settings->unknown, "", &check);
    if (settings->plan)
        engine_check_no_key(settings->plan->unknown, "/plan", &check);
    if (settings->judge)
        engine_check_no_key(settings->judge->unknown, "/judge", &check);
    if (check.errors)
        return NULL;
    settings->arena = g_steal_pointer(&arena);
    if (settings->plan)
        plan_engines(settings);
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
