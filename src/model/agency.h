/* The agency that prepares the reports of a folder of clients. Each part may be NULL. */
#pragma once

#include "base/json/shape.h"

#define AGENCY_FORMAT "geoloop-agency/1"

typedef struct {
    const char *format;
    const char *name;
    const char *colour; /* "#1a2b3c" */
    const char *logo;   /* "data:image/TYPE;base64,…" */
    UnknownMembers unknown;
} Agency;

extern const Shape AGENCY_SHAPE, AGENCY_NAME_SHAPE;

/* A colour as people type it, like "1A2B3C" or "#f80", in the form that is stored. NULL for any
 * other text. */
const char *agency_colour_of(const char *typed, Arena *arena);
