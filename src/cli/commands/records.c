#include "ops/records/records.h"
#include "cli/operation.h"
#include "cli/output.h"

static void say_indented(Call *call, const char *json) {
    g_autoptr(json_t) value = call->json ? NULL : json_loads(json, JSON_ALLOW_NUL, NULL);
    if (value)
        say_json(call, NULL, value);
}

static void say_draft(Call *call, const void *value) {
    const DraftResult *result = value;
    if (result->draft) {
        say_indented(call, result->draft);
        return;
    }
    say(call, "Wrote %s. Ask the question, then fill in what you observed.\n", result->out);
    say_if_sample(call);
    const char *panel = call->op->named_panel;
    say(call, "Next: geoloop validate --input %s%s%s%s\n", shell_word(call, result->out),
        dir_flag(call), panel ? " --panel " : "", panel ? shell_word(call, panel) : "");
}

const Command COMMAND_DRAFT = {
    .operation = &OPERATION_DRAFT,
    .example = "draft --prompt b2b-en-01 --out draft.json",
    .options = OPTIONS({"prompt", "ID"}, {"out", "FILE"}, DIR_OPTION, PANEL_OPTION),
    .say = say_draft,
};

static void say_valid(Call *call, const void *value) {
    const ValidateResult *result = value;
    say(call, "%s: %s, and no rule is broken (%s %s).\n", result->input,
        COUNTED((size_t)result->records, "record"), result->kind ? "kind" : "panel",
        result->kind ? result->kind : call->op->panel->version);
    say_if_sample(call);
    if (result->sample == MAYBE_YES)
        say(call, "Sample data: %s marked as invented, and not a measurement.\n",
            text_count((size_t)result->samples, "record is", "records are").text);
}

const Command COMMAND_VALIDATE = {
    .operation = &OPERATION_VALIDATE,
    .example = "validate --input reviewed.jsonl",
    .options = OPTIONS(
        {"input", "FILE", "the records, or - for standard input (default: the run's journal)"},
        {"kind", "KIND"}, DIR_OPTION, PANEL_OPTION),
    .say = say_valid,
};

static void say_imported(Call *call, const void *value) {
    const ImportResult *result = value;
    say(call, "Imported %s into %s, which now holds %s.\n",
        COUNTED((size_t)result->imported, "record"), result->log, NUMBER((size_t)result->total));
    if (result->skipped)
        say(call, "Passed over %s that it already held.\n",
            COUNTED((size_t)result->skipped, "record"));
    say_if_sample(call);
}

const Command COMMAND_IMPORT = {
    .operation = &OPERATION_IMPORT,
    .example = "import --input reviewed.jsonl --dir runs/2026-09",
    .options = OPTIONS({"input", "FILE", "the records, or - for standard input"}, {"log"},
                       {"skip-existing"}, DIR_OPTION, PANEL_OPTION),
    .say = say_imported,
};

static void say_repair(const Call *call, const char *log, Repair repair) {
    if (repair.partial)
        say(call,
            "%s: an unfinished append may have left some of its records. All of them are kept in "
            "%s.cut-pending.\nRun that command again; for an import, add --skip-existing.\n",
            log, log);
    else if (repair.recovered)
        say(call, "%s: cleared an append that was never finished. Run that command again.\n", log);
    if (repair.kept_in)
        say(call, "%s: moved its last %s to %s. Any whole record there can be imported again.\n",
            log, COUNTED((size_t)repair.bytes, "byte"), repair.kept_in);
    if (!repair.recovered && !repair.kept_in)
        say(call, "%s: nothing to repair; it does not end in a cut-off line.\n", log);
}

static void say_repaired(Call *call, const void *value) {
    const RepairResult *result = value;
    FOR_EACH (journal, result->journals)
        say_repair(call, journal->log, journal->repair);
}

const Command COMMAND_REPAIR = {
    .operation = &OPERATION_REPAIR,
    .example = "repair --log runs/2026-09/observations.jsonl",
    .say = say_repaired,
};

static void say_indexed(Call *call, const void *value) {
    const IndexResult *result = value;
    say_if_sample(call);
    say(call, "%s holds %s and %s.\n", result->index, COUNTED((size_t)result->answers, "answer"),
        COUNTED((size_t)result->observations, "observation"));
}

const Command COMMAND_INDEX = {
    .operation = &OPERATION_INDEX,
    .example = "index --dir run",
    .say = say_indexed,
};

static void say_schema(Call *call, const void *value) {
    const SchemaResult *result = value;
    say_indented(call, result->schema ? result->schema : result->example);
}

const Command COMMAND_SCHEMA = {
    .operation = &OPERATION_SCHEMA,
    .example = "schema observation --panel v2",
    ONE_OPERAND("observation|action|panel|serp|keyword|evidence", "kind"),
    .options = OPTIONS({"example"}, PANEL_OPTION, DIR_OPTION),
    .say = say_schema,
};
