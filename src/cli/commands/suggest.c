#include "ops/records/suggest.h"
#include "cli/output.h"

typedef struct {
    const Call *call;
    GString *text;
} Printer;

static void print_line(const SuggestionLine *line, void *context) {
    const Printer *printer = context;
    shape_write_line(g_string_truncate(printer->text, 0), &SUGGESTION_LINE_SHAPE, line);
    say_rendered(printer->call, printer->text);
}

static void free_text(GString *text) {
    g_string_free(text, TRUE);
}

static void print_as_they_come(Call *call) {
    SuggestInput *input = call->op->input;
    /* A bar would be drawn among the lines. */
    if (!input_file_is_given(input->answers))
        call->job.progress = NULL;
    if (call->json)
        return;
    Printer *printer = ARENA_NEW(call->arena, Printer, 1);
    *printer = (Printer){call, OP_OWN(call->op, g_string_new(""), free_text)};
    input->take = print_line;
    input->context = printer;
}

static void say_no_more(G_GNUC_UNUSED Call *call, G_GNUC_UNUSED const void *result) {}

const Command COMMAND_SUGGEST = {
    .operation = &OPERATION_SUGGEST,
    .example = "suggest --input answers.jsonl --subjects subjects.json",
    .options =
        OPTIONS({"input", "FILE",
                 "the answers, or - for standard input (default: the run's that await review)"},
                {"subjects"}, DIR_OPTION),
    .prepare = print_as_they_come,
    .say = say_no_more,
};
