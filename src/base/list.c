#include "base/list.h"

#include "base/interner.h"

#include <stdlib.h>
#include <string.h>

/* Up to this many items, comparing every pair is quicker than sorting. */
enum { SHORT_LIST = 16 };

void *list_make_room(Arena *arena, void *items, size_t count, size_t item_size) {
    bool full = (count & (count - 1)) == 0; /* the capacity is the next power of two */
    if (!full)
        return items;
    void *larger = arena_alloc(arena, MAX(count * 2, 1) * item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}

bool text_list_has(TextList list, const char *text) {
    FOR_EACH (item, list)
        if (strcmp(*item, text) == 0)
            return true;
    return false;
}

char *text_list_join(TextList list, const char *separator) {
    GString *joined = g_string_new("");
    FOR_EACH (item, list) {
        if (item != list.items)
            g_string_append(joined, separator);
        g_string_append(joined, *item);
    }
    return g_string_free(joined, FALSE);
}

TextList text_list_from(const char *const *texts) {
    return (TextList){(const char **)texts, g_strv_length((char **)texts)};
}

TextList text_list_distinct(TextList list, Arena *arena) {
    g_autoptr(Interner) seen = interner_new();
    TextList distinct;
    LIST_SET_EMPTY(arena, distinct);
    FOR_EACH (item, list) {
        bool is_new = false;
        interner_add(seen, *item, &is_new);
        if (is_new)
            *LIST_ADD(arena, distinct) = *item;
    }
    return distinct;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

TextList text_list_sorted(TextList list, Arena *arena) {
    TextList sorted = {ARENA_NEW(arena, const char *, list.count), list.count};
    for (size_t i = 0; i < list.count; i++)
        sorted.items[i] = list.items[i];
    qsort(sorted.items, sorted.count, sizeof *sorted.items, compare_texts);
    return sorted;
}

bool text_list_search(TextList sorted, const char *text) {
    return bsearch(&text, sorted.items, sorted.count, sizeof text, compare_texts) != NULL;
}

static int compare_texts_then_places(const void *a, const void *b) {
    const char **left = *(const char **const *)a;
    const char **right = *(const char **const *)b;
    int order = strcmp(*left, *right);
    return order ? order : ORDER(left, right);
}

static ptrdiff_t find_repeat_by_sorting(TextList list, Arena *arena) {
    const char ***places = ARENA_NEW(arena, const char **, list.count);
    for (size_t i = 0; i < list.count; i++)
        places[i] = &list.items[i];
    qsort(places, list.count, sizeof *places, compare_texts_then_places);
    ptrdiff_t first = -1;
    for (size_t i = 1; i < list.count; i++) {
        ptrdiff_t position = places[i] - list.items;
        if (strcmp(*places[i - 1], *places[i]) == 0 && (first < 0 || position < first))
            first = position;
    }
    return first;
}

ptrdiff_t text_list_find_repeat(TextList list, Arena *arena) {
    if (list.count > SHORT_LIST)
        return find_repeat_by_sorting(list, arena);
    for (size_t i = 1; i < list.count; i++)
        if (text_list_has((TextList){list.items, i}, list.items[i]))
            return (ptrdiff_t)i;
    return -1;
}

TextList text_list_union(TextList first, TextList second, Arena *arena) {
    TextList all = {0};
    FOR_EACH (item, first)
        *LIST_ADD(arena, all) = *item;
    FOR_EACH (item, second)
        *LIST_ADD(arena, all) = *item;
    return text_list_distinct(all, arena);
}

TextList text_list_without(TextList list, TextList unwanted, Arena *arena) {
    TextList sorted = text_list_sorted(unwanted, arena);
    TextList kept = {0};
    FOR_EACH (item, list)
        if (!text_list_search(sorted, *item))
            *LIST_ADD(arena, kept) = *item;
    if (!kept.count)
        LIST_SET_EMPTY(arena, kept);
    return kept;
}
