/* Any result for a person to read, from its Shape alone: for an operation with no view of its own.
 */
#pragma once

#include "base/json/shape.h"
#include "render/page/page.h"

/* Each list of objects becomes a table, and each other member a term. What is null is left out.
 * `names`, which may be NULL, rewords members at any depth: {"promptId": {"label": "Question",
 * "values": {"q1": "Which app?"}}}. One that it gives as null is left out. */
void result_view_put(Page *page, const Shape *shape, const void *result, json_t *names);
/* What a person calls a member: its label, else its name in words. */
const char *result_view_label(const Member *member, Arena *arena);
