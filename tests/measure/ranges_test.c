#include "measure/ranges.h"

#include <glib.h>
#include <math.h>

static void assert_near(double actual, double expected) {
    if (isnan(expected))
        g_assert_true(isnan(actual));
    else
        g_assert_cmpfloat_with_epsilon(actual, expected, 1e-6);
    g_assert_false(actual == 0 && signbit(actual));
}

static void assert_range(Range actual, Range expected) {
    assert_near(actual.low, expected.low);
    assert_near(actual.high, expected.high);
}

static void test_rates(void) {
    const struct {
        struct {
            int times;
            Rate rate;
        } rows[6];
        double balanced, effective;
        Range range;
    } cases[] = {
        {{{20, {0, 3}}}, 20, 20, {0, 0.189810}},
        {{{2, {3, 3}}, {1, {2, 3}}, {2, {1, 3}}, {5, {0, 3}}}, 10, 12.216066, {0.136643, 0.609767}},
        {{{1, {1, 1}}, {1, {2, 5}}, {1, {0, 2}}, {1, {1, 3}}, {1, {2, 4}}, {1, {0, 0}}},
         4.090909,
         10.043650,
         {0.167440, 0.687892}},
        {{{1, {2, 5}}}, 1, 1, {0.034346, 0.924344}},
        {{{20, {0, 10}}}, 20, 20, {0, 0.189810}},
        {{{3, {0, 0}}}, NAN, NAN, {NAN, NAN}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Rate questions[20];
        size_t count = 0;
        for (size_t row = 0; row < G_N_ELEMENTS(cases[i].rows); row++)
            for (int n = 0; n < cases[i].rows[row].times; n++)
                questions[count++] = cases[i].rows[row].rate;
        Spread spread = spread_of(questions, count);
        assert_near(spread.balanced_size, cases[i].balanced);
        assert_near(spread.effective_size, cases[i].effective);
        assert_range(spread.range, cases[i].range);
    }
}

static void test_scattered_hits(void) {
    Rate questions[20];
    for (uint32_t i = 0; i < 20; i++)
        questions[i] = (Rate){i < 5, 10};
    assert_near(spread_of(questions, 20).range.high, 0.148792);
}

static void test_changes(void) {
    const struct {
        struct {
            int times;
            double difference;
        } rows[4];
        double mean;
        Range range;
    } cases[] = {
        {{{20, 0}}, 0, {-0.125991, 0.125991}},
        {{{7, 2.0 / 3}, {2, 0}, {1, -1.0 / 3}}, 0.433333, {0.048752, 0.673470}},
        {{{1, -0.5}, {1, -0.75}, {1, 0.2}, {1, 0}}, -0.2625, {-0.708643, 0.358643}},
        {{{26, 1}, {4, -1}, {18, 0}}, 0.458333, {0.254807, 0.625193}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double count = 0, sum = 0, squares = 0;
        for (size_t row = 0; row < G_N_ELEMENTS(cases[i].rows); row++) {
            double difference = cases[i].rows[row].difference;
            count += cases[i].rows[row].times;
            sum += cases[i].rows[row].times * difference;
            squares += cases[i].rows[row].times * difference * difference;
        }
        assert_near(sum / count, cases[i].mean);
        assert_range(range_of_change(count, sum, squares), cases[i].range);
    }
    assert_range(range_of_change(0, 0, 0), NO_RANGE);
}

static void test_designs(void) {
    const struct {
        Design design;
        double spread, concentrated;
    } cases[] = {
        {{20, 3, 0.1, 0.3, false}, 0.257, 0.348}, {{60, 3, 0.3, 0.7, true}, 0.113, 0.137},
        {{10, 1, 0.6, 0.3, false}, NAN, NAN},     {{60, 1, 0.1, 0.3, false}, 0.192, 0.192},
        {{200, 10, 0, 0.3, false}, 0.018, 0.04},  {{60, 3, 1, 0.3, false}, NAN, NAN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_near(design_can_show(cases[i].design, CHANGE_SPREAD), cases[i].spread);
        assert_near(design_can_show(cases[i].design, CHANGE_CONCENTRATED), cases[i].concentrated);
    }
}

static void test_corrections(void) {
    const struct {
        Rate suggested;
        Agreement sample;
        Estimate estimate;
    } cases[] = {
        {{36, 180}, {8, 0, 0, 32}, {0.2, {0.133333, 0.283333}}},
        {{200, 720}, {25, 3, 4, 68}, {0.288139, {0.236111, 0.347222}}},
        {{2, 60}, {0, 0, 0, 20}, {0.033333, {0, 0.166667}}},
        {{4, 10}, {3, 1, 2, 4}, {0.5, {0.5, 0.5}}},
        {{0, 720}, {0, 0, 0, 100}, {0, {0, 0.038889}}},
        {{4, 10}, {0}, {NAN, {0, 1}}},
        {{0, 0}, {0}, {NAN, {NAN, NAN}}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Estimate estimate = estimate_corrected(cases[i].suggested, cases[i].sample);
        assert_near(estimate.value, cases[i].estimate.value);
        assert_range(estimate.range, cases[i].estimate.range);
    }
    assert_range(estimate_widen(estimate_corrected(cases[0].suggested, cases[0].sample), 60),
                 (Range){0.093356, 0.345557});
}

static void test_agreement(void) {
    const struct {
        Agreement counts;
        double share, kappa, ac1;
    } cases[] = {
        {{25, 3, 4, 68}, 0.93, 0.828263, 0.881847},
        {{0, 0, 2, 48}, 0.96, 0, 0.958368},
        {{0, 0, 0, 20}, 1, NAN, 1},
        {{0}, NAN, NAN, NAN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_near(agreement_share(cases[i].counts), cases[i].share);
        assert_near(agreement_kappa(cases[i].counts), cases[i].kappa);
        assert_near(agreement_ac1(cases[i].counts), cases[i].ac1);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ranges/rates", test_rates);
    g_test_add_func("/ranges/scattered-hits", test_scattered_hits);
    g_test_add_func("/ranges/changes", test_changes);
    g_test_add_func("/ranges/designs", test_designs);
    g_test_add_func("/ranges/corrections", test_corrections);
    g_test_add_func("/ranges/agreement", test_agreement);
    return g_test_run();
}
