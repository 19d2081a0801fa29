#include "ops/collect/engine_input.h"

#include "base/text.h"
#include "ops/secret_input.h"
#include "workflow/collect/engines.h"

const char *const ENGINE_DEVICES[] = {"desktop", "mobile", "tablet", "default", NULL};
const char *const ENGINE_SETTINGS[] = {
    "surface", "model",   "country",     "language",    "location",  "device",  "pages",
    "extra",   "baseUrl", "keyVariable", "concurrency", "perMinute", "timeout", NULL};

static bool is_given(const OpCall *call, const char *name) {
    return op_field(call->operation, name) && op_given(call, name);
}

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

static void change_settings(const OpCall *call, const EngineInput *input, Engine *engine) {
    Engine given = input->engine;
    given.device = ENGINE_DEVICES[input->device];
    /* One service's model, surface and address mean nothing to another. */
    bool is_other_service =
        is_given(call, "adapter") && !text_equal(ADAPTER_NAMES[input->adapter], engine->adapter);
    if (is_other_service)
        engine->adapter = ADAPTER_NAMES[input->adapter];
    for (const char *const *name = ENGINE_SETTINGS; *name; name++)
        if (is_given(call, *name))
            copy_setting(engine, &given, *name);
        else if (is_other_service)
            copy_setting(engine, &(Engine){0}, *name);
    engine->country = country_code(engine->country, call->arena);
}

/* Without its own address, an engine would send its key to the service's usual one. */
static bool reset_settings(OpCall *call, const EngineInput *input, Engine *engine) {
    FOR_EACH (setting, input->reset) {
        const Member *field = op_field(call->operation, ENGINE_SETTINGS[*setting]);
        if (call->is_remote && field->is_local)
            return problems_add(call->problems, RULE_NOT_ALLOWED, AT_FIELD("reset"),
                                "The address and the key's variable can be changed only on the "
                                "computer that geoloop runs on.\nLeave them as they are.");
        copy_setting(engine, &(Engine){0}, field->name);
    }
    return true;
}

static bool names_key_or_address(const OpCall *call, const EngineInput *input) {
    bool names = is_given(call, "baseUrl") || is_given(call, "keyVariable");
    FOR_EACH (setting, input->reset)
        names |= op_field(call->operation, ENGINE_SETTINGS[*setting])->is_local;
    return names;
}

/* Whoever sets the address receives the key. So a variable is read only for an engine whose
 * service and address were chosen at this computer's terminal. */
static void settle_key_source(const OpCall *call, const EngineInput *input, const Engine *held,
                              Engine *engine) {
    bool has_moved = !held || !text_equal(held->adapter, engine->adapter) ||
                     !text_equal(held->base_url, engine->base_url);
    if (is_given(call, "secret") || (call->is_remote && has_moved)) {
        engine->key_source = KEY_SOURCE_STORED;
        engine->key_variable = NULL;
    } else if (!call->is_remote && (has_moved || names_key_or_address(call, input))) {
        engine->key_source = NULL;
    }
}

bool engine_input_apply(OpCall *call, const EngineInput *input, const Engine *held,
                        Engine *engine) {
    change_settings(call, input, engine);
    if (!reset_settings(call, input, engine))
        return false;
    settle_key_source(call, input, held, engine);
    return true;
}

static bool is_one_word(const char *text) {
    for (const char *at = text; *at; at++)
        if (!g_ascii_isgraph(*at))
            return false;
    return *text;
}

const char *engine_input_read_key(OpCall *call, const EngineInput *input, const Adapter *adapter) {
    char *key = op_read_secret(call, &input->secret, "the key");
    bool has_login = adapter->key_style == KEY_BASIC;
    if (!key)
        return NULL;
    if (!is_one_word(g_strstrip(key)))
        op_refuse(call, "secret",
                  "The key is empty, or holds a space or a character that no key has.\n"
                  "Copy just the key from the service's site, and paste it again.");
    else if (has_login &&
             !(input->login && is_one_word(input->login) && !strchr(input->login, ':')))
        op_refuse(call, "login",
                  "This service takes a login with its password.\n"
                  "Give " NAME_FIELD("login") " as its site shows it.");
    else if (!has_login && input->login)
        op_refuse(call, "login",
                  "This service takes a key alone.\nLeave " NAME_FIELD("login") " out.");
    else
        return has_login ? arena_printf(call->arena, "%s:%s", input->login, key) : key;
    return NULL;
}

static bool save_with_key(OpCall *call, const EngineInput *input, Engine engine) {
    const Adapter *adapter = adapter_named(engine.adapter);
    const char *key = adapter ? engine_input_read_key(call, input, adapter) : NULL;
    if (adapter && !key)
        return false;
    /* Saving may let go of the settings that the engine borrows from. */
    const char *base_url = arena_strdup(call->arena, engine.base_url);
    return engines_save(call->open_run, engine, key) &&
           stored_key_put(adapter, base_url, key, call->problems);
}

bool engine_input_save(OpCall *call, const void *value, void *result) {
    const EngineInput *input = value;
    const char *name = input->engine.name;
    const Engine *held = engines_find(call->open_run->settings->engines, name);
    Engine engine = held ? *held : (Engine){name, adapter_named(name) ? name : NULL};
    if (!engine_input_apply(call, input, held, &engine))
        return false;
    if (!engine.adapter)
        return op_refuse(
            call, "adapter",
            "%s is not an adapter's name.\n%sSay which service it is, with " NAME_FIELD(
                "adapter") ".",
            QUOTE(name), DID_YOU_MEAN(name, text_list_from(ADAPTER_NAMES)));
    if (input->login && !is_given(call, "secret"))
        return op_refuse(call, "secret", "The login has no password.\nGive both, or neither.");
    bool is_saved = is_given(call, "secret") ? save_with_key(call, input, engine)
                                             : engines_save(call->open_run, engine, NULL);
    if (is_saved && !held && call->panel->sample)
        problems_add(call->problems, RULE_LIKELY_SLIP, NOWHERE,
                     "This is sample data, but the service will bill each request as a real one.\n"
                     "Remove the engine, unless you mean to try it here.");
    return is_saved && engines_result_fill(call, result);
}
