#include "cli/output.h"
#include "workflow/import/history_import.h"

static const char *list_quoted(TextList texts, Arena *arena) {
    TextList quoted = {0};
    FOR_EACH (text, texts)
        *LIST_ADD(arena, quoted) = arena_strdup(arena, QUOTE(*text));
    return arena_take(arena, text_list_join(quoted, ", "));
}

static void say_columns(Call *call, const ImportResult *result) {
    TextList fields = {0};
    FOR_EACH (taken, result->columns)
        *LIST_ADD(call->arena, fields) = taken->field;
    fields = text_list_distinct(fields, call->arena);
    say(call, "Columns\n");
    FOR_EACH (field, fields) {
        TextList titles = {0};
        FOR_EACH (taken, result->columns)
            if (text_equal(taken->field, *field))
                *LIST_ADD(call->arena, titles) = taken->column;
        say(call, "  %-9s %s\n", *field, list_quoted(titles, call->arena));
    }
    if (result->unread_columns.count)
        say(call, "  Kept only as evidence: %s\n",
            list_quoted(result->unread_columns, call->arena));
    if (!text_list_has(fields, "sources"))
        say(call, "  No column holds sources, so these answers count in no citation rate.\n");
}

static void say_outcome(Call *call, const ImportResult *result) {
    FOR_EACH (left, result->left_out)
        say(call, "Left out %s. %s\n", COUNTED((size_t)left->rows, "row"), left->reason);
    if (result->already_filed)
        say(call, "Passed over %s already filed.\n", COUNTED((size_t)result->already_filed, "row"));
    say(call, "%s %s of %s in %s %s", result->dry_run ? "Would file" : "Filed",
        NUMBER((size_t)result->filed), COUNTED((size_t)result->rows, "row"),
        result->is_new_client ? "the new client" : "the client", result->client_dir);
    if (result->failed)
        say(call, ", %s of them as failed, for lack of an answer", NUMBER((size_t)result->failed));
    say(call, ".\n");
    if (result->dry_run)
        say(call, "Nothing was written. To do it, leave out --dry-run.\n");
    else
        say(call, "Next: geoloop trend --basis suggested --dir %s\n",
            shell_word(call, result->client_dir));
}

static void say_imported(Call *call, const void *value) {
    const ImportResult *result = value;
    say_columns(call, result);
    say(call, "Engines\n");
    FOR_EACH (engine, result->engines)
        say(call, "  %s is %s, in %s\n", QUOTE(engine->name),
            engine->surface ? engine->surface : "left out", COUNTED((size_t)engine->rows, "row"));
    if (result->cycles.count)
        say(call, "Cycles\n");
    FOR_EACH (cycle, result->cycles)
        say(call, "  %s %s %s\n", cycle->dir, cycle->is_new ? "is new, with" : "gains",
            COUNTED((size_t)cycle->filed, "attempt"));
    if (result->new_questions)
        say(call, "The new panel %s adds %s.\n", result->panel_version,
            COUNTED((size_t)result->new_questions, "question"));
    FOR_EACH (sentence, result->assumed)
        say(call, "Note: %s\n", *sentence);
    say_outcome(call, result);
}

const Command COMMAND_HISTORY_IMPORT = {
    .operation = &OPERATION_HISTORY_IMPORT,
    .example = "history import answers.csv --dir acme --brand Acme --domain acme.example "
               "--method api",
    .operands = "FILE…",
    .operands_least = 1,
    .operands_most = SIZE_MAX,
    .operand_field = "files",
    .options =
        OPTIONS({"dir", "CLIENT", "the client's folder, or a new one", OPTION_PATH},
                {"subjects", "FILE"}, {"brand", "NAME"}, {"domain", "HOST"}, {"method", "METHOD"},
                {"cycle", "LENGTH"}, {"map", "FIELD=COLUMN"}, {"engine", "NAME=SURFACE"},
                {"date-order", "ORDER"}, {"at", "DAY"}, {"surface", "SURFACE"}, {"list", "NAME"},
                {"market", "CODE"}, {"language", "CODE"}, {"dry-run"}),
    .say = say_imported,
};
