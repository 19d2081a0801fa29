#include "measure/expectation.h"

#include "measure/overall.h"

#include <math.h>

/* A line through the mean of the untouched questions. */
typedef struct {
    double spread; /* the sum of squares of where they started */
    double slope;
    double variance; /* of what the line leaves unexplained */
} Fit;

static bool is_flat(Fit fit) {
    return fit.spread < 1e-9;
}

static Fit fit_line(QuestionMeans questions, MainMetric metric, Change mean) {
    double xx = 0, xy = 0, yy = 0;
    FOR_EACH (question, questions) {
        double x = question->means[BEFORE][metric] - mean.before;
        double y = question->means[AFTER][metric] - mean.after;
        if (isnan(x))
            continue;
        xx += x * x;
        xy += x * y;
        yy += y * y;
    }
    Fit fit = {xx};
    fit.slope = is_flat(fit) ? 0.5 : CLAMP(xy / xx, 0, 1);
    /* Adding 0.25 keeps the range open when every untouched question lies on the line. */
    fit.variance =
        (yy - 2 * fit.slope * xy + fit.slope * fit.slope * xx + 0.25) / (mean.questions - 2);
    return fit;
}

/* Student's t at 97.5%, near enough from four degrees of freedom. */
static double t_value(double freedom) {
    return 1.96 + 2.4 / freedom + 3 / (freedom * freedom);
}

Expectation expectation_of(QuestionMeans own, QuestionMeans untouched, MainMetric metric) {
    Change acted = mean_change_of(own, metric), rest = mean_change_of(untouched, metric);
    Expectation expectation = {acted.questions, rest.questions, acted.before, acted.after, NAN,
                               NO_RANGE};
    if (!acted.questions || rest.questions < EXPECTATION_UNTOUCHED_MIN)
        return expectation;
    Fit fit = fit_line(untouched, metric, rest);
    double gap = acted.before - rest.before;
    double slope_variance = is_flat(fit) ? 0.25 : fmin(0.25, fit.variance / fit.spread);
    double half = t_value(rest.questions - 2) *
                  sqrt(fit.variance * (1.0 / acted.questions + 1.0 / rest.questions) +
                       gap * gap * slope_variance);
    double expected = expectation.expected = CLAMP(rest.after + fit.slope * gap, 0, 1);
    expectation.range = (Range){MAX(expected - half, 0), MIN(expected + half, 1)};
    return expectation;
}
