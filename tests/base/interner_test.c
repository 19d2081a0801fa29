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

static void test_append(void) {
    enum { KEYS = 300, KEPT = 100 };
    g_autoptr(Interner) interner = interner_new();
    for (uint32_t number = 0; number < KEYS; number++) {
        g_autofree char *text = g_strdup_printf("key %u", number / 3);
        g_assert_cmpuint(interner_append(interner, hashed_key(text)), ==, number / 3 * 3);
    }
    g_assert_cmpuint(interner_append(interner, hashed_key("key 1")), ==, 3);
    interner_cut(interner, KEPT);
    for (uint32_t number = 0; number < KEYS; number++) {
        g_autofree char *text = g_strdup_printf("key %u", number / 3);
        uint32_t first = number / 3 * 3;
        g_assert_cmpuint(interner_find(interner, text), ==, first < KEPT ? first : NOT_INTERNED);
        if (number < KEPT)
            g_assert_cmpstr(interner_text(interner, number), ==, text);
    }
}

/* tests/measure/compare.test.mjs counts on these two having one hash. */
static void test_shared_hash(void) {
    HashedKey one = hashed_key("alike-85717"), other = hashed_key("alike-99593");
    g_assert_cmpuint(one.hash, ==, other.hash);
    g_autoptr(Interner) interner = interner_new();
    g_assert_false(interner_has_hash(interner, one.hash));
    g_assert_cmpuint(interner_add_hashed(interner, one, NULL), ==, 0);
    g_assert_true(interner_has_hash(interner, other.hash));
    g_assert_cmpuint(interner_add_hashed(interner, other, NULL), ==, 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/interner/cut", test_cut);
    g_test_add_func("/interner/lengths", test_lengths);
    g_test_add_func("/interner/append", test_append);
    g_test_add_func("/interner/shared-hash", test_shared_hash);
    return g_test_run();
}
