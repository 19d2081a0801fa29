#include "draws.h"

#include <math.h>

static const double Z = 1.959963984540054;

double draw_normal(GRand *rng) {
    return sqrt(-2 * log(1 - g_rand_double(rng))) * cos(2 * G_PI * g_rand_double(rng));
}

/* Marsaglia and Tsang's method, as a logarithm since a tiny shape gives values that underflow. */
static double log_gamma_draw(GRand *rng, double shape) {
    double d = shape + 2.0 / 3, x = 0, v = 0;
    do {
        x = draw_normal(rng);
        v = pow(1 + x / sqrt(9 * d), 3);
    } while (v <= 0 || log(g_rand_double(rng)) >= x * x / 2 + d - d * v + d * log(v));
    return log(d * v) + log(1 - g_rand_double(rng)) / shape;
}

double draw_chance(GRand *rng, Design design) {
    if (design.likeness == 0)
        return design.baseline;
    double size = 1 / design.likeness - 1;
    double miss = log_gamma_draw(rng, size * (1 - design.baseline));
    return 1 / (1 + exp(miss - log_gamma_draw(rng, size * design.baseline)));
}

Rate ask(GRand *rng, double chance, uint32_t sessions) {
    Rate rate = {0, sessions};
    while (sessions--)
        rate.count += g_rand_double(rng) < chance;
    return rate;
}

Range wilson(Rate rate) {
    double n = rate.of, p = rate_value(rate), centre = (p + Z * Z / (2 * n)) / (1 + Z * Z / n);
    double half = Z * sqrt(p * (1 - p) / n + Z * Z / (4 * n * n)) / (1 + Z * Z / n);
    return (Range){centre - half, centre + half};
}

Range wilson_change(Rate before, Rate after) {
    double b = rate_value(before), a = rate_value(after);
    return (Range){a - b - hypot(a - wilson(after).low, wilson(before).high - b),
                   a - b + hypot(wilson(after).high - a, b - wilson(before).low)};
}
