/* The member `rivals` of report.json: the client beside the brands that it is measured against. */
#pragma once

#include "base/json/writer.h"
#include "measure/results.h"

void json_put_rivals(JsonWriter *json, const Results *results);
