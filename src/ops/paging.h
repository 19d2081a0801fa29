/* A part of each list of a result, for a program that asks for one. */
#pragma once

#include "ops/operation.h"

enum { PAGING_SIZE_MAX = 1000 };

typedef struct {
    int64_t offset;
    int64_t size;
} Paging;
extern const Shape PAGING_SHAPE;

typedef struct {
    const char *name;
    int64_t total;
    bool has_more;
    bool is_whole; /* on this page */
} PagedList;

typedef struct {
    const void *value;
    LIST_OF(PagedList) lists;
} PagedResult;

/* It only reads, has lists, and has no paging of its own. */
bool paging_suits(const Operation *operation);
/* Raises the operation's own limit, if it has one, so that the pages reach every item. */
void paging_lift_limit(OpCall *call);
/* The call's result with each of its own lists of objects cut. A list of names is on every page.
 * `paging` may be NULL, for the whole. */
PagedResult paging_cut(const OpCall *call, const Paging *paging);
