#include "ops/claim/claim.h"

static const Member COUNTED_MEMBERS[] = {
    MEMBER(CountedText, text, "name", &TEXT_SHAPE, "what is counted"),
    MEMBER(CountedText, answers, "answers", &TALLY_SHAPE, "the answers that have it"),
};
static const Shape COUNTED_TEXT = {OBJECT_OF(CountedText, COUNTED_MEMBERS)};
const Shape COUNTED_TEXTS_SHAPE = {SHAPE_LIST, .items = &COUNTED_TEXT};

static const Member MEMBERS[] = {
    MEMBER(ListedClaim, id, "id", &TEXT_SHAPE, "the id to call it by"),
    MEMBER(ListedClaim, words, "claim", &TEXT_SHAPE, "its words, as checked or as first said"),
    MEMBER(ListedClaim, state, "state", CHOICE_OF(CLAIM_STATE_NAMES),
           "its verdict, or that it has none"),
    MEMBER(ListedClaim, answers, "answers", &TALLY_SHAPE, "the answers that carry it"),
    MEMBER(ListedClaim, latest_answers, "latestAnswers", &TALLY_SHAPE, "those of this cycle"),
    MEMBER(ListedClaim, reviewed_answers, "reviewedAnswers", &TALLY_SHAPE,
           "those in which a reviewer checked it; in the others it is only suggested"),
    MEMBER(ListedClaim, first_seen, "firstSeen", &TIME_SHAPE, "the time of the first"),
    MEMBER(ListedClaim, last_seen, "lastSeen", &TIME_SHAPE, "the time of the last"),
    MEMBER(ListedClaim, surfaces, "surfaces", &COUNTED_TEXTS_SHAPE, "the engines that say it"),
    MEMBER(ListedClaim, sources, "sources", &COUNTED_TEXTS_SHAPE, "the links cited beside it"),
    MEMBER(ListedClaim, contradicts, "contradicts", &TEXTS_SHAPE,
           "the ids of claims that say otherwise"),
    MEMBER(ListedClaim, is_fading, "fading", &BOOL_SHAPE,
           "whether its share fell by more than answers vary"),
    MEMBER(ListedClaim, checked_by, "checkedBy", &TEXT_OR_NULL_SHAPE, "who last checked it"),
    MEMBER(ListedClaim, check, "factCheck", &JSON_OR_NULL_SHAPE, "that check"),
};
const Shape LISTED_CLAIM_SHAPE = {OBJECT_OF(ListedClaim, MEMBERS)};

static const Member GROUNDS_MEMBERS[] = {
    MEMBER(ClaimGrounds, brand, "brand", &TEXT_OR_NULL_SHAPE, "the client's brand, or null"),
    MEMBER(ClaimGrounds, cycle, "cycle", &TEXT_OR_NULL_SHAPE, "the last cycle that was read"),
    MEMBER(ClaimGrounds, basis, "basis", CHOICE_OF(BASIS_NAMES),
           "suggested, unless a reviewer checked each claim in each answer that carries it; a "
           "verdict is always a person's"),
    MEMBER(ClaimGrounds, cycles, "cycles", &TALLY_SHAPE, "how many cycles were read"),
    MEMBER(ClaimGrounds, answers, "answers", &TALLY_SHAPE,
           "all their answers, out of which a claim's are counted"),
    MEMBER(ClaimGrounds, latest_answers, "latestAnswers", &TALLY_SHAPE,
           "those of the last cycle; 0 is not measured"),
};
const Shape CLAIM_GROUNDS_SHAPE = {OBJECT_OF(ClaimGrounds, GROUNDS_MEMBERS)};

const History *claim_op_history(OpCall *call) {
    return OP_OWN(call, history_of_run_whole(call->run, call->job), history_free);
}

const ClaimGroups *claim_op_groups(OpCall *call, const History *history) {
    return history ? OP_OWN(call, claim_groups_new(history, call->job), claim_groups_free) : NULL;
}

static const char *check_as_json(const FactCheck *fact, Arena *arena) {
    g_autoptr(GString) line = g_string_new("");
    shape_write_line(line, &FACT_CHECK_SHAPE, fact);
    return arena_strdup(arena, g_strchomp(line->str));
}

static size_t count_reviewed(const ClaimGroup *group) {
    size_t count = 0;
    FOR_EACH (sighting, group->sightings)
        count += sighting->claim->is_reviewed;
    return count;
}

ClaimGrounds claim_op_grounds(const ClaimGroups *groups) {
    ClaimGrounds grounds = {groups->subject_name,
                            .basis = groups->all.count ? BASIS_REVIEWED : BASIS_SUGGESTED,
                            .cycles = (int64_t)groups->cycles.count};
    FOR_EACH (group, groups->all)
        if (count_reviewed(*group) < (*group)->sightings.count)
            grounds.basis = BASIS_SUGGESTED;
    FOR_EACH (cycle, groups->cycles) {
        grounds.cycle = cycle->cycle->name;
        grounds.latest_answers = (int64_t)cycle->answers.count;
        grounds.answers += grounds.latest_answers;
    }
    return grounds;
}

ListedClaim claim_op_describe(const ClaimGroups *groups, const ClaimGroup *group, Arena *arena) {
    TextList ids = {0};
    ClaimGroupList others = claim_groups_contradicting(groups, group);
    FOR_EACH (other, others)
        *LIST_ADD(arena, ids) = (*other)->id;
    return (ListedClaim){group->id,
                         group->words,
                         group->state,
                         (int64_t)group->sightings.count,
                         claim_in_latest_cycle(groups, group).count,
                         (int64_t)count_reviewed(group),
                         moment_from(group->first_seen, arena),
                         moment_from(group->last_seen, arena),
                         claim_group_count(group, FACET_SURFACES, arena),
                         claim_group_count(group, FACET_SOURCES, arena),
                         text_list_distinct(ids, arena),
                         claim_course_of(groups, group, arena).is_fading,
                         group->check ? group->check->by : NULL,
                         group->check ? check_as_json(group->check->fact, arena) : NULL};
}
