/* answer.list and answer.show. */
#include "measure/answers.h"
#include "base/language.h"
#include "base/text.h"
#include "measure/source_list.h"
#include "ops/explore/among.h"
#include "workflow/answers/list.h"
#include "workflow/answers/source_filter.h"
#include "workflow/review/review.h"
#include "workflow/run/backlog.h"

enum { PIECE_CHARACTERS = 8000 };

typedef struct {
    const char *brand;
    Maybe labels[LABEL_COUNT];
    bool is_reviewed;
} ShownLabels;

typedef struct {
    const char *url, *title;
    bool is_cited;
} ShownLink;

typedef struct {
    const char *id, *prompt_id, *question, *engine;
    Moment at;
    Outcome outcome;
    LIST_OF(ShownLabels) brands;
    const char *text;

    Basis basis;
    int64_t next_offset;
    LIST_OF(ShownLink) sources;
} ShownAnswer;

typedef struct {
    Basis basis;
    int64_t total, page, pages;
    Among among;
    const char *explanation;
    LIST_OF(ShownAnswer) answers;
} AnswersResult;

static const Member LIST_FIELDS[] = {
    EXPLORE_FIELD(question, "question", &TEXT_SHAPE, "only the question with this id"),
    EXPLORE_FIELD(label, "label", &TEXT_SHAPE,
                  "only with this label, like mentioned, not_mentioned, recommended or cited"),
    EXPLORE_FIELD(brand, "brand", &TEXT_SHAPE, "whose label it is (default: the client's)"),
    EXPLORE_FIELD(search, "search", &TEXT_SHAPE, "only the answers with these words"),
    EXPLORE_FIELD(site, "site", &TEXT_SHAPE, "only the answers that cite this site"),
    EXPLORE_FIELD(
        among, "among", CHOICE_OF(AMONG_NAMES),
        "which figure's answers (default: those that a label's rate counts, or else all)"),
    EXPLORE_SCOPE_FIELDS,
    EXPLORE_FIELD(page, "page", &COUNT_SHAPE, "which page to give (default: 1)"),
    EXPLORE_FIELD(page_size, "pageSize", COUNT_FROM(1, 50), "how many to a page (default: 10)"),
};
static const Shape LIST_INPUT = {OBJECT_OF(ExploreInput, LIST_FIELDS)};

static const Member SHOW_FIELDS[] = {
    MEMBER(ExploreInput, id, "id", &TEXT_SHAPE, "the answer's id, from a list of answers"),
    EXPLORE_FIELD(offset, "offset", &TALLY_SHAPE, "the characters of a long answer to pass over"),
    EXPLORE_BASIS_FIELD,
};
static const Shape SHOW_INPUT = {OBJECT_OF(ExploreInput, SHOW_FIELDS)};

static const Member LABEL_MEMBERS[] = {
    MEMBER(ShownLabels, brand, "name", &TEXT_SHAPE, "the brand"),
    MEMBER(ShownLabels, labels[LABEL_MENTIONED], "mentioned", &MAYBE_SHAPE, "null is not judged"),
    MEMBER(ShownLabels, labels[LABEL_RECOMMENDED], "recommended", &MAYBE_SHAPE,
           "null where the question is not about buying"),
    MEMBER(ShownLabels, labels[LABEL_CITED], "cited", &MAYBE_SHAPE,
           "null where the sources are unknown"),
    MEMBER(ShownLabels, is_reviewed, "reviewed", &BOOL_SHAPE,
           "false where these are only a machine's suggestions"),
};
static const Shape LABELS_SHAPE = {OBJECT_OF(ShownLabels, LABEL_MEMBERS)};

#define ANSWER_MEMBERS                                                                \
    MEMBER(ShownAnswer, id, "id", &TEXT_SHAPE, "the id to call it by"),               \
        MEMBER(ShownAnswer, prompt_id, "promptId", &TEXT_SHAPE, "its question's id"), \
        MEMBER(ShownAnswer, question, "question", &TEXT_SHAPE, "what was asked"),     \
        MEMBER(ShownAnswer, engine, "engine", &TEXT_SHAPE, "who answered"),           \
        MEMBER(ShownAnswer, at, "observedAt", &TIME_SHAPE, "when"),                   \
        MEMBER(ShownAnswer, outcome, "outcome", CHOICE_OF(OUTCOME_NAMES),             \
               "how the attempt ended"),                                              \
        MEMBER(ShownAnswer, brands, "brands", LIST_SHAPE_OF(&LABELS_SHAPE), "their labels")

static const Member ROW_MEMBERS[] = {
    ANSWER_MEMBERS,
    MEMBER(ShownAnswer, text, "snippet", &TEXT_OR_NULL_SHAPE, "a few of its words"),
};
static const Shape ROW = {OBJECT_OF(ShownAnswer, ROW_MEMBERS)};

static const Member LIST_MEMBERS[] = {
    MEMBER(AnswersResult, basis, "basis", CHOICE_OF(LABEL_BASES), "the labels that it goes by"),
    MEMBER(AnswersResult, among, "among", CHOICE_OF(AMONG_NAMES),
           "overall is the answers behind the client's rates, and ranking those behind the ranked "
           "brands'; all includes engines that no overall figure counts"),
    EXPLANATION_MEMBER(AnswersResult, explanation),
    MEMBER(AnswersResult, total, "total", &TALLY_SHAPE, "how many there are, on all the pages"),
    MEMBER(AnswersResult, page, "page", &COUNT_SHAPE, "this page, which is empty past the last"),
    MEMBER(AnswersResult, pages, "pages", &COUNT_SHAPE, "how many there are"),
    MEMBER(AnswersResult, answers, "answers", LIST_SHAPE_OF(&ROW), "the last filed first"),
};
static const Shape LIST_RESULT = {OBJECT_OF(AnswersResult, LIST_MEMBERS)};

static const Member LINK_MEMBERS[] = {
    MEMBER(ShownLink, url, "url", &TEXT_OR_NULL_SHAPE, "its address"),
    MEMBER(ShownLink, title, "title", &TEXT_OR_NULL_SHAPE, "its title"),
    MEMBER(ShownLink, is_cited, "cited", &BOOL_SHAPE, "false where it was merely retrieved"),
};
static const Shape LINK = {OBJECT_OF(ShownLink, LINK_MEMBERS)};
static const Shape LINKS = {SHAPE_LIST, .nullable = true, .items = &LINK};

static const Member SHOW_MEMBERS[] = {
    ANSWER_MEMBERS,
    MEMBER(ShownAnswer, basis, "basis", CHOICE_OF(LABEL_BASES), "the labels that it goes by"),
    MEMBER(ShownAnswer, text, "text", &TEXT_OR_NULL_SHAPE, "up to 8,000 characters of it"),
    MEMBER(ShownAnswer, next_offset, "nextOffset", &COUNT_OR_NULL_SHAPE,
           "the offset of the rest, or null"),
    MEMBER(ShownAnswer, sources, "sources", &LINKS, "null where they are unknown"),
};
static const Shape SHOW_RESULT = {OBJECT_OF(ShownAnswer, SHOW_MEMBERS)};

static ShownAnswer describe(const Capture *capture, const char *id, const Panel *panel) {
    return (ShownAnswer){id,
                         capture->prompt_id,
                         panel_find_prompt(panel, capture->prompt_id)->text,
                         capture->conditions.surface,
                         capture->observed_at,
                         capture->outcome};
}

static void add_labels(ShownAnswer *answer, const ObservationSet *attempts,
                       const ObservationEntry *attempt, Arena *arena) {
    if (!attempt || attempt->status != STATUS_VALID)
        return;
    ShownLabels *shown = LIST_ADD(arena, answer->brands);
    shown->brand =
        observation_set_subject_conditions(attempts, attempt->subject_conditions)->subject_name;
    shown->is_reviewed = !(attempt->marks & MARK_UNREVIEWED);
    FOR_EACH_LABEL (label) {
        const LabelSide *side = label_side_of(label, attempt->marks);
        shown->labels[label - LABELS] = side ? MAYBE_FROM(side == &label->yes) : MAYBE_UNKNOWN;
    }
}

static void set_filter(Filters *filters, Filter filter, const char *value, Arena *arena) {
    if (value)
        *LIST_ADD(arena, filters->values[filter]) = value;
}

static bool read_filters(OpCall *call, const ExploreInput *input, Filters *filters) {
    Scope scope = input->scope;
    explore_scope(call, &scope);
    const char *client = roster_client_id(call->open_run->roster);
    const char *label = explore_choose(call, "label", FILTER_LABEL, input->label);
    const char *brand = explore_choose(call, "brand", FILTER_SUBJECT_ID, input->brand);
    bool is_counted = among_counts_label(label) || input->site;
    const char *values[FILTERS] = {
        [FILTER_SURFACE] = scope.surface,
        [FILTER_COHORT] = scope.topic,
        [FILTER_TAG] = scope.tag,
        [FILTER_MARKET] = scope.country,
        [FILTER_LANGUAGE] = scope.language,
        [FILTER_PROMPT] = explore_choose(call, "question", FILTER_PROMPT, input->question),
        [FILTER_LABEL] = label,
        [FILTER_SUBJECT_ID] = brand || !label ? brand : client,
        /* As in the figures, where a question that names the brand never counts. */
        [FILTER_CONTROL] = is_counted && !input->question ? "false" : NULL,
        /* Nor does a site's count hold an answer that has no label on this basis. */
        [FILTER_STATUS] = input->site && client ? STATUS_NAMES[STATUS_VALID] : NULL,
        [FILTER_TEXT] = input->search,
        [FILTER_CITED_SITE] = input->site};
    for (Filter filter = 0; filter < FILTERS; filter++)
        set_filter(filters, filter, values[filter], call->arena);
    return !problems_errors(call->problems);
}

/* An empty list would else pass a mistyped site off as one that is never cited. */
static bool explain_site(OpCall *call, const ExploreInput *input, const char **explanation) {
    Explored explored;
    Grounds grounds;
    if (!explore_open(call, input, &explored, &grounds))
        return false;
    const Citations *citations = explored.results->citations;
    Sources sites = sources_in_scope(citations, SOURCE_SITE, (Scope){0}, call->arena);
    const char *typed = source_filter_site(input->site, call->arena);
    TextList names = {0};
    FOR_EACH (site, sites)
        *LIST_ADD(call->arena, names) = site->name;
    const char *nearest = text_nearest(typed, names);
    if (text_equal(nearest, typed))
        explore_explain(
            call, explanation,
            TR("Some answers of this cycle cite %s, but none of those that were asked for."),
            QUOTE(typed));
    else
        explore_explain(call, explanation,
                        TR("%s is not among the sites that this cycle's answers cite."),
                        QUOTE(typed));
    if (nearest && !text_equal(nearest, typed))
        explore_explain(call, explanation, TR("The nearest that is cited is %s."), QUOTE(nearest));
    if (citations->left_out)
        explore_explain(call, explanation, TR("The sources of some answers are unknown."));
    return true;
}

static void add_rows(OpCall *call, const Listing *listing, AnswersResult *result) {
    FOR_EACH (row, listing->rows) {
        bool is_filed =
            row->capture->id && captures_find(call->open_run->captures, row->capture->id);
        ShownAnswer answer =
            describe(row->capture, is_filed ? row->capture->id : row->judged.items->attempt->id,
                     call->panel);
        answer.text = row->capture->text ? row->snippet.text : NULL;
        FOR_EACH (judged, row->judged)
            add_labels(&answer, listing->attempts, judged->attempt, call->arena);
        *LIST_ADD(call->arena, result->answers) = answer;
    }
}

static bool list_answers(OpCall *call, const void *given, void *value) {
    const ExploreInput *input = given;
    AnswersResult *result = value;
    ListQuery query = {
        .basis = explore_basis(call, input), (size_t)input->page - 1, (size_t)input->page_size};
    g_autoptr(AnswerSearch) search = answer_search_new(call->open_run);
    g_auto(Listing) listing = {0};
    if (!read_filters(call, input, &query.filters) ||
        !among_narrow(call, input, &query.filters, &result->among, &result->explanation) ||
        !answer_list(search, call->open_run, &query, &listing, call->arena))
        return false;
    OP_OWN(call, observation_set_share(listing.attempts), observation_set_free);
    result->basis = observation_set_run_context(listing.attempts)->basis;
    result->total = (int64_t)listing.answers;
    result->page = input->page;
    result->pages = (int64_t)listing.pages;
    if (listing.page == query.page)
        add_rows(call, &listing, result);
    return listing.answers || !input->site || explain_site(call, input, &result->explanation);
}

const Operation OPERATION_ANSWER_LIST = {
    "answer.list",
    "List the answers behind a figure",
    "Each comes with a few of its words, and with its labels.",
    EXPLORE_OPERATION(&LIST_INPUT, &LIST_RESULT),
    .defaults = &(const ExploreInput){.page = 1, .page_size = 10},
    .run = list_answers,
};

static const char *skip_characters(const char *text, int64_t count) {
    for (; count > 0 && *text; count--)
        text_next(&text);
    return text;
}

static void add_text(ShownAnswer *answer, const Capture *capture, int64_t offset, Arena *arena) {
    if (!capture->text)
        return;
    const char *start = skip_characters(capture->text, offset);
    const char *end = skip_characters(start, PIECE_CHARACTERS);
    answer->text = arena_strndup(arena, start, (size_t)(end - start));
    answer->next_offset = *end ? offset + PIECE_CHARACTERS : 0;
    if (capture_sources_are_unknown(capture))
        return;
    FOR_EACH (source, capture->sources)
        *LIST_ADD(arena, answer->sources) = (ShownLink){source->url, source->title, source->cited};
    if (!answer->sources.count)
        LIST_SET_EMPTY(arena, answer->sources);
}

static const Capture *show_captured(const OpenRun *counted, const CaptureEntry *entry,
                                    ShownAnswer *answer, Arena *arena) {
    const Capture *capture = open_run_read_capture(counted, entry, arena);
    if (!capture)
        return NULL;
    *answer = describe(capture, capture->id, counted->panel);
    FOR_EACH (tracked, counted->roster->subjects)
        add_labels(answer, counted->attempts,
                   review_find(counted, capture->id, tracked->subject.id), arena);
    return capture;
}

static const Capture *show_uncaptured(const OpenRun *counted, const ObservationEntry *attempt,
                                      ShownAnswer *answer, Arena *arena) {
    const Observation *observation = open_run_read_observation(counted, attempt, arena);
    if (!observation)
        return NULL;
    const Capture *capture = review_capture_of(observation, arena);
    *answer = describe(capture, attempt->id, counted->panel);
    Answers answers = answers_of(counted->attempts, arena);
    ObservationEntries mates =
        attempt->status == STATUS_VALID ? answers_find(&answers, attempt) : (ObservationEntries){0};
    FOR_EACH (mate, mates)
        add_labels(answer, counted->attempts, *mate, arena);
    return capture;
}

static bool show_answer(OpCall *call, const void *given, void *value) {
    const ExploreInput *input = given;
    ShownAnswer *answer = value;
    Basis basis = explore_basis(call, input);
    backlog_of(call->open_run);
    OpenRun counted = *call->open_run;
    counted.attempts =
        OP_OWN(call, review_attempts_new(call->open_run, basis), observation_set_free);
    if (!counted.attempts)
        return false;
    const ObservationEntry *attempt = observation_set_find(counted.attempts, input->id);
    const CaptureEntry *entry = attempt ? review_find_capture(&counted, attempt)
                                        : captures_find(counted.captures, input->id);
    if (!attempt && !entry)
        return problems_add(call->problems, RULE_RECORD_UNKNOWN, AT_FIELD("id"),
                            "This cycle has no answer with the id %s.\n"
                            "Take the id from a list of the same cycle's answers.",
                            QUOTE(input->id));
    const Capture *capture = entry ? show_captured(&counted, entry, answer, call->arena)
                                   : show_uncaptured(&counted, attempt, answer, call->arena);
    if (capture)
        add_text(answer, capture, input->offset, call->arena);
    answer->basis = observation_set_run_context(counted.attempts)->basis;
    return capture != NULL;
}

const Operation OPERATION_ANSWER_SHOW = {
    "answer.show",
    "Show one answer",
    "It gives the answer's words, its sources and each brand's labels.",
    EXPLORE_OPERATION(&SHOW_INPUT, &SHOW_RESULT),
    .run = show_answer,
};
