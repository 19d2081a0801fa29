/* The members of a result's JSON that hold figures over several surfaces, and the small objects
 * that they share with the rows of one surface. */
#pragma once

#include "base/json/writer.h"
#include "measure/results.h"

void json_put_range(JsonWriter *json, Range range);
void json_put_change(JsonWriter *json, const char *name, Change change);
void json_put_join(JsonWriter *json, Join join, Change like_for_like);

void json_put_overall_rates(JsonWriter *json, Overalls overalls);
void json_put_overall_changes(JsonWriter *json, Overalls overalls);
void json_put_overall_lines(JsonWriter *json, OverallLines lines);
void json_put_expectations(JsonWriter *json, const Results *results);
