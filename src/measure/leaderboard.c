#include "measure/leaderboard.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const Grid *grid;
    const GridCell **cells; /* for each of the client's */
} Entrant;

static bool shares_enough(const Entrant *entrant, size_t count) {
    size_t shared = 0;
    for (size_t i = 0; i < count; i++)
        shared += entrant->cells[i] != NULL;
    return shared * 100 >= count * THIN_PERCENT;
}

static Contestant contestant_of(const Entrant *entrant, const bool *is_unshared, size_t count,
                                Arena *arena) {
    Grid shared = *entrant->grid;
    shared.cells.items = ARENA_NEW(arena, GridCell, count);
    shared.cells.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_unshared[i])
            shared.cells.items[shared.cells.count++] = *entrant->cells[i];
    return (Contestant){shared.subject, grid_rates(&shared, arena), shared};
}

Contest contest_of(const Grid *client, Grids all, Arena *arena) {
    g_autoptr(Arena) scratch = arena_new();
    size_t count = client->cells.count;
    bool *is_unshared = ARENA_NEW(scratch, bool, count);
    LIST_OF(Entrant) entrants = {0};
    *LIST_ADD(scratch, entrants) =
        (Entrant){client, grid_find_same_answers(client, client, scratch)};
    Contest contest = {0};
    FOR_EACH (grid, all) {
        if (grid->subject->conditions.method != client->subject->conditions.method ||
            text_equal(grid->subject->subject_id, client->subject->subject_id))
            continue;
        Entrant rival = {grid, grid_find_same_answers(client, grid, scratch)};
        if (!shares_enough(&rival, count)) {
            *LIST_ADD(arena, contest.unranked) = grid->subject->subject_name;
            continue;
        }
        *LIST_ADD(scratch, entrants) = rival;
        for (size_t i = 0; i < count; i++)
            is_unshared[i] |= !rival.cells[i];
    }
    FOR_EACH (entrant, entrants)
        *LIST_ADD(arena, contest.contestants) = contestant_of(entrant, is_unshared, count, arena);
    return contest;
}

static int compare_prompts(const void *left, const void *right) {
    return ORDER(((const QuestionMean *)left)->prompt, ((const QuestionMean *)right)->prompt);
}

static QuestionMeans select_questions(QuestionMeans all, QuestionMeans wanted, Arena *arena) {
    QuestionMeans selected = {ARENA_NEW(arena, QuestionMean, wanted.count)};
    FOR_EACH (question, wanted) {
        const QuestionMean *found =
            bsearch(question, all.items, all.count, sizeof *question, compare_prompts);
        if (found)
            selected.items[selected.count++] = *found;
    }
    return selected;
}

/* Rates are equal when a page shows them alike. None and all stand apart from what rounds to them.
 */
static long shown_rate(const RankedBrand *brand) {
    double rate = brand->rate.rate;
    return 2 * lround(rate * 100 + 1e-9) + (rate > 0) + (rate >= 1);
}

static int compare_rates(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return ORDER(shown_rate(right), shown_rate(left));
}

/* The client is first in the list, and the sort is stable. */
static void give_places(Leaderboard *leaderboard, const SubjectConditions *client) {
    RankedBrand *brands = leaderboard->brands.items;
    if (leaderboard->brands.count < 2 || brands[0].subject != client) {
        *leaderboard = (Leaderboard){0};
        return;
    }
    g_qsort_with_data(brands, (int)leaderboard->brands.count, sizeof *brands, compare_rates, NULL);
    for (size_t i = 0; i < leaderboard->brands.count; i++) {
        bool is_tied = i && compare_rates(&brands[i - 1], &brands[i], NULL) == 0;
        brands[i].place = is_tied ? brands[i - 1].place : (uint32_t)i + 1;
        leaderboard->tied += leaderboard->client && leaderboard->client->place == brands[i].place;
        if (brands[i].subject == client)
            leaderboard->client = &brands[i];
    }
}

void contest_rank(const Contest *contest, QuestionMeans wanted,
                  Leaderboard leaderboards[MAIN_METRIC_COUNT], Arena *arena) {
    g_autoptr(Arena) scratch = arena_new();
    FOR_EACH (contestant, contest->contestants) {
        QuestionMeans questions = select_questions(contestant->questions, wanted, scratch);
        for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++) {
            MeanRate rate = mean_rate_of(questions, metric);
            if (rate.questions)
                *LIST_ADD(arena, leaderboards[metric].brands) =
                    (RankedBrand){contestant->subject, rate, .grid = &contestant->grid};
        }
        arena_reset(scratch);
    }
    for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
        give_places(&leaderboards[metric], contest->contestants.items[0].subject);
}
