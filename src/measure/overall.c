#include "measure/overall.h"

#include "base/text.h"
#include "measure/leaderboard.h"

#include <math.h>

MeanRate mean_rate_of(QuestionMeans questions, MainMetric metric) {
    MeanRate mean = {0};
    double sum = 0, squares = 0;
    FOR_EACH (question, questions) {
        double rate = question->means[AFTER][metric];
        if (isnan(rate))
            continue;
        mean.questions++;
        rate_add(&mean.counts, question->counts[metric]);
        sum += rate;
        squares += rate * rate;
    }
    mean.rate = mean.questions ? sum / mean.questions : NAN;
    mean.range = range_of_mean(mean.questions, sum, squares, mean.counts.of);
    return mean;
}

Change mean_change_of(QuestionMeans questions, MainMetric metric) {
    Change change = {0};
    FOR_EACH (question, questions)
        change_add_means(&change, question->means[BEFORE][metric], question->means[AFTER][metric]);
    change_finish(&change);
    return change;
}

bool change_is_notable(Change change) {
    return change.range.low > 0 || change.range.high < 0;
}

static Figures figures_of(const char *name, QuestionMeans questions, Arena *arena) {
    Figures figures = {name, {ARENA_NEW(arena, uint32_t, questions.count)}};
    FOR_EACH (question, questions)
        figures.prompts.items[figures.prompts.count++] = question->prompt;
    for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++) {
        figures.rates[metric] = mean_rate_of(questions, metric);
        figures.changes[metric] = mean_change_of(questions, metric);
    }
    return figures;
}

/* The questions of one topic or tag. */
typedef struct {
    const char *name;
    QuestionMeans questions;
} Part;

typedef LIST_OF(Part) Parts;

static Parts sort_questions(QuestionMeans questions, const Panel *panel, Sorting sorting,
                            Arena *arena) {
    g_autoptr(Interner) seen = interner_new();
    Parts parts = {0};
    FOR_EACH (question, questions) {
        Prompt *prompt = &panel->prompts.items[question->prompt];
        TextList names = sorting == BY_TAG ? prompt->tags : (TextList){&prompt->cohort, 1};
        FOR_EACH (name, names) {
            uint32_t number = interner_add(seen, *name, NULL);
            if (number == parts.count)
                LIST_ADD(arena, parts)->name = *name;
            QuestionMeans *own = &parts.items[number].questions;
            if (!own->count || own->items[own->count - 1].prompt != question->prompt)
                *LIST_ADD(arena, *own) = *question;
        }
    }
    return parts;
}

/* `contest` may be NULL. */
static Overall overall_of(const Grid *grid, SurfaceSplit surfaces, QuestionMeans questions,
                          const Contest *contest, Arena *arena) {
    Overall overall = {grid->subject, surfaces, figures_of(NULL, questions, arena)};
    if (contest) {
        contest_rank(contest, questions, overall.whole.leaderboards, arena);
        overall.unranked = contest->unranked;
    }
    g_autoptr(Arena) scratch = arena_new();
    for (Sorting sorting = 0; sorting < SORTINGS; sorting++) {
        Parts parts = sort_questions(questions, grid->panel, sorting, scratch);
        FOR_EACH (part, parts) {
            Figures *figures = LIST_ADD(arena, overall.parts[sorting]);
            *figures = figures_of(part->name, part->questions, arena);
            if (contest)
                contest_rank(contest, part->questions, figures->leaderboards, arena);
        }
    }
    return overall;
}

static Overall rates_on(const Grid *grid, const Grids *rivals, SurfaceSplit surfaces,
                        Arena *arena) {
    g_autoptr(Arena) scratch = arena_new();
    Grid counted = grid_on_surfaces(grid, surfaces.counted, scratch);
    Contest contest = rivals ? contest_of(&counted, *rivals, arena) : (Contest){0};
    return overall_of(grid, surfaces, grid_rates(&counted, scratch), rivals ? &contest : NULL,
                      arena);
}

Overall overall_of_client(const Grid *grid, Grids all, SurfaceSplit surfaces, Arena *arena) {
    return rates_on(grid, &all, surfaces, arena);
}

Overalls overall_rates(Grids grids, const char *client_id, Arena *arena) {
    Overalls overalls = {0};
    FOR_EACH (grid, grids) {
        bool is_client = text_equal(grid->subject->subject_id, client_id);
        *LIST_ADD(arena, overalls) =
            rates_on(grid, is_client ? &grids : NULL, grid_split_surfaces(grid, arena), arena);
    }
    return overalls;
}

Overalls overall_changes(Grids paired, Arena *arena) {
    Overalls overalls = {0};
    FOR_EACH (grid, paired) {
        g_autoptr(Arena) scratch = arena_new();
        SurfaceSplit surfaces = grid_split_surfaces(grid, arena);
        Grid counted = grid_on_surfaces(grid, surfaces.counted, scratch);
        *LIST_ADD(arena, overalls) =
            overall_of(grid, surfaces, grid_paired_rates(&counted, scratch), NULL, arena);
    }
    return overalls;
}

const Overall *overalls_find(Overalls overalls, const SubjectConditions *subject) {
    FOR_EACH (overall, overalls)
        if (grid_compare_keys(overall->subject, subject) == 0)
            return overall;
    return NULL;
}

static uint32_t answers_behind(const Overall *overall) {
    return overall->whole.rates[MAIN_MENTION].counts.of;
}

const Overall *overalls_find_leading(Overalls overalls, const char *subject_id) {
    const Overall *leading = NULL;
    FOR_EACH (overall, overalls)
        if (text_equal(overall->subject->subject_id, subject_id) &&
            (!leading || answers_behind(overall) > answers_behind(leading)))
            leading = overall;
    return leading;
}
