/* The member `tone` of report.json: how answers speak of each brand, and the reasons they give. */
#pragma once

#include "base/json/writer.h"
#include "measure/results.h"

/* A public report has no extract. */
void json_put_tone(JsonWriter *json, const Results *results, bool is_public);
