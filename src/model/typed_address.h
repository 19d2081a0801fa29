/* Web addresses as people type them. */
#pragma once

#include "base/json/shape.h"

/* A browser shows an address without its scheme, and people copy it so. That is taken as https, or
 * as http on this computer. Anything else is copied as it is. */
const char *typed_address_complete(const char *typed, Arena *arena);

/* For a field of an operation: text that is completed so as it is read. */
extern const Shape TYPED_ADDRESS_SHAPE;
