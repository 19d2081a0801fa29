#include "ops/records/suggest.h"

#include "ops/context.h"
#include "suggest/labeller.h"
#include "workflow/review/review.h"

static const Member FIELDS[] = {
    MEMBER(SuggestInput, answers, "input", &FILE_SHAPE,
           "the answers (default: the run's that await review)", .optional = true,
           .label = "Answers"),
    MEMBER(SuggestInput, subjects, "subjects", &FILE_SHAPE,
           "a JSON list of {id, name, domain, aliases} (default: the run's)", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(SuggestInput, FIELDS)};

typedef struct {
    const char *id;
    Answer answer;
    Suggestions ahead; /* empty unless it was labelled as it was read */
} NamedAnswer;

static const Shape LINKS = {SHAPE_LIST, .items = &TEXT_SHAPE, .nullable = true};
static const Member ANSWER_MEMBERS[] = {
    MEMBER(NamedAnswer, id, "id", &FILLED_TEXT_SHAPE, "an id for the answer"),
    MEMBER(NamedAnswer, answer.text, "text", &TEXT_SHAPE,
           "the whole answer, as Markdown or plain text"),
    MEMBER(NamedAnswer, answer.language, "language", &TEXT_OR_NULL_SHAPE,
           "its language, like en or fr", .optional = true),
    MEMBER(NamedAnswer, answer.source_urls, "sourceUrls", &LINKS, "the links that it cites",
           .optional = true),
    MEMBER(NamedAnswer, answer.question, "question", &TEXT_OR_NULL_SHAPE,
           "the question that it answers", .optional = true),
};
static const Shape NAMED_ANSWER = {OBJECT_OF(NamedAnswer, ANSWER_MEMBERS), .open = true};

typedef struct {
    int64_t start, end;
    const char *text;
} Passage;

typedef LIST_OF(Passage) Passages;

typedef struct {
    Passages mentions, recommendations, order;
} Grounds;

struct SuggestionLine {
    const char *answer_id;
    const char *subject_id;
    Suggestion suggestion;
    Grounds spans;
};

typedef struct {
    LIST_OF(SuggestionLine) lines;
} Result;

static const Member PASSAGE_MEMBERS[] = {
    MEMBER(Passage, start, "start", &TALLY_SHAPE, "its first byte in the answer's visible text"),
    MEMBER(Passage, end, "end", &TALLY_SHAPE, "the byte after its last"),
    MEMBER(Passage, text, "text", &TEXT_SHAPE, "its words"),
};
static const Shape PASSAGE = {OBJECT_OF(Passage, PASSAGE_MEMBERS)};
static const Shape PASSAGES = {SHAPE_LIST, .items = &PASSAGE};
static const Member GROUNDS_MEMBERS[] = {
    MEMBER(Grounds, mentions, "mentions", &PASSAGES, "each time that the subject is named"),
    MEMBER(Grounds, recommendations, "recommendations", &PASSAGES, "the passages that offer it"),
    MEMBER(Grounds, order, "order", &PASSAGES, "what says or shows that the list is ranked"),
};
static const Shape GROUNDS = {OBJECT_OF(Grounds, GROUNDS_MEMBERS)};

#define LINE(...) MEMBER(SuggestionLine, __VA_ARGS__)
static const Member LINE_MEMBERS[] = {
    LINE(answer_id, "answerId", &TEXT_SHAPE, "the answer"),
    LINE(subject_id, "subjectId", &TEXT_SHAPE, "the subject"),
    LINE(suggestion.mentioned, "mentioned", &BOOL_SHAPE, "whether the answer identifies it"),
    LINE(suggestion.recommended, "recommended", &BOOL_SHAPE, "whether the answer offers it"),
    LINE(suggestion.citation_urls, "citationUrls", &TEXTS_SHAPE, "the cited links on its domain"),
    LINE(suggestion.explicitly_ordered, "explicitlyOrdered", &BOOL_SHAPE,
         "whether the answer ranks its providers"),
    LINE(suggestion.subject_position, "subjectPosition", &COUNT_OR_NULL_SHAPE, "its rank"),
    LINE(suggestion.list_length, "listLength", &COUNT_OR_NULL_SHAPE, "how many are ranked"),
    LINE(suggestion.sure, "sure", &BOOL_SHAPE, "false where a reviewer should look first"),
    LINE(suggestion.judge, "judge", &TEXT_OR_NULL_SHAPE, "the model that had a say in these labels",
         .optional = true),
    LINE(spans, "spans", &GROUNDS, "the words behind the labels"),
    LINE(suggestion.claims, "claims", &TEXTS_SHAPE, "sentences about it that look checkable"),
};
const Shape SUGGESTION_LINE_SHAPE = {OBJECT_OF(SuggestionLine, LINE_MEMBERS)};

static const Member MEMBERS[] = {
    MEMBER(Result, lines, "suggestions", LIST_SHAPE_OF(&SUGGESTION_LINE_SHAPE),
           "one for each answer and subject"),
};
static const Shape RESULT = {OBJECT_OF(Result, MEMBERS)};

typedef struct {
    OpCall *call;
    const SuggestInput *input;
    Result *result;
    Arena *scratch; /* emptied after each answer */
    const Roster *roster;
    const Labeller *labeller; /* for answers that are not a run's */
} Labelling;

static Passages quote(Spans spans, const char *visible, Arena *arena) {
    Passages passages = {0};
    FOR_EACH (span, spans)
        *LIST_ADD(arena, passages) =
            (Passage){(int64_t)span->start, (int64_t)span->end,
                      arena_strndup(arena, visible + span->start, span->end - span->start)};
    return passages;
}

/* `wanted` has a flag for each subject; NULL stands for all. */
static void give_lines(const Labelling *labelling, const char *id, const Suggestions *all,
                       const bool *wanted) {
    Arena *scratch = labelling->scratch, *lasting = labelling->call->arena;
    for (size_t i = 0; i < all->subjects.count; i++) {
        if (wanted && !wanted[i])
            continue;
        const Suggestion *suggestion = &all->subjects.items[i];
        SuggestionLine line = {id,
                               labelling->roster->subjects.items[i].subject.id,
                               *suggestion,
                               {quote(suggestion->mentions, all->visible, scratch),
                                quote(suggestion->recommendations, all->visible, scratch),
                                quote(suggestion->order_cues, all->visible, scratch)}};
        if (labelling->input->take)
            labelling->input->take(&line, labelling->input->context);
        else
            *LIST_ADD(lasting, labelling->result->lines) =
                *(SuggestionLine *)shape_copy(&SUGGESTION_LINE_SHAPE, &line, lasting);
    }
    arena_reset(scratch);
}

static bool take_pending(const Pending *pending, void *context) {
    give_lines(context, pending->capture->id, &pending->suggestions, pending->awaits);
    return true;
}

static bool label_pending(Labelling *labelling) {
    OpCall *call = labelling->call;
    if (input_file_is_given(labelling->input->subjects))
        return op_refuse(call, "subjects",
                         NAME_FIELD("subjects") " goes with " NAME_FIELD(
                             "input") ".\nGive both, or in a run neither.");
    if (!op_load_run(call))
        return false;
    labelling->roster = call->open_run->roster;
    return review_each_pending(call->open_run, take_pending, labelling);
}

static void pass_over(G_GNUC_UNUSED const Record *record, G_GNUC_UNUSED Check *check,
                      G_GNUC_UNUSED void *context) {}

/* Answers of an ordinary length are labelled on all cores. Others wait their turn, since the labels
 * of a whole chunk of tiny or huge ones would take much memory. */
static void label_ahead(void *value, Check *check, const void *context) {
    enum { BYTES_MIN = 1024, BYTES_MAX = 32 * 1024 };
    const Labelling *labelling = context;
    NamedAnswer *named = value;
    size_t length = named->answer.text ? strlen(named->answer.text) : 0;
    if (length >= BYTES_MIN && length <= BYTES_MAX)
        named->ahead = labeller_suggest(labelling->labeller, &named->answer, check->arena);
}

static void take_answer(const Record *record, G_GNUC_UNUSED Check *check, void *context) {
    const Labelling *labelling = context;
    const NamedAnswer *named = record->value;
    if (!record->well_shaped)
        return;
    Suggestions all =
        named->ahead.subjects.count
            ? named->ahead
            : labeller_suggest(labelling->labeller, &named->answer, labelling->scratch);
    give_lines(labelling, named->id, &all, NULL);
}

static Roster *load_roster(OpCall *call, const SuggestInput *input) {
    InputFile file = input->subjects;
    if (!input_file_is_given(file)) {
        file.name = file.path = op_open(call, PATHS(input->answers.path))
                                    ? op_path_or_run_file(call, NULL, "subjects", RUN_SUBJECTS)
                                    : NULL;
        if (!file.path)
            return NULL;
        if (!fs_exists(file.path))
            return roster_of_panel(call->panel);
    }
    const InputFile *read = op_read_file(call, &file, JSON_BYTES_MAX);
    return read ? roster_parse(read->bytes, read->length, read->name, call->problems) : NULL;
}

static bool label_file(Labelling *labelling) {
    OpCall *call = labelling->call;
    g_autoptr(Roster) roster = load_roster(call, labelling->input);
    if (roster && !roster->subjects.count)
        return op_refuse(
            call, "subjects",
            "There are no subjects to look for.\nAdd one with " NAME_OPERATION(
                "subject.add") ", or list some in " NAME_FIELD_AS("subjects", "FILE") ".");
    const RecordInput *source = roster ? op_open_records(call, labelling->input->answers) : NULL;
    /* The file is checked first, so that a refused one gives no line. */
    if (!source || !reader_run(&(Reader){&NAMED_ANSWER, .take = pass_over}, source, call->job))
        return false;
    g_autoptr(Labeller) labeller = labeller_new(roster);
    labelling->roster = roster;
    labelling->labeller = labeller;
    return reader_run(&(Reader){&NAMED_ANSWER, label_ahead, take_answer, labelling}, source,
                      call->job);
}

static bool run(OpCall *call, const void *input, void *result) {
    g_autoptr(Arena) scratch = arena_new();
    Labelling labelling = {call, input, result, scratch};
    return input_file_is_given(labelling.input->answers) ? label_file(&labelling)
                                                         : label_pending(&labelling);
}

const Operation OPERATION_SUGGEST = {
    "suggest",
    "Suggest labels for answers, with the words behind each",
    "It reads records of {id, text, language, sourceUrls}, and gives a line of JSON for each "
    "answer and subject. It runs on this machine and writes no file. A suggestion is not a review: "
    "look first at those where `sure` is false.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_REVIEWER,
    .is_long = true,
    .run = run,
};
