/* How a random sample agreed with the suggestions, as members of a result's JSON. */
#pragma once

#include "base/json/writer.h"
#include "measure/sample_check.h"

/* Members of the object that is open. */
void agreement_put_json(JsonWriter *json, Agreement agreement);
/* The member `checked`. It names no reviewer, since a public edition has the same JSON. */
void sample_check_put_json(JsonWriter *json, const SampleCheck *check);
