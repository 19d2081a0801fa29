#include "overall_trials.h"

#include "measure/expectation.h"
#include "measure/overall.h"

#include <math.h>

enum { ENGINES = 3 };
static const double DRIFT = 0.25; /* the standard deviation of a period's shift in log-odds */

static const SubjectConditions KEYS[ENGINES] = {
    {"brand", "Brand", "brand.example", "kind", false, {"a", "model"}},
    {"brand", "Brand", "brand.example", "kind", false, {"b", "model"}},
    {"brand", "Brand", "brand.example", "kind", false, {"c", "model"}},
};

typedef struct {
    double of[ENGINES][QUESTIONS_MAX];
} Chances;

static Chances draw_chances(GRand *rng, Design design) {
    Chances chances;
    for (uint32_t question = 0; question < design.questions; question++) {
        double shared = draw_chance(rng, design);
        for (size_t engine = 0; engine < ENGINES; engine++)
            chances.of[engine][question] = g_rand_boolean(rng) ? shared : draw_chance(rng, design);
    }
    return chances;
}

static ReportRows ask_all(GRand *rng, const Chances *chances, Design design, double shift,
                          Arena *arena) {
    ReportRows rows = {0};
    for (size_t engine = 0; engine < ENGINES; engine++) {
        ReportRow *row = LIST_ADD(arena, rows);
        row->group.key.subject_conditions = &KEYS[engine];
        for (uint32_t question = 0; question < design.questions; question++) {
            double chance = chances->of[engine][question], raised = chance * exp(shift);
            *LIST_ADD(arena, row->questions) = (QuestionCounts){
                question, .rates = {ask(rng, raised / (raised + 1 - chance), design.sessions)}};
        }
    }
    return rows;
}

static Grids grids_of(ReportRows rows, Arena *arena) {
    static Prompt prompts[QUESTIONS_MAX];
    static const Panel PANEL = {.prompts = {prompts, QUESTIONS_MAX}, .sha256 = ""};
    for (size_t i = 0; i < QUESTIONS_MAX; i++)
        prompts[i].cohort = "all";
    return grids_of_rows(rows, &PANEL, arena);
}

static Grid pair_up(ReportRows before, ReportRows after, Arena *arena) {
    return grid_pair(grids_of(before, arena).items, grids_of(after, arena).items, arena);
}

static Rate pooled(ReportRows rows) {
    Rate all = {0};
    FOR_EACH (row, rows)
        FOR_EACH (question, row->questions)
            rate_add(&all, question->rates[MAIN_MENTION]);
    return all;
}

Trial try_overall_rate(GRand *rng, Design design) {
    g_autoptr(Arena) arena = arena_new();
    Chances chances = draw_chances(rng, design);
    ReportRows rows = ask_all(rng, &chances, design, 0, arena);
    Overalls overalls = overall_rates(grids_of(rows, arena), NULL, arena);
    return (Trial){design.baseline, overalls.items->whole.rates[MAIN_MENTION].range,
                   wilson(pooled(rows))};
}

static int compare_chances(const void *left, const void *right, void *chances) {
    const double *of = chances;
    return ORDER(of[((const QuestionCounts *)right)->prompt],
                 of[((const QuestionCounts *)left)->prompt]);
}

Trial try_overall_change(GRand *rng, Design design) {
    g_autoptr(Arena) arena = arena_new();
    Chances chances = draw_chances(rng, design);
    ReportRows before = ask_all(rng, &chances, design, 0, arena),
               after = ask_all(rng, &chances, design, 0, arena);
    g_qsort_with_data(after.items->questions.items, (int)design.questions, sizeof(QuestionCounts),
                      compare_chances, chances.of[0]);
    after.items->questions.count /= 2;
    Grid paired = pair_up(before, after, arena);
    Overalls overalls = overall_changes((Grids){&paired, 1}, arena);
    return (Trial){0, overalls.items->whole.changes[MAIN_MENTION].range,
                   wilson_change(pooled(before), pooled(after))};
}

static int compare_starts(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return ORDER(((const QuestionMean *)left)->means[BEFORE][MAIN_MENTION],
                 ((const QuestionMean *)right)->means[BEFORE][MAIN_MENTION]);
}

Trial try_expectation(GRand *rng, Design design) {
    g_autoptr(Arena) arena = arena_new();
    Chances chances = draw_chances(rng, design);
    ReportRows before = ask_all(rng, &chances, design, 0, arena),
               after = ask_all(rng, &chances, design, DRIFT * draw_normal(rng), arena);
    Grid paired = pair_up(before, after, arena);
    QuestionMeans all = grid_paired_rates(&paired, arena);
    g_qsort_with_data(all.items, (int)all.count, sizeof(QuestionMean), compare_starts, NULL);
    QuestionMeans weakest = {all.items, all.count / 5},
                  rest = {all.items + weakest.count, all.count - weakest.count};
    Expectation expectation = expectation_of(weakest, rest, MAIN_MENTION);
    Range drift = mean_change_of(rest, MAIN_MENTION).range;
    return (Trial){expectation.after,
                   expectation.range,
                   {expectation.before + drift.low, expectation.before + drift.high}};
}
