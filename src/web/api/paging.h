/* A part of each list of a result, for a caller who asks for one. */
#pragma once

#include "ops/operation.h"

#define PAGING_MEMBER "paging"

typedef struct {
    int64_t offset;
    int64_t size;
} Paging;
extern const Shape PAGING_SHAPE;

/* It only reads, has lists, and has no paging of its own. */
bool paging_suits(const Operation *operation);
/* Takes that member out of `input`, where it suits. NULL when there is none, or after a problem.
 * It lifts the operation's own limit, unless the input gives one. */
const Paging *paging_take(OpCall *call, json_t *input);
/* Adds the members of the call's result. `paging` may be NULL. */
void paging_put_result(JsonWriter *json, const OpCall *call, const Paging *paging);
