#include "ops/explore/among.h"

#include "base/language.h"
#include "base/text.h"
#include "measure/brand_board.h"
#include "measure/slices.h"
#include "model/labels.h"

const char *const AMONG_NAMES[] = {"overall", "ranking", "all", NULL};

/* A code that no attempt passes. */
#define EMPTY_SET "none"

bool among_counts_label(const char *filter) {
    const Label *label = NULL;
    return label_side_named(filter, &label) &&
           (label == &LABELS[LABEL_MENTIONED] || label == &LABELS[LABEL_RECOMMENDED] ||
            label == &LABELS[LABEL_CITED]);
}

static ObservationEntries behind_overall(const Explored *explored, const char *brand,
                                         Arena *arena) {
    const ObservationSet *set = explored->results->report->attempts;
    const Standing *standing = &explored->standing;
    ObservationEntries all = attempts_in_scope(set, explored->scope, arena), counted = {0};
    FOR_EACH (attempt, all) {
        const SubjectConditions *key =
            observation_set_subject_conditions(set, (*attempt)->subject_conditions);
        if (text_equal(key->subject_id, brand) &&
            key->conditions.method == standing->subject->conditions.method &&
            text_list_has(standing->overall.surfaces.counted, key->conditions.surface))
            *LIST_ADD(arena, counted) = *attempt;
    }
    return counted;
}

static void keep_only(Filters *filters, const ObservationSet *set, ObservationEntries attempts,
                      Arena *arena) {
    *LIST_ADD(arena, filters->values[FILTER_SET]) =
        attempts.count ? selection_encode(selection_number(set, arena), attempts, arena)
                       : EMPTY_SET;
    filters->values[FILTER_STATUS] = (TextList){0};
    *LIST_ADD(arena, filters->values[FILTER_STATUS]) = STATUS_NAMES[STATUS_VALID];
}

/* The counts of a question and of a site pool the engines, and no figure counts a search. */
static bool speaks_of_figure(const ExploreInput *input, const Filters *filters) {
    return among_counts_label(filters_get(filters, FILTER_LABEL)) && !input->question &&
           !input->site && !input->search;
}

bool among_narrow(OpCall *call, const ExploreInput *input, Filters *filters, Among *among,
                  const char **explanation) {
    bool is_named = op_given(call, "among");
    *among = is_named ? input->among : speaks_of_figure(input, filters) ? AMONG_OVERALL : AMONG_ALL;
    if (*among == AMONG_ALL)
        return true;
    Explored explored;
    Grounds grounds;
    if (!explore_open(call, input, &explored, &grounds))
        return false;
    const Standing *standing = &explored.standing;
    const char *client = standing->subject ? standing->subject->subject_id : NULL;
    const char *brand = input->brand ? filters_get(filters, FILTER_SUBJECT_ID) : client;
    if (!is_named && !text_equal(brand, client))
        *among = AMONG_RANKING;
    BrandBoard board = *among == AMONG_RANKING
                           ? brand_board_of(explored.results, explored.scope, standing, call->arena)
                           : (BrandBoard){0};
    const BoardRow *row = brand_board_find(&board, brand);
    if (!client || (*among == AMONG_RANKING && !row)) {
        *among = AMONG_ALL;
        return !is_named || op_refuse(call, "among",
                                      "That figure is not measured for this brand here, so no "
                                      "answers are behind it.\nLeave out " NAME_FIELD("among") ".");
    }
    keep_only(filters, explored.results->report->attempts,
              row ? row->attempts : behind_overall(&explored, brand, call->arena), call->arena);
    explore_explain(call, explanation,
                    TR("Only answers that the figure counts are listed, from %s. Set among to all "
                       "to add any others."),
                    explore_join(call, standing->overall.surfaces.counted));
    return true;
}
