#include "base/markup/visible_line.h"

static void test_extracts(void) {
    static const char *const CASES[][2] = {
        {"- **Brindle** costs *$9* a month", "Brindle costs $9 a month"},
        {"Brindle** has a `free` plan\nfor **two", "Brindle has a free plan for two"},
        {"See [the plans](https://a.example/p).", "See the plans."},
        {"plans](https://a.example/p) start at [nine](https://a.exa", "plans start at nine"},
        {"It costs $9 ([a.example](https://a.example/)).", "It costs $9."},
        {"| **Brindle** | $9 | Free plan |", "Brindle · $9 · Free plan"},
        {"2 * 3 seats, snake_case, #1 à 9 €", "2 * 3 seats, snake_case, #1 à 9 €"},
        {"***", "***"},
    };
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        g_assert_cmpstr(markdown_visible_line(CASES[i][0], arena), ==, CASES[i][1]);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/visible-line/extracts", test_extracts);
    return g_test_run();
}
