/* The surface that another tool's name for an engine stands for. */
#pragma once

#include "model/conditions.h"

typedef enum {
    ENGINE_UNCLEAR,
    ENGINE_FOUND,
    ENGINE_WITHOUT_SURFACE, /* it is known, and that method has no surface for it */
} EngineFinding;

bool engine_name_is_known(const char *name);
/* Sets `surface` only where it is found. */
EngineFinding engine_name_find(const char *name, CollectionMethod method, const char **surface,
                               Arena *arena);
/* Whether it names a model too, like "gpt-4o". */
bool engine_name_is_model(const char *name);
