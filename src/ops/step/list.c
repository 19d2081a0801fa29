#include "ops/step/step.h"
#include "render/report/step_words.h"

static const Member FIELDS[] = {
    STEP_FIELD(lists_dismissed, "dismissed", &BOOL_SHAPE, "list the dismissed steps instead"),
    STEP_FIELD(limit, "limit", COUNT_FROM(1, 5000), "the most steps to give (default: 20)"),
    STEP_BASIS_FIELD,
};
static const Shape INPUT = {OBJECT_OF(StepInput, FIELDS)};

static const Member COUNT_MEMBERS[] = {
    MEMBER(StepCount, text, "name", &TEXT_SHAPE, "what is counted"),
    MEMBER(StepCount, answers, "answers", &TALLY_SHAPE, "the answers that have it"),
};
static const Shape COUNT = {OBJECT_OF(StepCount, COUNT_MEMBERS)};

static const Member STEP_MEMBERS[] = {
    MEMBER(ListedStep, id, "id", &TEXT_SHAPE, "the id to call it by"),
    MEMBER(ListedStep, kind, "kind", CHOICE_OF(STEP_KIND_NAMES), "the rule that found it"),
    MEMBER(ListedStep, tier, "tier", &TALLY_SHAPE, "its group in the order, from 1 to 3"),
    MEMBER(ListedStep, title, "title", &TEXT_SHAPE, "what to do"),
    MEMBER(ListedStep, reason, "reason", &TEXT_SHAPE, "what shows it"),
    MEMBER(ListedStep, about, "about", &TEXT_SHAPE, "its crawlers, page, claim or topic"),
    MEMBER(ListedStep, url, "url", &TEXT_OR_NULL_SHAPE, "the page to change"),
    MEMBER(ListedStep, fault, "fault", &TEXT_OR_NULL_SHAPE, "what is wrong with the page"),
    MEMBER(ListedStep, answers, "answers", &TALLY_SHAPE, "the answers that it touches"),
    MEMBER(ListedStep, observation_ids, "observationIds", &TEXTS_SHAPE,
           "an observation of each of those"),
    MEMBER(ListedStep, prompt_ids, "promptIds", &TEXTS_SHAPE, "the questions for its action"),
    MEMBER(ListedStep, read_at, "readAt", &TIME_OR_NULL_SHAPE,
           "when the page that shows it was read, or null"),
    MEMBER(ListedStep, shown_by, "shownBy", &TEXT_OR_NULL_SHAPE,
           "the rule, tag, status or passage that shows it"),
    MEMBER(ListedStep, names, "names", &TEXTS_SHAPE, "the blocked crawlers, or the named rivals"),
    MEMBER(ListedStep, source, "source", &TEXT_OR_NULL_SHAPE, "the page that carries the claim"),
    MEMBER(ListedStep, pages, "pages", LIST_SHAPE_OF(&COUNT), "the pages that its answers cite"),
    MEMBER(ListedStep, searches, "searches", LIST_SHAPE_OF(&COUNT),
           "the searches that the engines ran"),
    MEMBER(ListedStep, action, "action", &TEXT_OR_NULL_SHAPE, "its open action, or null"),
    MEMBER(ListedStep, dismissed_at, "dismissedAt", &TIME_OR_NULL_SHAPE,
           "when it was dismissed, or null"),
};
static const Shape STEP = {OBJECT_OF(ListedStep, STEP_MEMBERS)};

static const Member MEMBERS[] = {
    MEMBER(StepListResult, steps, "steps", LIST_SHAPE_OF(&STEP), "the steps, in their order"),
    MEMBER(StepListResult, total, "total", &TALLY_SHAPE, "how many there are, without the limit"),
    MEMBER(StepListResult, dismissed, "dismissed", &TALLY_SHAPE, "how many are dismissed"),
    MEMBER(StepListResult, sources_unknown, "sourcesUnknown", &TALLY_SHAPE,
           "the answers whose sources are unknown"),
    MEMBER(StepListResult, basis, "basis", CHOICE_OF(BASIS_NAMES), "the labels that it goes by"),
    MEMBER(StepListResult, checked_at, "siteCheckedAt", &TIME_OR_NULL_SHAPE,
           "when a page was last fetched, or null"),
    MEMBER(StepListResult, lacks, "missing", LIST_SHAPE_OF(CHOICE_OF(STEP_LACK_NAMES)),
           "the evidence that is yet to be gathered"),
};
static const Shape RESULT = {OBJECT_OF(StepListResult, MEMBERS)};

static StepCounts never_missing(StepCounts counts, Arena *arena) {
    if (!counts.count)
        LIST_SET_EMPTY(arena, counts);
    return counts;
}

static ListedStep describe(const RankedStep *step, const char *client, Arena *arena) {
    TextList ids = {0};
    FOR_EACH (answer, step->answers)
        *LIST_ADD(arena, ids) = (*answer)->id;
    return (ListedStep){step->id,
                        step->kind,
                        step_tier(step),
                        step_title(step, client, arena),
                        step_reason(step, client, arena),
                        step->about,
                        step->url,
                        step->kind == STEP_UNBLOCK_PAGE ? STEP_FAULT_NAMES[step->fault] : NULL,
                        (int64_t)step->answers.count,
                        text_list_distinct(ids, arena),
                        text_list_distinct(step->prompt_ids, arena),
                        step->read_at,
                        step->shown_by,
                        text_list_distinct(step->names, arena),
                        step->source,
                        never_missing(step->pages, arena),
                        never_missing(step->searches, arena),
                        step->action_ref,
                        step->dismissal ? step->dismissal->at : (Moment){0}};
}

static bool run(OpCall *call, const void *given, void *value) {
    const StepInput *input = given;
    StepListResult *result = value;
    const ResultsOwner *owner = step_op_results(call, input);
    if (!owner)
        return false;
    const Results *results = &owner->results;
    RankedSteps dismissed = steps_dismissed(results->steps, call->arena);
    RankedSteps steps = input->lists_dismissed
                            ? dismissed
                            : steps_standing(results->steps, (Scope){0}, call->arena);
    *result = (StepListResult){.total = (int64_t)steps.count,
                               (int64_t)dismissed.count,
                               results->citations->left_out,
                               observation_set_run_context(results->report->attempts)->basis,
                               results->site_checked_at,
                               results->lacks};
    if (!result->lacks.count)
        LIST_SET_EMPTY(call->arena, result->lacks);
    steps.count = MIN(steps.count, (size_t)input->limit);
    LIST_SET_EMPTY(call->arena, result->steps);
    FOR_EACH (step, steps)
        *LIST_ADD(call->arena, result->steps) =
            describe(step, step_op_client(results), call->arena);
    return true;
}

const Operation OPERATION_STEP_LIST = {
    "step.list",
    "List the next steps",
    "What keeps engines out comes first, then other faults, then the rest. Within each group, the "
    "step that touches the most answers leads. Nothing is fetched.",
    .input = &INPUT,
    .defaults = &(const StepInput){.limit = 20},
    .result = &RESULT,
    .role = ROLE_VIEWER,
    .needs = NEEDS_JOURNALS,
    .is_long = true,
    .run = run,
};
