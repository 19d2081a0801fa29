#include "cli/args.h"
#include "cli/context.h"
#include "render/suggestion_json.h"
#include "store/reader.h"
#include "suggest/labeller.h"

#include <unistd.h>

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

/* Lines wait in a spool, so that a refused file prints none. */
typedef struct {
    const Roster *roster;
    const Labeller *labeller;
    Arena *scratch;
    JsonWriter writer;
    Spool *lines; /* NULL under --json, where they stay in the writer's list */
} Labelling;

static void take_answer(const Record *record, Check *check, void *context) {
    Labelling *labelling = context;
    JsonWriter *writer = &labelling->writer;
    if (!record->well_shaped)
        return;
    const NamedAnswer *named = record->value;
    arena_reset(labelling->scratch);
    Suggestions all = labeller_suggest(labelling->labeller, &named->answer, labelling->scratch);
    for (size_t i = 0; i < all.subjects.count; i++) {
        json_open_object(writer, NULL);
        json_put_text(writer, "answerId", named->id);
        json_put_text(writer, "subjectId", labelling->roster->subjects.items[i].subject.id);
        suggestion_write_members(writer, &all.subjects.items[i], all.visible, labelling->scratch);
        json_close_object(writer);
    }
    if (labelling->lines) {
        spool_add(labelling->lines, writer->out->str, writer->out->len, check->problems);
        g_string_truncate(writer->out, 0);
    }
}

static void label_all(Call *call, const Roster *roster, const Source *source) {
    g_autoptr(Labeller) labeller = labeller_new(roster);
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(Spool) lines = call->json ? NULL : spool_new();
    Labelling labelling = {roster, labeller, scratch, json_writer(text, JSON_ONE_LINE), lines};
    if (call->json)
        json_open_list(&labelling.writer, NULL);
    if (!reader_run(&(Reader){&NAMED_ANSWER, NULL, take_answer, &labelling}, source, &call->job))
        return;
    if (call->json) {
        json_close_list(&labelling.writer);
        json_put_raw(&call->result, "suggestions", g_strchomp(text->str));
    } else if (!spool_write_to(lines, STDOUT_FILENO)) {
        fs_fail(call->problems, "write", "standard output");
    }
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
    if (fs_is_stdin(input) && fs_is_stdin(args_text_or(call, "subjects", ""))) {
        args_refuse(call, "Standard input cannot hold both the answers and the subjects.\nName a "
                          "file for one of them. ");
        return;
    }
    g_autoptr(Roster) roster = load_roster(call);
    if (roster && !roster->subjects.count) {
        args_refuse(call, "There are no subjects to look for.\nAdd one with `geoloop subject add`, "
                          "or list some in --subjects FILE. ");
        return;
    }
    g_autoptr(Source) source = roster ? source_open_input(input, call->problems) : NULL;
    if (source)
        label_all(call, roster, source);
}

const Command COMMAND_SUGGEST = {
    "suggest",
    "Suggest labels for answers, with the words behind each",
    "It reads records of {id, text, language, sourceUrls}, and prints a line of JSON for each "
    "answer "
    "and subject. It runs on this machine and writes no file. A suggestion is not a review: look "
    "first at those where `sure` is false.",
    "suggest --input answers.jsonl --subjects subjects.json",
    .options = OPTIONS(
        {"input", "FILE", "the answers, or - for standard input", OPTION_REQUIRED | OPTION_PATH},
        {"subjects", "FILE", "a JSON list of {id, name, domain, aliases} (default: the run's)",
         OPTION_PATH},
        DIR_OPTION),
    .run = run,
};
