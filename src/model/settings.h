/* A run's settings.json, which the next cycle inherits. It owns all that it lends. */
#pragma once

#include "model/engine.h"
#include "model/plan.h"

typedef struct {
    Plan *plan; /* NULL until there is one */
    Engines engines;
    const Engine *judge; /* the service that gives a second opinion; NULL while that is off */
    UnknownMembers unknown;
    Arena *arena;
} Settings;

/* `file` names it in problems. The plan always takes in each engine's surface. */
Settings *settings_parse(const char *bytes, size_t length, const char *file, Problems *problems);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

void settings_write(const Settings *settings, GString *out);
