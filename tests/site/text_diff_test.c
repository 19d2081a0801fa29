#include "site/text_diff.h"

#include <string.h>

enum { LINES_MOST = 12 };

static void test_changes(void) {
    static const char *const CASES[][3] = {
        {"a\nb", "a\n\nb\n", ""},
        {"", "a\nb", "[>a b]"},
        {"a\nb", "", "[a b>]"},
        {"a\nb\nc\nd\ne", "a\nB\nc\ne\nf", "[b>B][d>][>f]"},
    };
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        TextDiff diff = text_diff(CASES[i][0], CASES[i][1], arena);
        g_autoptr(GString) found = g_string_new("");
        FOR_EACH (change, diff.changes)
            g_string_append_printf(found, "[%s>%s]",
                                   arena_take(arena, text_list_join(change->removed, " ")),
                                   arena_take(arena, text_list_join(change->added, " ")));
        g_assert_cmpstr(found->str, ==, CASES[i][2]);
    }
}

/* A letter a line. */
static const char *draw_text(GRand *random, Arena *arena) {
    char *text = arena_alloc(arena, 2 * LINES_MOST + 1), *at = text;
    for (int left = g_rand_int_range(random, 0, LINES_MOST); left > 0; left--) {
        *at++ = (char)g_rand_int_range(random, 'a', 'd');
        *at++ = '\n';
    }
    return text;
}

static size_t count_common(const char *a, const char *b) {
    size_t common[LINES_MOST + 1][LINES_MOST + 1] = {{0}};
    for (size_t x = 0; a[2 * x]; x++)
        for (size_t y = 0; b[2 * y]; y++)
            common[x + 1][y + 1] =
                a[2 * x] == b[2 * y] ? common[x][y] + 1 : MAX(common[x][y + 1], common[x + 1][y]);
    return common[strlen(a) / 2][strlen(b) / 2];
}

static void test_is_shortest(void) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        const char *before = draw_text(random, arena), *after = draw_text(random, arena);
        TextDiff diff = text_diff(before, after, arena);
        g_assert_cmpuint(strlen(before) / 2 - diff.removed, ==, count_common(before, after));
        g_assert_cmpuint(strlen(after) / 2 - diff.added, ==, count_common(before, after));
    }
}

static void test_bounds(void) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) before = g_string_new("same\n");
    g_autoptr(GString) after = g_string_new("same\n");
    for (int i = 0; i < TEXT_DIFF_EDITS_MAX; i++) {
        g_string_append_printf(before, "old %d\n", i);
        g_string_append_printf(after, "new %d\n", i);
    }
    TextDiff diff = text_diff(before->str, after->str, arena);
    g_assert_true(diff.is_rewritten && diff.is_cut);
    g_assert_cmpuint(diff.added, ==, TEXT_DIFF_EDITS_MAX);
    g_assert_cmpuint(diff.changes.items[0].removed.count, ==, TEXT_DIFF_SHOWN_MAX);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/text-diff/changes", test_changes);
    g_test_add_func("/text-diff/is-shortest", test_is_shortest);
    g_test_add_func("/text-diff/bounds", test_bounds);
    return g_test_run();
}
