/* A suggestion as JSON, with the words behind each label. */
#pragma once

#include "base/json/writer.h"
#include "model/suggestion.h"

/* Writes its members into an open object. `visible` is the text that its spans refer to. */
void suggestion_write_members(JsonWriter *writer, const Suggestion *suggestion, const char *visible,
                              Arena *arena);
