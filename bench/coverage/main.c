/* How often geoloop's ranges hold the truth, beside the Wilson interval on pooled answers. */
#include "overall_trials.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TRIALS = 2000, CELLS_MAX = 144 };
static const double LEAST_COVERAGE = 0.91;

static const uint32_t QUESTIONS[] = {10, 20, QUESTIONS_MAX};
static const uint32_t SESSIONS[] = {1, 3, 10};
static const double RATES[] = {0.02, 0.1, 0.3, 0.6};
static const double LIKENESSES[] = {0, 0.3, 0.55, 0.7};

static Trial try_rate(GRand *rng, Design design) {
    Rate rates[QUESTIONS_MAX], all = {0, design.questions * design.sessions};
    for (uint32_t i = 0; i < design.questions; i++) {
        rates[i] = ask(rng, draw_chance(rng, design), design.sessions);
        all.count += rates[i].count;
    }
    return (Trial){design.baseline, spread_of(rates, design.questions).range, wilson(all)};
}

/* A fifth of the questions jump to a certain hit, as when a new page answers just those. */
static Trial try_change(GRand *rng, Design design) {
    Rate before = {0, design.questions * design.sessions}, after = before;
    double sum = 0, squares = 0;
    for (uint32_t i = 0; i < design.questions; i++) {
        double chance = draw_chance(rng, design);
        Rate first = ask(rng, chance, design.sessions);
        Rate second = ask(rng, g_rand_double(rng) < 0.2 ? 1 : chance, design.sessions);
        double change = rate_value(second) - rate_value(first);
        before.count += first.count;
        after.count += second.count;
        sum += change;
        squares += change * change;
    }
    return (Trial){0.2 * (1 - design.baseline), range_of_change(design.questions, sum, squares),
                   wilson_change(before, after)};
}

/* 100 answers are drawn and read. The machine finds 90% of the hits, and invents 3%. */
static Trial try_audit(GRand *rng, Design design) {
    uint32_t answers = 100 + design.questions * design.sessions, wanted = 100, hits = 0;
    Rate suggested = {0, answers};
    uint32_t read[2][2] = {{0}};
    for (uint32_t left = answers; left > 0; left--) {
        bool hit = g_rand_double(rng) < design.baseline;
        bool guess = g_rand_double(rng) < (hit ? 0.9 : 0.03);
        bool drawn = (uint32_t)g_rand_int_range(rng, 0, (gint32)left) < wanted;
        hits += hit;
        suggested.count += guess;
        wanted -= drawn;
        read[guess][hit] += drawn;
    }
    Agreement sample = {read[1][1], read[1][0], read[0][1], read[0][0]};
    return (Trial){(double)hits / answers, estimate_corrected(suggested, sample).range,
                   wilson((Rate){read[1][1] + read[0][1], 100})};
}

typedef struct {
    double coverage[CELLS_MAX];
    double width[CELLS_MAX];
} Scores;

static void score(Scores *scores, size_t cell, Range range, double truth) {
    scores->coverage[cell] += (range.low <= truth && truth <= range.high) / (double)TRIALS;
    scores->width[cell] += (range.high - range.low) / TRIALS;
}

static int compare(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void print_scores(const char *name, Scores *scores, size_t cells) {
    qsort(scores->coverage, cells, sizeof(double), compare);
    qsort(scores->width, cells, sizeof(double), compare);
    printf("  %-16s coverage: least %.3f, median %.3f   median width %.3f\n", name,
           scores->coverage[0], scores->coverage[cells / 2], scores->width[cells / 2]);
}

static bool simulate(const char *title, Trial (*try)(GRand *, Design), const char *usual) {
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    Scores ours = {0}, pooled = {0};
    size_t cells = G_N_ELEMENTS(QUESTIONS) * G_N_ELEMENTS(SESSIONS) * G_N_ELEMENTS(RATES) *
                   G_N_ELEMENTS(LIKENESSES);
    for (size_t cell = 0; cell < cells; cell++) {
        Design design = {QUESTIONS[cell % 3], SESSIONS[cell / 3 % 3], RATES[cell / 9 % 4],
                         LIKENESSES[cell / 36]};
        for (int i = 0; i < TRIALS; i++) {
            Trial trial = try(rng, design);
            score(&ours, cell, trial.ours, trial.truth);
            score(&pooled, cell, trial.pooled, trial.truth);
        }
    }
    printf("%s: %zu designs, %d trials each\n", title, cells, TRIALS);
    print_scores("geoloop", &ours, cells);
    print_scores(usual, &pooled, cells);
    return ours.coverage[0] >= LEAST_COVERAGE;
}

int main(void) {
    const char *pooled = "pooled Wilson";
    bool met = simulate("A rate", try_rate, pooled);
    met &= simulate("A paired change", try_change, pooled);
    met &= simulate("A corrected estimate", try_audit, pooled);
    met &= simulate("An overall rate", try_overall_rate, pooled);
    met &= simulate("An overall change, with an outage", try_overall_change, pooled);
    met &= simulate("The weakest questions, with no action", try_expectation, "the plain drift");
    printf("Least coverage (target: %.2f): %s\n", LEAST_COVERAGE, met ? "met" : "MISSED");
    return !met;
}
