/* A typed view of an array that something else, usually an arena, owns.
 * `items` is NULL for a list that is missing, and not NULL for one that is empty. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

#define LIST_OF(Type) \
    struct {          \
        Type *items;  \
        size_t count; \
    }

/* Points `item` at each element in turn. */
#define FOR_EACH(item, list)                             \
    for (__typeof__(*(list).items) *item = (list).items; \
         (item) && (item) < (list).items + (list).count; (item)++)

/* Adds a zeroed element to a list that only LIST_ADD has filled, and gives its address.
 * Earlier elements may move. */
#define LIST_ADD(arena, list)                                                                \
    ((list).items = list_make_room(arena, (list).items, (list).count, sizeof *(list).items), \
     &(list).items[(list).count++])
void *list_make_room(Arena *arena, void *items, size_t count, size_t item_size);

/* Makes `list` empty, as opposed to missing. */
#define LIST_SET_EMPTY(arena, list) ((list).items = arena_alloc(arena, 0), (list).count = 0)

/* -1, 0 or 1, for sorting. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

typedef LIST_OF(const char *) TextList;

bool text_list_has(TextList list, const char *text);
/* The items with `separator` between them. The caller frees it. */
char *text_list_join(TextList list, const char *separator);
/* A view of a NULL-terminated array. */
TextList text_list_from(const char *const *texts);
/* The items in order, each once. Never missing. */
TextList text_list_distinct(TextList list, Arena *arena);
/* The items of both in order, each once. Never missing. */
TextList text_list_union(TextList first, TextList second, Arena *arena);
/* The items that `unwanted` does not have, in order. Never missing. */
TextList text_list_without(TextList list, TextList unwanted, Arena *arena);
/* A sorted copy in `arena`, for text_list_search. */
TextList text_list_sorted(TextList list, Arena *arena);
bool text_list_search(TextList sorted, const char *text);
/* The position of the first item that repeats an earlier one, or -1. `arena` is scratch space. */
ptrdiff_t text_list_find_repeat(TextList list, Arena *arena);
