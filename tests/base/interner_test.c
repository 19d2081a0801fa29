#include "base/interner.h"

static uint32_t add(Interner *interner, uint32_t key) {
    return interner_add_bytes(interner, &key, sizeof key, NULL);
}

static void test_cut(void) {
    enum { KEYS = 760, STEP = 19 };
    g_autoptr(Interner) interner = interner_new();
    for (uint32_t key = 0; key < KEYS; key++)
        add(interner, key);
    for (uint32_t count = KEYS - STEP; count > 0; count -= STEP) {
        interner_cut(interner, count);
        for (uint32_t key = 0; key < KEYS; key++)
            g_assert_cmpuint(interner_find_bytes(interner, &key, sizeof key), ==,
                             key < count ? key : NOT_INTERNED);
        g_assert_cmpuint(add(interner, KEYS + count), ==, count);
    }
}

static void test_lengths(void) {
    const size_t lengths[] = {0, 1, 254, 255, 256, 40000, 65530, 65531, 200000, 2, 30000};
    g_autoptr(Interner) original = interner_new();
    for (uint32_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autofree char *text = g_strnfill(lengths[i], 'x');
        g_assert_cmpuint(interner_add(original, text, NULL), ==, i);
    }
    g_autoptr(Interner) copy = interner_copy(original);
    uint32_t next = interner_add(copy, "of the copy", NULL);
    g_assert_cmpuint(interner_add(original, "of the original", NULL), ==, next);
    for (uint32_t key = 0; key < 100; key++)
        add(copy, key);
    interner_seal(original);
    for (uint32_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autofree char *text = g_strnfill(lengths[i], 'x');
        g_assert_cmpuint(interner_find(copy, text), ==, i);
        g_assert_cmpstr(interner_text(original, i), ==, text);
    }
    g_assert_cmpstr(interner_text(copy, next), ==, "of the copy");
    g_assert_cmpstr(interner_text(original, next), ==, "of the original");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/interner/cut", test_cut);
    g_test_add_func("/interner/lengths", test_lengths);
    return g_test_run();
}
