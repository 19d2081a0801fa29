#include "cli/args.h"
#include "cli/context.h"
#include "cli/key_options.h"
#include "cli/output.h"
#include "workflow/collect/engines.h"

#define ONE_NAME .operands = "NAME", .operands_least = 1, .operands_most = 1

static const char *const DEVICES[] = {"desktop", "mobile", "tablet", "default", NULL};

static Cell key_cell(const Call *call, const Engine *engine, const Keys *keys) {
    const Adapter *adapter = adapter_named(engine->adapter);
    TextList names = adapter ? keys_variables(engine, adapter, call->arena) : (TextList){0};
    if (!names.count || !(keys_needed(engine, adapter) || keys_present(keys, engine, adapter)))
        return (Cell){"none needed", .quiet = true};
    return (Cell){arena_take(call->arena, text_list_join(names, ", ")),
                  keys_present(keys, engine, adapter) ? "set" : "not set"};
}

static void show(Call *call) {
    static const char *const TITLES[] = {"Engine", "Surface", "Model", "Key"};
    g_autoptr(Keys) keys = key_options_load(call);
    if (!keys)
        return;
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(Page) page = page_new(output_medium(), out);
    Table *table = table_new(page);
    for (size_t i = 0; i < G_N_ELEMENTS(TITLES); i++)
        table_add_column(table, TITLES[i], i < 2 ? COLUMN_KEY : COLUMN_TEXT);
    FOR_EACH (engine, call->open_run->settings->engines) {
        table_add_cell(table, (Cell){engine->name, engine->adapter});
        table_add_cell(table, (Cell){engine->surface, engine->base_url});
        table_add_text(table, engine->model);
        table_add_cell(table, key_cell(call, engine, keys));
    }
    page_table(page, table);
    shape_write(&call->result, "engines", &ENGINES_SHAPE, &call->open_run->settings->engines);
    say_rendered(call, out);
    if (!call->open_run->settings->engines.count)
        say(call, "No engine yet. `geoloop engine add --help` shows how to add one.\n");
}

/* "default" takes a setting away again. */
static void read_text(const Call *call, const char *name, const char **setting) {
    const char *value = args_text_or(call, name, *setting);
    *setting = text_equal(value, "default") ? NULL : value;
}

static bool read_number(Call *call, const char *name, int64_t least, int64_t most,
                        int64_t *setting) {
    if (!text_equal(args_text(call, name), "default"))
        return args_number(call, name, least, most, setting);
    *setting = 0;
    return true;
}

static bool read_extra(Call *call, Engine *engine) {
    read_text(call, "extra", &engine->extra);
    if (!engine->extra)
        return true;
    g_autoptr(json_t) extra = json_loads(engine->extra, JSON_REJECT_DUPLICATES, NULL);
    if (!json_is_object(extra))
        return args_refuse(
            call, "--extra is not a JSON object.\nWrite it like '{\"max_output_tokens\": 4000}'. ");
    engine->extra =
        arena_take(call->arena, json_dumps(extra, JSON_COMPACT | JSON_REAL_PRECISION(15)));
    return true;
}

static bool read_settings(Call *call, Engine *engine) {
    /* One service's model, surface and address mean nothing to another. */
    if (args_has(call, "adapter") && !text_equal(args_text(call, "adapter"), engine->adapter))
        *engine = (Engine){engine->name, args_text(call, "adapter"), .unknown = engine->unknown};
    read_text(call, "surface", &engine->surface);
    read_text(call, "model", &engine->model);
    read_text(call, "country", &engine->country);
    read_text(call, "language", &engine->language);
    read_text(call, "location", &engine->location);
    read_text(call, "device", &engine->device);
    read_text(call, "base-url", &engine->base_url);
    read_text(call, "key-variable", &engine->key_variable);
    engine->country = country_code(engine->country, call->arena);
    if (!engine->adapter)
        return args_refuse(
            call, "%s is not an adapter's name.\n%sSay which service it is, with --adapter. ",
            QUOTE(engine->name), DID_YOU_MEAN(engine->name, text_list_from(ADAPTER_NAMES)));
    return read_extra(call, engine) &&
           read_number(call, "pages", 1, ENGINE_PAGES_MAX, &engine->pages) &&
           read_number(call, "concurrency", 1, ENGINE_CONCURRENCY_MAX, &engine->concurrency) &&
           read_number(call, "per-minute", 0, INT32_MAX, &engine->per_minute) &&
           read_number(call, "timeout", 1, ENGINE_TIMEOUT_MAX, &engine->timeout);
}

static void add(Call *call) {
    g_autoptr(FolderLock) lock = context_load_run(call) ? open_run_lock(call->open_run) : NULL;
    if (!lock)
        return;
    const char *name = call->operands.items[0];
    const Engine *held = engines_find(call->open_run->settings->engines, name);
    Engine engine = held ? *held : (Engine){name, adapter_named(name) ? name : NULL};
    if (!read_settings(call, &engine) || !engines_save(call->open_run, engine))
        return;
    show(call);
    say(call,
        "\nIts surface is in the plan, for %s. The first real request is billed by the "
        "service.\nNext: geoloop engine test %s%s\n",
        COUNTED(call->panel->prompts.count * (size_t)call->open_run->settings->plan->sessions,
                "attempt"),
        name, context_dir_flag(call));
}

static void list(Call *call) {
    if (context_load_run(call))
        show(call);
}

static void remove_engine(Call *call) {
    if (context_load_run(call) && engines_remove(call->open_run, call->operands.items[0]))
        show(call);
}

static void describe_trial(Call *call, const LiveAttempt *live_attempt, size_t requests) {
    const Capture *capture = &live_attempt->filing.capture;
    json_put_text(&call->result, "outcome", OUTCOME_NAMES[capture->outcome]);
    json_put_text(&call->result, "model", capture->conditions.model);
    json_put_text(&call->result, "text", capture->text);
    json_put_int(&call->result, "requests", (int64_t)requests);
    key_options_put_usage(&call->result, live_attempt->verdict.usage);
    if (outcome_status(capture->outcome) != STATUS_VALID) {
        problems_add(
            call->problems, RULE_SERVICE, NOWHERE,
            "The outcome is \"%s\": %s.\nCheck the key, the model and the engine's other settings.",
            OUTCOME_NAMES[capture->outcome], QUOTE(capture->reason));
        return;
    }
    say(call,
        "Asked:  %s\nAnswer: %s\nModel %s, %s; %s, %s.\nThe engine works. This trial was not "
        "filed.\nNext: geoloop collect --dry-run%s\n",
        live_attempt->exchange.prompt->text, capture->text ? QUOTE(capture->text) : "no Overview",
        capture->conditions.model,
        COUNTED(capture_cited_urls(capture, call->arena).count, "cited link"),
        COUNTED(requests, "request"), usage_text(live_attempt->verdict.usage, call->arena),
        context_dir_flag(call));
}

static void test(Call *call) {
    g_autoptr(Keys) keys = context_load_run(call) ? key_options_load(call) : NULL;
    if (!keys)
        return;
    Check check = {call->problems, .arena = call->arena};
    const Engine *engine =
        engines_check_find(call->open_run->settings->engines, call->operands.items[0], &check);
    const Prompt *prompt = panel_check_prompt(
        call->panel, args_text_or(call, "prompt", call->panel->prompts.items[0].id),
        RULE_PANEL_MISMATCH, NULL, &check);
    Service service;
    if (!engine || !prompt || !service_prepare(&service, engine, call->panel, keys, call->problems))
        return;
    size_t requests = 0;
    g_autoptr(LiveAttempt) live_attempt = engines_try(&service, call->panel, prompt, &requests);
    describe_trial(call, live_attempt, requests);
}

const Command COMMAND_ENGINE_ADD = {
    "engine add",
    "Set up a service that collects one surface, or change one",
    "Its surface joins the plan. For an engine that exists, only what you name changes, and the "
    "value `default` takes a setting away. Keys are never settings.",
    "engine add openai --model MODEL_ID",
    ONE_NAME,
    .options =
        OPTIONS({"adapter", "ADAPTER", "the service (default: NAME)", .choices = ADAPTER_NAMES},
                {"surface", "SURFACE",
                 "the public page that a vendor collects (default for an API: api/ADAPTER/NAME)"},
                {"model", "ID", "the model to ask for"},
                {"country", "CODE", "where to ask from (default: the question's market)"},
                {"language", "CODE", "the language to ask for (default: the question's)"},
                {"location", "PLACE", "a town or region, as the service names it"},
                {"device", "DEVICE", "for a vendor", .choices = DEVICES},
                {"pages", "N", "pages of Google results to read, each billed (default: 1)"},
                {"extra", "JSON", "further members of each request; null takes one out"},
                {"base-url", "URL", "the service's address"},
                {"key-variable", "NAME",
                 "the variable that holds the key (default: the service's usual one)"},
                {"concurrency", "N", "the most requests at once (default: 4)"},
                {"per-minute", "N", "the most requests a minute (default: 0, for no limit)"},
                {"timeout", "SECONDS", "how long to wait for a reply (default: 300)"}, DIR_OPTION),
    .run = add,
};

const Command COMMAND_ENGINE_LIST = {
    "engine list",
    "Show the engines, and whether their keys are set",
    "They are kept in the run's settings.json.",
    "engine list",
    .options = OPTIONS(ENV_FILE_OPTION, DIR_OPTION),
    .run = list,
};

const Command COMMAND_ENGINE_TEST = {
    "engine test",
    "Ask one question, to see that an engine works",
    "The request is real, and the service bills it. Nothing is filed.",
    "engine test openai --env-file ~/geoloop.env",
    ONE_NAME,
    .options = OPTIONS({"prompt", "ID", "the question (default: the panel's first)"},
                       ENV_FILE_OPTION, DIR_OPTION),
    .run = test,
};

const Command COMMAND_ENGINE_REMOVE = {
    "engine remove",
    "Stop collecting with an engine",
    "Its captures stay. A public surface stays in the plan, to be captured by hand.",
    "engine remove openai",
    ONE_NAME,
    .options = OPTIONS(DIR_OPTION),
    .run = remove_engine,
};
