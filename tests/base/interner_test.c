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

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/interner/cut", test_cut);
    return g_test_run();
}
