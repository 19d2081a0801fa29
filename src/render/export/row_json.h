/* What the rows of results share in JSON. */
#pragma once

#include "base/json/writer.h"
#include "measure/grouping.h"

void json_put_row_key(JsonWriter *json, const RowKey *key);
/* `spread` may be NULL. */
void json_put_rate(JsonWriter *json, const char *name, Rate rate, const Spread *spread);
