#include "store/record_ranges.h"

static void test_past_four_gigabytes(void) {
    const int64_t wrap = INT64_C(1) << 32;
    const FileRange added[] = {{0, 5},        {wrap - 1, 16 << 20}, {wrap, 1},
                               {wrap + 9, 2}, {7 * wrap + 3, 300},  {8 * wrap - 1, 4}};
    g_autoptr(RecordRanges) ranges = record_ranges_new();
    for (size_t i = 0; i < G_N_ELEMENTS(added); i++)
        record_ranges_add(ranges, added[i]);
    g_assert_cmpuint(record_ranges_count(ranges), ==, G_N_ELEMENTS(added));
    for (size_t i = 0; i < G_N_ELEMENTS(added); i++) {
        g_assert_cmpint(record_ranges_get(ranges, i).offset, ==, added[i].offset);
        g_assert_cmpuint(record_ranges_get(ranges, i).length, ==, added[i].length);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/record-ranges/past-four-gigabytes", test_past_four_gigabytes);
    return g_test_run();
}
