#include "model/traffic_series.h"

static Referral visits[] = {{"claude", NULL, NULL, 10, 4, NAN}};
static Referral people[] = {{"claude", NULL, NULL, NAN, 4, NAN}};

static TrafficImport made(TrafficOrigin origin, const char *from, const char *to) {
    return (TrafficImport){from, .origin = origin, .from = from, .to = to,
                           .referrals = {visits, 1}};
}

static void test_adds_only_what_is_apart_and_alike(void) {
    g_autoptr(Arena) arena = arena_new();
    TrafficImport all[] = {made(ORIGIN_GA4, "2024-09-30", "2024-10-06"),
                           made(ORIGIN_MATOMO, "2024-10-01", "2024-10-31"),
                           made(ORIGIN_GA4, "2024-11-01", "2024-11-30"),
                           made(ORIGIN_GA4, "2024-09-01", "2024-09-30"),
                           made(ORIGIN_GA4, "2024-01-01", "2024-01-03"),
                           made(ORIGIN_GA4, "2024-02-01", "2024-02-03"),
                           made(ORIGIN_GA4, "2024-03-01", "2024-03-03")};
    all[4].scope = "Another property";
    all[5].by_first_visit = true;
    all[6].referrals.items = people;
    TrafficImports imports = {all, G_N_ELEMENTS(all)};
    TrafficSeriesList list = traffic_series(imports, VIEW_REFERRALS, arena);
    g_assert_cmpuint(list.count, ==, 5);
    const TrafficSeries *ga4 = list.items;
    g_assert_cmpstr(ga4->from, ==, "2024-09-01");
    g_assert_cmpstr(ga4->to, ==, "2024-11-30");
    g_assert_true(ga4->has_gaps);
    g_assert_cmpuint(ga4->left_out.count, ==, 1);
    ReferralSum sum = traffic_sum_referrals(ga4->parts, arena).items[0];
    g_assert_true(sum.sessions == 20 && isnan(sum.key_events));
    g_assert_true(isnan(sum.visitors) && sum.least_visitors == 4);
    g_assert_cmpuint(traffic_series(imports, VIEW_LANDINGS, arena).count, ==, 0);
}

static TrafficImport log_of(Micros first_minute, Micros last_minute) {
    TrafficImport log = made(ORIGIN_LOG, "1970-01-01", "1970-01-01");
    log.first = (Moment){"", first_minute * MICROS_A_MINUTE};
    log.last = (Moment){"", last_minute * MICROS_A_MINUTE};
    return log;
}

static void test_rotated_logs_share_a_day(void) {
    g_autoptr(Arena) arena = arena_new();
    TrafficImport all[] = {log_of(0, 386), log_of(385, 900), log_of(385, 600), log_of(10, 10)};
    TrafficSeriesList list =
        traffic_series((TrafficImports){all, G_N_ELEMENTS(all)}, VIEW_REFERRALS, arena);
    g_assert_cmpuint(list.count, ==, 1);
    g_assert_cmpuint(list.items->parts.count, ==, 2);
    g_assert_cmpint(list.items->parts.items[1].last.at, ==, 900 * MICROS_A_MINUTE);
    g_assert_false(list.items->has_gaps);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/traffic-series/adds-only-what-is-apart-and-alike",
                    test_adds_only_what_is_apart_and_alike);
    g_test_add_func("/traffic-series/rotated-logs-share-a-day", test_rotated_logs_share_a_day);
    return g_test_run();
}
