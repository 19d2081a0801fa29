#include "base/moment.h"

static void test_agrees_with_glib(void) {
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    for (int i = 0; i < 5000; i++) {
        gint64 seconds = (gint64)g_rand_double_range(rng, -6e10, 2.5e11);
        g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(seconds);
        g_autoptr(GTimeZone) zone = g_time_zone_new_offset(g_rand_int_range(rng, -800, 800) * 60);
        g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, zone);
        g_autofree char *rest = g_date_time_format(local, "-%m-%dT%H:%M:%S%:z");
        g_autofree char *text = g_strdup_printf("%04d%s", g_date_time_get_year(local), rest);
        Micros at = 0;
        g_assert_true(time_parse(text, &at));
        g_assert_cmpint(at, ==, seconds * MICROS_A_SECOND);
        Micros again = 0;
        g_assert_true(time_parse(TIME_TEXT(at + i), &again));
        g_assert_cmpint(again, ==, at + i);
    }
}

static void test_edges(void) {
    static const char *const GOOD[] = {"2024-02-29t00:00:00z", "2016-12-31T23:59:60Z",
                                       "2017-01-01T00:59:60+01:00",
                                       "2026-01-01T00:00:00.1234567890123-00:00"};
    static const char *const BAD[] = {"",
                                      "2026-09-10",
                                      "2100-02-29T00:00:00Z",
                                      "2026-09-10T24:00:00Z",
                                      "2026-09-10T10:00:60Z",
                                      "2026-09-10T10:00:00+02",
                                      "2026-09-10T10:00:00.Z",
                                      "2026-W37-4T10:00:00Z",
                                      "2026-09-10T10:00:00Z "};
    Micros at = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(GOOD); i++)
        g_assert_true(time_parse(GOOD[i], &at));
    for (size_t i = 0; i < G_N_ELEMENTS(BAD); i++)
        g_assert_false(time_parse(BAD[i], &at));
    g_assert_cmpint(time_day(-1), ==, -1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/moment/agrees-with-glib", test_agrees_with_glib);
    g_test_add_func("/moment/edges", test_edges);
    return g_test_run();
}
