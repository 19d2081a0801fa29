/* Each fallback against the C library's own function, on every short text of a few bytes. */
#include "base/portable.h"

#include <glib.h>

static const char LETTERS[] = "aAb\xE9";
enum { TEXTS = 1365, SHORT_TEXTS = 85 }; /* all those of up to five letters, and of up to three */

static char *nth_text(unsigned n) {
    GString *text = g_string_new("");
    for (; n; n = (n - 1) / 4)
        g_string_append_c(text, LETTERS[(n - 1) % 4]);
    return g_string_free(text, FALSE);
}

static void compare(const char *text, const char *sought) {
    size_t length = strlen(text), size = strlen(sought);
    g_assert_true(portable_memmem(text, length, sought, size) ==
                  memmem(text, length, sought, size));
    g_assert_true(portable_memrchr(text, *sought, length) == memrchr(text, *sought, length));
    g_assert_true(portable_strchrnul(text, *sought) == strchrnul(text, *sought));
    g_assert_true(portable_strcasestr(text, sought) == strcasestr(text, sought));
}

static void test_searches(void) {
    for (unsigned i = 0; i < TEXTS * SHORT_TEXTS; i++) {
        g_autofree char *text = nth_text(i / SHORT_TEXTS);
        g_autofree char *sought = nth_text(i % SHORT_TEXTS);
        compare(text, sought);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/portable/searches", test_searches);
    return g_test_run();
}
