/* Myers's shortest edit script, over the lines' numbers in an interner. */
#include "site/text_diff.h"

#include "base/interner.h"

#include <string.h>

typedef struct {
    uint32_t text;
    bool is_changed;
} Line;

typedef LIST_OF(Line) Lines;

static Lines split(const char *text, Interner *texts, Arena *arena) {
    Lines lines = {0};
    while (*(text += strspn(text, "\n"))) {
        size_t length = strcspn(text, "\n");
        LIST_ADD(arena, lines)->text = interner_add_bytes(texts, text, length, NULL);
        text += length;
    }
    return lines;
}

static void trim_same_ends(Lines *old, Lines *new) {
    for (; old->count && new->count && old->items->text == new->items->text; old->count--) {
        old->items++;
        new->items++;
        new->count--;
    }
    for (; old->count && new->count; old->count--, new->count--)
        if (old->items[old->count - 1].text != new->items[new->count - 1].text)
            return;
}

/* reach[edits][removals] is how many old lines can be passed with so many edits, of which so many
 * are removals. The new lines passed are then that, plus the additions, less the removals. */
static bool ends_in_addition(size_t *const *reach, size_t edits, size_t removals) {
    return removals == 0 ||
           (removals < edits && reach[edits - 1][removals - 1] < reach[edits - 1][removals]);
}

static void mark_path(size_t *const *reach, size_t edits, size_t removals, Lines old, Lines new) {
    for (; edits > 0; edits--)
        if (ends_in_addition(reach, edits, removals))
            new.items[reach[edits - 1][removals] + edits - 1 - 2 * removals].is_changed = true;
        else
            old.items[reach[edits - 1][--removals]].is_changed = true;
}

/* False when it would take too many edits. */
static bool mark_changes(Lines old, Lines new, Arena *arena) {
    size_t **reach = ARENA_NEW(arena, size_t *, TEXT_DIFF_EDITS_MAX + 1);
    for (size_t edits = 0; edits <= TEXT_DIFF_EDITS_MAX; edits++) {
        reach[edits] = ARENA_NEW(arena, size_t, edits + 1);
        for (size_t removals = 0; removals <= edits; removals++) {
            size_t x = 0;
            if (edits)
                x = ends_in_addition(reach, edits, removals) ? reach[edits - 1][removals]
                                                             : reach[edits - 1][removals - 1] + 1;
            size_t y = x + edits - 2 * removals;
            for (; x < old.count && y < new.count &&old.items[x].text == new.items[y].text; y++)
                x++;
            reach[edits][removals] = x;
            if (x == old.count && y == new.count) {
                mark_path(reach, edits, removals, old, new);
                return true;
            }
        }
    }
    return false;
}

static void mark_all(Lines lines) {
    FOR_EACH (line, lines)
        line->is_changed = true;
}

/* Passes the changed lines at `*at` and the unchanged one after them, and counts them in `total`.
 */
static TextList take_changed(Lines lines, size_t *at, size_t *total, const Interner *texts,
                             Arena *arena) {
    TextList shown = {0};
    for (; *at < lines.count && lines.items[*at].is_changed; ++*at)
        if (++*total <= TEXT_DIFF_SHOWN_MAX)
            *LIST_ADD(arena, shown) =
                arena_strdup(arena, interner_text(texts, lines.items[*at].text));
    ++*at;
    return shown;
}

TextDiff text_diff(const char *before, const char *after, Arena *arena) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(Interner) texts = interner_new();
    Lines old = split(before, texts, scratch), new = split(after, texts, scratch);
    trim_same_ends(&old, &new);
    TextDiff diff = {.is_rewritten = !mark_changes(old, new, scratch)};
    if (diff.is_rewritten) {
        mark_all(old);
        mark_all(new);
    }
    for (size_t x = 0, y = 0; x < old.count || y < new.count;) {
        TextChange change = {take_changed(old, &x, &diff.removed, texts, arena),
                             take_changed(new, &y, &diff.added, texts, arena)};
        if (change.removed.count || change.added.count)
            *LIST_ADD(arena, diff.changes) = change;
    }
    diff.is_cut = MAX(diff.removed, diff.added) > TEXT_DIFF_SHOWN_MAX;
    return diff;
}
