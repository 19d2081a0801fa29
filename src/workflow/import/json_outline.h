/* Where the lists of objects are in JSON or JSON Lines of any size. A tree of the whole file would
 * take many times its size, so this follows only brackets and names, and leaves values to a parser.
 */
#pragma once

#include "base/check.h"
#include "base/os/spool.h"

/* A place in the document. All the items of a list are one place. */
typedef struct OutlineNode {
    const struct OutlineNode *parent; /* NULL for the file itself, which is a list of its values */
    const char *key;                  /* NULL for the items of a list */
    TextList keys;                    /* of those items, in the order of first sight */
    void *data;                       /* the caller's */
} OutlineNode;

typedef struct JsonOutline JsonOutline;

/* It borrows both. NULL after a problem. */
JsonOutline *json_outline_read(const Spool *bytes, Check *check);
void json_outline_free(JsonOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonOutline, json_outline_free)

typedef LIST_OF(OutlineNode *) OutlineNodes;
/* Those with `keys`, the outer before the inner. They live in the check's arena. */
OutlineNodes json_outline_lists(const JsonOutline *outline);

/* Visits each object at a node that has `data`. False stops it. */
typedef bool (*OutlineVisit)(const OutlineNode *node, FileRange range, size_t line, void *context);
bool json_outline_walk(JsonOutline *outline, OutlineVisit visit, void *context);
