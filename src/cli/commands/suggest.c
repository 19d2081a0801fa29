#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "render/run/suggestion_json.h"
#include "store/reader.h"
#include "suggest/labeller.h"
#include "workflow/review/review.h"

typedef struct {
    const char *id;
    Answer answer;
} NamedAnswer;

static const Shape LINKS = {SHAPE_LIST, .items = &TEXT_SHAPE, .nullable = true};
static const Member MEMBERS[] = {
    MEMBER(NamedAnswer, id, "id", &FILLED_TEXT_SHAPE, "an id for the answer"),
    MEMBER(NamedAnswer, answer.text, "text", &TEXT_SHAPE,
           "the whole answer, as Markdown or plain text"),
    MEMBER(NamedAnswer, answer.language, "language", &TEXT_OR_NULL_SHAPE,
           "its language, like en or fr", .optional = true),
    MEMBER(NamedAnswer, answer.source_urls, "sourceUrls", &LINKS, "the links that it cites",
           .optional = true),
};
static const Shape NAMED_ANSWER = {OBJECT_OF(NamedAnswer, MEMBERS), .open = true};

typedef struct {
    const Call *call;
    const Roster *roster;
    const Labeller *labeller;
    Arena *scratch;
    JsonWriter *writer;
} Labelling;

static void pass_over(G_GNUC_UNUSED const Record *record, G_GNUC_UNUSED Check *check,
                      G_GNUC_UNUSED void *context) {}

/* `wanted` has a flag for each subject; NULL stands for all. */
static void put_answer(const Labelling *labelling, const char *id, const Suggestions *all,
                       const bool *wanted) {
    JsonWriter *writer = labelling->writer;
    for (size_t i = 0; i < all->subjects.count; i++) {
        if (wanted && !wanted[i])
            continue;
        json_open_object(writer, NULL);
        json_put_text(writer, "answerId", id);
        json_put_text(writer, "subjectId", labelling->roster->subjects.items[i].subject.id);
        suggestion_write_members(writer, &all->subjects.items[i], all->visible, labelling->scratch);
        json_close_object(writer);
    }
    if (!labelling->call->json) {
        say_rendered(labelling->call, writer->out);
        g_string_truncate(writer->out, 0);
    }
    arena_reset(labelling->scratch);
}

static void take_answer(const Record *record, G_GNUC_UNUSED Check *check, void *context) {
    const Labelling *labelling = context;
    const NamedAnswer *named = record->value;
    if (!record->well_shaped)
        return;
    Suggestions all = labeller_suggest(labelling->labeller, &named->answer, labelling->scratch);
    put_answer(labelling, named->id, &all, NULL);
}

static bool take_pending(const Pending *pending, void *context) {
    put_answer(context, pending->capture->id, &pending->suggestions, pending->awaits);
    return true;
}

/* With no source, the answers are those of the open run that await review. */
static void label_all(Call *call, const Roster *roster, const RecordInput *source) {
    /* The file is checked first, so that a refused one prints no line. */
    if (source && !reader_run(&(Reader){&NAMED_ANSWER, .take = pass_over}, source, &call->job))
        return;
    g_autoptr(Labeller) labeller = source ? labeller_new(roster) : NULL;
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GString) text = g_string_new("");
    JsonWriter lines = json_writer(text, JSON_ONE_LINE);
    Labelling labelling = {call, roster, labeller, scratch, call->json ? &call->result : &lines};
    if (call->json)
        json_open_list(&call->result, "suggestions");
    if (source)
        reader_run(&(Reader){&NAMED_ANSWER, NULL, take_answer, &labelling}, source, &call->job);
    else
        review_each_pending(call->open_run, take_pending, &labelling);
    if (call->json)
        json_close_list(&call->result);
}

static void label_pending(Call *call) {
    if (args_has(call, "subjects")) {
        args_refuse(call, "--subjects goes with --input.\nGive both, or in a run neither. ");
        return;
    }
    /* A bar would be drawn among the lines. */
    call->job.progress = NULL;
    if (context_load_run(call))
        label_all(call, call->open_run->roster, NULL);
}

static Roster *load_roster(Call *call) {
    bool is_named = args_has(call, "subjects");
    if (!is_named && !context_open(call, PATHS(args_text(call, "input"))))
        return NULL;
    const char *path = context_file(call, "subjects", RUN_SUBJECTS);
    if (!path)
        return NULL;
    if (!is_named && !fs_exists(path))
        return roster_of_panel(call->panel);
    g_autoptr(GString) bytes = fs_read_file(path, JSON_BYTES_MAX, call->problems);
    return bytes ? roster_parse(bytes->str, bytes->len, fs_display_name(path), call->problems)
                 : NULL;
}

static void run(Call *call) {
    const char *input = args_text(call, "input");
    if (!input) {
        label_pending(call);
        return;
    }

    g_autoptr(Roster) roster = load_roster(call);
    if (roster && !roster->subjects.count) {
        args_refuse(call, "There are no subjects to look for.\nAdd one with `geoloop subject add`, "
                          "or list some in --subjects FILE. ");
        return;
    }
    g_autoptr(RecordInput) source = roster ? record_input_open_input(input, call->problems) : NULL;
    if (source)
        label_all(call, roster, source);
}

const Command COMMAND_SUGGEST = {
    "suggest",
    "Suggest labels for answers, with the words behind each",
    "It reads records of {id, text, language, sourceUrls}, and prints a line of JSON for each "
    "answer and subject. It runs on this machine and writes no file. A suggestion is not a review: "
    "look first at those where `sure` is false.",
    "suggest --input answers.jsonl --subjects subjects.json",
    .options =
        OPTIONS({"input", "FILE",
                 "the answers, or - for standard input (default: the run's that await review)",
                 OPTION_PATH},
                {"subjects", "FILE",
                 "a JSON list of {id, name, domain, aliases} (default: the run's)", OPTION_PATH},
                DIR_OPTION),
    .run = run,
};
