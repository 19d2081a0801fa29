#include "base/text.h"
#include "ops/collect/results.h"
#include "ops/input.h"
#include "workflow/collect/engines.h"

static const char *const DEVICES[] = {"desktop", "mobile", "tablet", "default", NULL};
/* Each is a member of an engine, and a field. */
static const char *const SETTINGS[] = {
    "surface", "model",   "country",     "language",    "location",  "device",  "pages",
    "extra",   "baseUrl", "keyVariable", "concurrency", "perMinute", "timeout", NULL};

typedef struct {
    Engine engine; /* but for the two choices */
    int adapter;
    int device;
    LIST_OF(int) reset; /* positions in SETTINGS */
} Input;

#define OPTIONAL(...) MEMBER(Input, __VA_ARGS__, .optional = true)
static const Member FIELDS[] = {
    MEMBER(Input, engine.name, "name", &TEXT_SHAPE, "a name for the engine"),
    OPTIONAL(adapter, "adapter", CHOICE_OF(ADAPTER_NAMES),
             "the service (default: the one with the engine's name)", .label = "Service"),
    OPTIONAL(engine.surface, "surface", &TEXT_SHAPE,
             "the public page that a vendor collects (default for an API: api/ADAPTER/NAME)"),
    OPTIONAL(engine.model, "model", &TEXT_SHAPE, "the model to ask for"),
    OPTIONAL(engine.country, "country", &TEXT_SHAPE,
             "where to ask from (default: the question's market)"),
    OPTIONAL(engine.language, "language", &TEXT_SHAPE,
             "the language to ask for (default: the question's)"),
    OPTIONAL(engine.location, "location", &TEXT_SHAPE, "a town or region, as the service names it"),
    OPTIONAL(device, "device", CHOICE_OF(DEVICES), "the device that a vendor asks as"),
    OPTIONAL(engine.pages, "pages", COUNT_FROM(1, ENGINE_PAGES_MAX),
             "pages of Google results to read, each billed (default: 1)"),
    OPTIONAL(engine.extra, "extra", &JSON_SHAPE,
             "further members of each request, like {\"max_output_tokens\": 4000}; null takes one "
             "out"),
    /* Whoever sets the address receives the key. */
    OPTIONAL(engine.base_url, "baseUrl", &TEXT_SHAPE, "the service's address", .is_local = true),
    OPTIONAL(engine.key_variable, "keyVariable", &TEXT_SHAPE,
             "the variable that holds the key (default: the service's usual one)",
             .is_local = true),
    OPTIONAL(engine.concurrency, "concurrency", COUNT_FROM(1, ENGINE_CONCURRENCY_MAX),
             "the most requests at once (default: 4)"),
    OPTIONAL(engine.per_minute, "perMinute", COUNT_FROM(0, INT32_MAX),
             "the most requests a minute (default: 0, for no limit)"),
    OPTIONAL(engine.timeout, "timeout", COUNT_FROM(1, ENGINE_TIMEOUT_MAX),
             "how many seconds to wait for a reply (default: 300)"),
    OPTIONAL(reset, "reset", LIST_SHAPE_OF(CHOICE_OF(SETTINGS)),
             "a setting to take away, so that its default holds", .label = "Back to default"),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

/* The text "default" takes a setting away, as `reset` does for a setting of any kind. */
static void copy_setting(Engine *to, const Engine *from, const char *name) {
    const Member *member = ENGINE_SHAPE.members;
    while (!text_equal(member->name, name))
        member++;
    void *setting = memcpy((char *)to + member->offset, (const char *)from + member->offset,
                           shape_size(member->shape));
    if (member->shape->kind == SHAPE_TEXT && text_equal(*(const char **)setting, "default"))
        *(const char **)setting = NULL;
}

static void change_settings(const OpCall *call, const Input *input, Engine *engine) {
    Engine given = input->engine;
    given.device = DEVICES[input->device];
    /* One service's model, surface and address mean nothing to another. */
    bool is_other_service =
        op_given(call, "adapter") && !text_equal(ADAPTER_NAMES[input->adapter], engine->adapter);
    if (is_other_service)
        engine->adapter = ADAPTER_NAMES[input->adapter];
    for (const char *const *name = SETTINGS; *name; name++)
        if (op_given(call, *name))
            copy_setting(engine, &given, *name);
        else if (is_other_service)
            copy_setting(engine, &(Engine){0}, *name);
    engine->country = country_code(engine->country, call->arena);
}

/* Without its own address, an engine would send its key to the service's usual one. */
static bool reset_settings(OpCall *call, const Input *input, Engine *engine) {
    FOR_EACH (setting, input->reset) {
        const Member *field = op_field(call->operation, SETTINGS[*setting]);
        if (call->is_remote && field->is_local)
            return problems_add(call->problems, RULE_NOT_ALLOWED, AT_FIELD("reset"),
                                "The address and the key's variable can be changed only on the "
                                "computer that geoloop runs on.\nLeave them as they are.");
        copy_setting(engine, &(Engine){0}, field->name);
    }
    return true;
}

static bool run(OpCall *call, const void *value, void *result) {
    const Input *input = value;
    const char *name = input->engine.name;
    const Engine *held = engines_find(call->open_run->settings->engines, name);
    Engine engine = held ? *held : (Engine){name, adapter_named(name) ? name : NULL};
    change_settings(call, input, &engine);
    if (!engine.adapter)
        return op_refuse(
            call, "adapter",
            "%s is not an adapter's name.\n%sSay which service it is, with " NAME_FIELD(
                "adapter") ".",
            QUOTE(name), DID_YOU_MEAN(name, text_list_from(ADAPTER_NAMES)));
    return reset_settings(call, input, &engine) && engines_save(call->open_run, engine) &&
           engines_result_fill(call, result);
}

const Operation OPERATION_ENGINE_ADD = {
    "engine.add",
    "Set up a service that collects one surface, or change one",
    "Its surface joins the plan. For an engine that exists, only what you name changes, and the "
    "value `default` takes a setting away. Keys are never settings.",
    .input = &INPUT,
    .result = &ENGINES_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_LOCK,
    .writes = true,
    .run = run,
};
