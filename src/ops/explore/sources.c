#include "measure/source_list.h"
#include "ops/explore/explore.h"

typedef struct {
    const char *name;
    Owner owner;
    int64_t answers;
} ShownSource;

typedef struct {
    Grounds grounds;
    int64_t sourced, unsourced;
    LIST_OF(ShownSource) sources;
} SourcesResult;

static const char *const KINDS[] = {[SOURCE_SITE] = "sites", [SOURCE_PAGE] = "pages", NULL};

static const Member FIELDS[] = {
    EXPLORE_FIELD(source_kind, "by", CHOICE_OF(KINDS), "what to count (default: sites)"),
    EXPLORE_FIELD(lists_gaps, "gaps", &BOOL_SHAPE,
                  "only others' pages, in answers that name a rival and not the client"),
    EXPLORE_SCOPE_FIELDS,
};
static const Shape INPUT = {OBJECT_OF(ExploreInput, FIELDS)};

static const Member SOURCE_MEMBERS[] = {
    MEMBER(ShownSource, name, "name", &TEXT_SHAPE, "the site or page"),
    MEMBER(ShownSource, owner, "owner", CHOICE_OF(OWNER_NAMES), "whose it is"),
    MEMBER(ShownSource, answers, "answers", &TALLY_SHAPE, "the answers that cite it"),
};
static const Shape SOURCE = {OBJECT_OF(ShownSource, SOURCE_MEMBERS)};

static const Member MEMBERS[] = {
    GROUNDS_MEMBER(SourcesResult),
    MEMBER(SourcesResult, sourced, "answersWithSources", &TALLY_SHAPE,
           "the answers whose sources are known, out of which all others are counted"),
    MEMBER(SourcesResult, unsourced, "sourcesUnknown", &TALLY_SHAPE,
           "the answers whose sources are unknown"),
    MEMBER(SourcesResult, sources, "sources", LIST_SHAPE_OF(&SOURCE), "the most cited first"),
};
static const Shape RESULT = {OBJECT_OF(SourcesResult, MEMBERS)};

static bool run(OpCall *call, const void *given, void *value) {
    const ExploreInput *input = given;
    SourcesResult *result = value;
    Arena *arena = call->arena;
    Explored explored;
    if (!explore_open(call, input, &explored, &result->grounds))
        return false;
    const Citations *cited = explored.results->citations;
    Scope scope = explored.scope;
    result->sourced = (int64_t)scope_select(scope, cited->attempts, cited->sourced, arena).count;
    result->unsourced =
        (int64_t)scope_select(scope, cited->attempts, cited->unsourced, arena).count;
    Sources sources = input->lists_gaps ? sources_of_gaps(cited, scope, arena)
                                        : sources_in_scope(cited, input->source_kind, scope, arena);
    FOR_EACH (source, sources)
        *LIST_ADD(arena, result->sources) =
            (ShownSource){source->name, source->owner, (int64_t)source->answers.count};
    return true;
}

const Operation OPERATION_FIGURES_SOURCES = {
    "figures.sources",
    "List the sites and pages that answers cite",
    "The counts pool the engines, so they are a list of work and not a rate.",
    EXPLORE_OPERATION(&INPUT, &RESULT),
    .run = run,
};
