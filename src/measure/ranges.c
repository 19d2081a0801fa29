#include "measure/ranges.h"

#include <math.h>

static const double Z = 1.959963984540054;
static const double SLACK = 1e-9;

const Range NO_RANGE = {NAN, NAN};

double rate_value(Rate rate) {
    return rate.of ? (double)rate.count / rate.of : NAN;
}

static double square(double x) {
    return x * x;
}

/* Unlike fmax, it never gives -0. */
static double at_least(double floor, double x) {
    return x > floor ? x : floor;
}

static Range agresti_coull(double share, double size) {
    double padded = size + Z * Z;
    double centre = (share * size + Z * Z / 2) / padded;
    double half = Z * sqrt(centre * (1 - centre) / padded);
    return (Range){at_least(0, centre - half), fmin(1, centre + half)};
}

Spread spread_of(const Rate *questions, size_t count) {
    Spread spread = {NO_RANGE, 0, NAN, NAN};
    double hits = 0, answers = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        spread.questions += questions[i].of > 0;
        hits += questions[i].count;
        answers += questions[i].of;
        squares += square(questions[i].of);
    }
    if (!spread.questions)
        return spread;
    double share = hits / answers;
    double size = spread.balanced_size = square(answers) / squares;
    if (spread.questions > 1) {
        double residuals = 0;
        for (size_t i = 0; i < count; i++)
            residuals += square(questions[i].count - share * questions[i].of) /
                         (1 - questions[i].of / answers);
        /* Adding 0.5 on both sides treats repeats as copies of each other when there is little
         * data. */
        size *= (size * share * (1 - share) + 0.5) / (size * residuals / squares + 0.5);
    }
    spread.effective_size = fmin(fmax(size, spread.balanced_size), answers);
    spread.range = agresti_coull(share, spread.effective_size);
    return spread;
}

Range range_of_mean(double questions, double sum, double squares, double answers) {
    if (questions <= 0)
        return NO_RANGE;
    double share = sum / questions, size = 1;
    if (questions > 1) {
        double deviations = at_least(0, squares - sum * share);
        size = questions * (questions * share * (1 - share) + 0.5) /
               (deviations * questions / (questions - 1) + 0.5);
        size = fmin(fmax(size, questions), answers);
    }
    return agresti_coull(share, size);
}

Range range_of_change(double questions, double sum, double squares) {
    if (questions <= 0)
        return NO_RANGE;
    /* With one imaginary question that rose all the way, and one that fell. */
    double padded = questions + 2;
    double centre = sum / padded;
    double half = Z * sqrt(((squares + 2) / padded - square(centre)) / padded);
    return (Range){fmax(-1, centre - half), fmin(1, centre + half)};
}

/* Of one question's observed difference, where the true change is `size` and could be `room`. */
static double variance_of(Design design, ChangePattern pattern, double room, double size) {
    double between = design.likeness * room * (1 - room);
    double within = (1 - design.likeness) * room * (1 - room);
    double g = fmin(1, size / room);
    if (pattern == CHANGE_SPREAD)
        return (within + (1 - g) * (within + g * (square(room) + between))) / design.sessions +
               square(g) * between;
    return (2 - g) * within / design.sessions + g * between + g * (1 - g) * square(room);
}

double design_can_show(Design design, ChangePattern pattern) {
    double room = design.falling ? design.baseline : 1 - design.baseline;
    double count = design.questions;
    for (int step = 1; count && design.sessions && step / 1000.0 <= room + SLACK; step++) {
        double size = step / 1000.0;
        /* A cycle that falls one standard error short must still clear zero. */
        double seen = size - sqrt(variance_of(design, pattern, room, size) / count);
        double squares =
            (count - 1) * variance_of(design, pattern, room, seen) + count * square(seen);
        if (seen > 0 && range_of_change(count, count * seen, squares).low > 0)
            return size;
    }
    return NAN;
}

uint32_t agreement_size(Agreement agreement) {
    return agreement.yes_yes + agreement.yes_no + agreement.no_yes + agreement.no_no;
}

static double share_in(Agreement agreement, uint32_t count) {
    return rate_value((Rate){count, agreement_size(agreement)});
}

double agreement_share(Agreement agreement) {
    return share_in(agreement, agreement.yes_yes + agreement.no_no);
}

static double beyond_chance(Agreement agreement, double chance) {
    return chance < 1 ? (agreement_share(agreement) - chance) / (1 - chance) : NAN;
}

double agreement_kappa(Agreement agreement) {
    double machine = share_in(agreement, agreement.yes_yes + agreement.yes_no);
    double reviewer = share_in(agreement, agreement.yes_yes + agreement.no_yes);
    return beyond_chance(agreement, machine * reviewer + (1 - machine) * (1 - reviewer));
}

double agreement_ac1(Agreement agreement) {
    double yes =
        share_in(agreement, 2 * agreement.yes_yes + agreement.yes_no + agreement.no_yes) / 2;
    return beyond_chance(agreement, 2 * yes * (1 - yes));
}

/* Sums over the strata, counted in answers. */
typedef struct {
    double total;
    double down_squared, up_squared;
    double down_unread, up_unread;
} Strata;

/* `held` answers bear one machine label, and `read` is the reviewer's count among some of them. */
static void add_stratum(Strata *strata, double held, Rate read, bool label) {
    if (read.of == held) {
        strata->total += read.count;
    } else if (read.of == 0) {
        strata->total += label * held;
        *(label ? &strata->down_unread : &strata->up_unread) += held;
    } else {
        double total = held * rate_value(read);
        Range range = agresti_coull(rate_value(read), read.of * (held - 1) / (held - read.of));
        strata->total += total;
        strata->down_squared += square(total - fmax(read.count, held * range.low));
        strata->up_squared +=
            square(fmin(held - (read.of - read.count), held * range.high) - total);
    }
}

Estimate estimate_corrected(Rate suggested, Agreement sample) {
    if (!suggested.of)
        return (Estimate){NAN, NO_RANGE};
    Strata strata = {0};
    add_stratum(&strata, suggested.count, (Rate){sample.yes_yes, sample.yes_yes + sample.yes_no},
                true);
    add_stratum(&strata, suggested.of - suggested.count,
                (Rate){sample.no_yes, sample.no_yes + sample.no_no}, false);
    /* The truth is a whole number of answers, so the ends are rounded outward. */
    double low = floor(strata.total - sqrt(strata.down_squared) - strata.down_unread + SLACK);
    double high = ceil(strata.total + sqrt(strata.up_squared) + strata.up_unread - SLACK);
    return (Estimate){agreement_size(sample) ? strata.total / suggested.of : NAN,
                      {at_least(0, low) / suggested.of, at_least(0, high) / suggested.of}};
}

Range estimate_widen(Estimate estimate, double balanced_size) {
    double value = estimate.value;
    if (isnan(value))
        return estimate.range;
    Range questions = agresti_coull(value, balanced_size);
    return (Range){at_least(0, value - sqrt(square(value - questions.low) +
                                            square(value - estimate.range.low))),
                   fmin(1, value + sqrt(square(questions.high - value) +
                                        square(estimate.range.high - value)))};
}
