/* The API's description in OpenAPI 3.1: data/api/openapi.json, with a path for each operation. */
#pragma once

#include <jansson.h>

#define OPENAPI_NAME "openapi.json"

/* The caller owns it. */
json_t *openapi_document(void);
