#include "measure/standing.h"

#include "base/text.h"

typedef struct {
    const Results *results;
    Scope scope;
    Grids grids; /* of the report, within the scope */
    Standing standing;
    Arena *arena;
} Survey;

const RankedBrand *leaderboard_rival(const Leaderboard *leaderboard) {
    FOR_EACH (brand, leaderboard->brands)
        if (brand != leaderboard->client)
            return brand;
    return NULL;
}

static MeanRate mentions_on(const Grid *grid, TextList surfaces, Arena *arena) {
    Grid counted = grid_on_surfaces(grid, surfaces, arena);
    return mean_rate_of(grid_rates(&counted, arena), MAIN_MENTION);
}

static const char *most_named(Grids grids) {
    g_autoptr(Arena) scratch = arena_new();
    const char *id = NULL;
    double most = -1;
    FOR_EACH (grid, grids) {
        double rate = mentions_on(grid, grid->attempted, scratch).rate;
        id = rate > most ? grid->subject->subject_id : id;
        most = rate > most ? rate : most;
    }
    return id;
}

/* Answers that count come before any number of thin ones. */
static const Grid *leading_grid(Grids grids, const char *id) {
    g_autoptr(Arena) scratch = arena_new();
    const Grid *leading = NULL;
    uint64_t most = 0;
    FOR_EACH (grid, grids) {
        if (!text_equal(grid->subject->subject_id, id))
            continue;
        TextList counted = grid_split_surfaces(grid, scratch).counted;
        uint64_t weight = (uint64_t)mentions_on(grid, counted, scratch).counts.of << 32 |
                          mentions_on(grid, grid->attempted, scratch).counts.of;
        leading = weight > most ? grid : leading;
        most = MAX(most, weight);
    }
    return leading;
}

static void add_overall(Survey *survey, const Grid *grid) {
    Standing *standing = &survey->standing;
    SurfaceSplit surfaces = grid_split_surfaces(grid, survey->arena);
    standing->is_enough = mentions_on(grid, surfaces.counted, survey->arena).questions > 0;
    if (!standing->is_enough)
        surfaces = (SurfaceSplit){surfaces.thin, .silent = surfaces.silent};
    standing->subject = grid->subject;
    standing->overall = overall_of_client(grid, survey->grids, surfaces, survey->arena);
    Grid counted = grid_on_surfaces(grid, surfaces.counted, survey->arena);
    standing->questions = grid_rates(&counted, survey->arena);
    standing->is_enough &= standing->questions.count >= THIN_QUESTIONS;
}

TrendCycles cycles_of_span(TrendCycles cycles, const char *since) {
    for (size_t i = 0; since && i < cycles.count; i++)
        if (text_equal(cycles.items[i].name, since))
            return (TrendCycles){cycles.items + i, cycles.count - i};
    return cycles;
}

static Grids grids_of_cycle(const Survey *survey, const TrendCycle *cycle) {
    ReportRows own = {0};
    FOR_EACH (row, cycle->summary->rows)
        if (text_equal(row->group.key.subject_conditions->subject_id,
                       survey->standing.subject->subject_id))
            *LIST_ADD(survey->arena, own) = *row;
    return scope_grids(survey->scope, grids_of_rows(own, cycle->summary->panel, survey->arena),
                       survey->arena);
}

/* The client's, one for each method. */
static Grids pairs_since(const Survey *survey, const TrendCycle *cycle) {
    Grids earlier = grids_of_cycle(survey, cycle), paired = {0};
    FOR_EACH (before, earlier) {
        const Grid *after = grids_find(survey->grids, before->subject);
        if (after)
            *LIST_ADD(survey->arena, paired) = grid_pair(before, after, survey->arena);
    }
    return paired;
}

static Grids pairs_of_comparison(const Survey *survey, const Comparison *comparison) {
    QuestionPairs own = {0};
    FOR_EACH (row, comparison->summary)
        if (text_equal(row->key.subject_conditions->subject_id,
                       survey->standing.subject->subject_id))
            FOR_EACH (pair, row->question_pairs)
                *LIST_ADD(survey->arena, own) = *pair;
    return scope_grids(survey->scope, grids_of_pairs(own, comparison->panel, survey->arena),
                       survey->arena);
}

static const Figures *change_of(const Grid *pairs, Arena *arena) {
    Overalls changes = overall_changes((Grids){(Grid *)pairs, 1}, arena);
    const Figures *figures = &changes.items->whole;
    return figures->changes[MAIN_MENTION].questions >= THIN_QUESTIONS ? figures : NULL;
}

static const Shift *shift_of(const Survey *survey, Grids paired, Micros since,
                             const TrendCycle *cycle) {
    const Grid *pairs = grids_find(paired, survey->standing.subject);
    const Figures *figures = pairs ? change_of(pairs, survey->arena) : NULL;
    if (!figures)
        return NULL;
    SurfaceSplit surfaces = grid_split_surfaces(pairs, survey->arena);
    Shift *shift = ARENA_NEW(survey->arena, Shift, 1);
    *shift = (Shift){since, surfaces, *figures,
                     grid_on_surfaces(pairs, surfaces.counted, survey->arena), cycle};
    return shift;
}

/* Gives the pairs behind the shift. */
static Grids add_shifts(Survey *survey) {
    Standing *standing = &survey->standing;
    const Comparison *comparison = survey->results->comparison;
    const TrendCycle *first = standing->cycles.items;
    bool has_span = first && text_equal(first->name, survey->scope.since);
    if (has_span && standing->cycles.count == 1)
        return (Grids){0};
    if (standing->cycles.count > 2 || (has_span && !comparison)) {
        Grids paired = pairs_since(survey, first);
        const Shift *shift = shift_of(survey, paired, first->summary->whole.last, first);
        *(has_span ? &standing->shift : &standing->long_shift) = shift;
        if (has_span)
            return paired;
    }
    if (!comparison)
        return (Grids){0};
    Grids paired = pairs_of_comparison(survey, comparison);
    standing->shift = shift_of(survey, paired, comparison->periods[BEFORE].last->observed_at, NULL);
    return paired;
}

static void add_engine(Survey *survey, const Grid *grid, const char **surface, bool is_thin,
                       Grids paired) {
    Arena *arena = survey->arena;
    TextList alone = {surface, 1};
    Figures figures = overall_of_client(grid, survey->grids, (SurfaceSplit){alone}, arena).whole;
    if (!figures.prompts.count)
        return;
    EngineStanding *engine = LIST_ADD(arena, survey->standing.engines);
    *engine = (EngineStanding){*surface, grid->subject, is_thin, figures};
    const Grid *pairs = grids_find(paired, grid->subject);
    if (pairs && text_list_search(grid_split_surfaces(pairs, arena).counted, *surface)) {
        Grid own = grid_on_surfaces(pairs, alone, arena);
        engine->change = change_of(&own, arena);
    }
}

static void add_engines(Survey *survey, Grids paired) {
    Standing *standing = &survey->standing;
    Arena *arena = survey->arena;
    TextList attempted = {0};
    FOR_EACH (grid, survey->grids) {
        if (!text_equal(grid->subject->subject_id, standing->subject->subject_id))
            continue;
        SurfaceSplit split = grid_split_surfaces(grid, arena);
        FOR_EACH (surface, split.counted)
            add_engine(survey, grid, surface, false, paired);
        FOR_EACH (surface, split.thin)
            add_engine(survey, grid, surface, true, paired);
        standing->silent = text_list_union(standing->silent, split.silent, arena);
        attempted = text_list_union(attempted, grid->attempted, arena);
    }
    TrendCycles cycles = survey->results->cycles;
    Grids before =
        cycles.count > 1 ? grids_of_cycle(survey, &cycles.items[cycles.count - 2]) : (Grids){0};
    FOR_EACH (grid, before) {
        TextList answered = grid_split_surfaces(grid, arena).counted;
        standing->silent =
            text_list_union(standing->silent, text_list_without(answered, attempted, arena), arena);
    }
}

Standing standing_of(const Results *results, Scope scope, Arena *arena) {
    const Report *report = results->report;
    Grids grids = scope_grids(scope, grids_of_rows(report->summary, report->panel, arena), arena);
    Survey survey = {results, scope, grids, {.stands_in = !results->client_id}, arena};
    Standing *standing = &survey.standing;
    FOR_EACH (prompt, report->panel->prompts)
        standing->asked += scope_has_prompt(scope, prompt);
    standing->cycles = cycles_of_span(results->cycles, scope.since);
    const Grid *grid =
        leading_grid(grids, results->client_id ? results->client_id : most_named(grids));
    if (!grid)
        return *standing;
    add_overall(&survey, grid);
    add_engines(&survey, add_shifts(&survey));
    if (standing->cycles.count > 1)
        standing->lines = overall_lines_of(standing->cycles, scope, arena);
    return *standing;
}

bool standing_leaves_out(const Standing *standing) {
    FOR_EACH (engine, standing->engines)
        if (!text_list_has(standing->overall.surfaces.counted, engine->surface))
            return true;
    return false;
}
