#include "cli/operation.h"
#include "cli/output.h"
#include "ops/collect/results.h"

static Cell key_cell(const KeyState *key, Arena *arena) {
    if (key->source)
        return (Cell){"stored key", key->is_set ? "set" : "not set"};
    if (!key->variables.count)
        return (Cell){"none needed", .quiet = true};
    return (Cell){arena_take(arena, text_list_join(key->variables, ", ")),
                  key->is_set ? "set" : "not set"};
}

static void say_engines(Call *call, const void *value) {
    static const char *const TITLES[] = {"Engine", "Surface", "Model", "Key"};
    const EnginesResult *result = value;
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(Page) page = page_new(output_medium(), out);
    Table *table = table_new(page);
    for (size_t i = 0; i < G_N_ELEMENTS(TITLES); i++)
        table_add_column(table, TITLES[i], i < 2 ? COLUMN_KEY : COLUMN_TEXT);
    for (size_t i = 0; i < result->engines.count; i++) {
        const Engine *engine = &result->engines.items[i];
        table_add_cell(table, (Cell){engine->name, engine->adapter});
        table_add_cell(table, (Cell){engine->surface, engine->base_url});
        table_add_text(table, engine->model);
        table_add_cell(table, key_cell(&result->keys.items[i], call->arena));
    }
    page_table(page, table);
    say_rendered(call, out);
    if (!result->engines.count)
        say(call, "No engine yet. `geoloop engine add --help` shows how to add one.\n");
}

static void say_added(Call *call, const void *result) {
    say_engines(call, result);
    say(call,
        "\nIts surface is in the plan, for %s. The first real request is billed by the "
        "service.\nNext: geoloop engine test %s%s\n",
        COUNTED(((const EnginesResult *)result)->planned, "attempt"), call->operands.items[0],
        dir_flag(call));
}

/* A number's field cannot hold "default", so `--pages default` goes to the field `reset`. */
static void add(Call *call) {
    static const Option RESET = {"reset", .field = "reset"};
    FOR_EACH (given, call->given)
        if (given->option->field && text_equal(given->value, "default"))
            *given = (Given){&RESET, given->option->field};
    command_run_operation(call);
}

static void say_trial(Call *call, const void *value) {
    const TrialResult *trial = value;
    if (outcome_status(trial->outcome) == STATUS_VALID)
        say(call,
            "Asked:  %s\nAnswer: %s\nModel %s, %s; %s, %s.\nThe engine works. This trial was not "
            "filed.\nNext: geoloop collect --dry-run%s\n",
            trial->question, trial->text ? QUOTE(trial->text) : "no Overview", trial->model,
            COUNTED(trial->cited_links, "cited link"), COUNTED((size_t)trial->requests, "request"),
            trial->usage, dir_flag(call));
}

const Command COMMAND_ENGINE_ADD = {
    .operation = &OPERATION_ENGINE_ADD,
    .example = "engine add openai --model MODEL_ID",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS({"adapter", "ADAPTER"}, {"surface", "SURFACE"}, {"model", "NAME"},
                       {"country", "CODE"}, {"language", "CODE"}, {"location", "PLACE"},
                       {"device", "DEVICE"}, {"pages"}, {"extra"}, {"base-url", "URL"},
                       {"key-variable", "NAME"}, {"concurrency"}, {"per-minute"},
                       {"timeout", "SECONDS"}, DIR_OPTION),
    .run = add,
    .say = say_added,
};

const Command COMMAND_ENGINE_KEY = {
    .operation = &OPERATION_ENGINE_KEY,
    .example = "engine key openai --secret-file key.txt",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS({"secret-file", "FILE", "a file that holds the key; - for standard input",
                        .field = "secret"},
                       {"login", "NAME"}, DIR_OPTION),
    .say = say_engines,
};

const Command COMMAND_ENGINE_FORGET = {
    .operation = &OPERATION_ENGINE_FORGET,
    .example = "engine forget openai",
    ONE_OPERAND("ADAPTER", "adapter"),
    .options = OPTIONS({"base-url", "URL"}),
};

const Command COMMAND_ENGINE_LIST = {
    .operation = &OPERATION_ENGINE_LIST,
    .example = "engine list",
    .options = OPTIONS(ENV_FILE_OPTION, DIR_OPTION),
    .say = say_engines,
};

const Command COMMAND_ENGINE_TEST = {
    .operation = &OPERATION_ENGINE_TEST,
    .example = "engine test openai --env-file ~/geoloop.env",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS({"prompt", "ID"}, ENV_FILE_OPTION, DIR_OPTION),
    .say = say_trial,
};

const Command COMMAND_ENGINE_REMOVE = {
    .operation = &OPERATION_ENGINE_REMOVE,
    .example = "engine remove openai",
    ONE_OPERAND("NAME", "name"),
    .say = say_engines,
};
