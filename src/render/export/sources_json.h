/* The member `sources` of report.json: what the answers cite, and what the engines searched for. */
#pragma once

#include "base/json/writer.h"
#include "measure/results.h"

/* A public edition has no query string and no search. */
void json_put_sources(JsonWriter *json, const Results *results, bool is_public);
