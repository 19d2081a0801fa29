/* What the operations that set up an engine share: their fields, and the saving. */
#pragma once

#include "model/typed_address.h"
#include "ops/collect/results.h"
#include "ops/input.h"

/* Both are NULL-terminated. Each setting is a member of an engine, and a field. */
extern const char *const ENGINE_DEVICES[], *const ENGINE_SETTINGS[];

typedef struct {
    Engine engine; /* but for the two choices */
    int adapter;
    int device;
    LIST_OF(int) reset; /* positions in ENGINE_SETTINGS */
    InputFile secret;
    const char *login;
} EngineInput;

// clang-format off
#define ENGINE_NAME_FIELD MEMBER(EngineInput, engine.name, "name", &TEXT_SHAPE, "a name for the engine")
#define ENGINE_FIELD(...) MEMBER(EngineInput, __VA_ARGS__, .optional = true)
#define ENGINE_REQUEST_FIELDS(is_address_local) \
    ENGINE_FIELD(engine.extra, "extra", &JSON_SHAPE, \
             "further members of each request, like {\"max_output_tokens\": 4000}; null takes one " \
             "out", \
             .label = "Further options of each request"), \
    ENGINE_FIELD(engine.base_url, "baseUrl", &TYPED_ADDRESS_SHAPE, "the service's address", \
             .label = "Service’s address", .is_local = (is_address_local)), \
    ENGINE_FIELD(engine.key_variable, "keyVariable", &TEXT_SHAPE, \
             "the variable that holds the key (default: the service's usual one)", \
             .is_local = true), \
    ENGINE_FIELD(engine.concurrency, "concurrency", COUNT_FROM(1, ENGINE_CONCURRENCY_MAX), \
             "the most requests at once (default: 4)", \
             .label = "Requests at once"), \
    ENGINE_FIELD(engine.per_minute, "perMinute", COUNT_FROM(0, INT32_MAX), \
             "the most requests a minute (default: 0, for no limit)", \
             .label = "Requests a minute"), \
    ENGINE_FIELD(engine.timeout, "timeout", COUNT_FROM(1, ENGINE_TIMEOUT_MAX), \
             "how many seconds to wait for a reply (default: 300)", \
             .label = "Seconds to wait for a reply")
#define ENGINE_SETTING_FIELDS(is_address_local) \
    ENGINE_NAME_FIELD, \
    ENGINE_FIELD(adapter, "adapter", CHOICE_OF(ADAPTER_NAMES), \
             "the service (default: the one with the engine's name)", .label = "Service"), \
    ENGINE_FIELD(engine.surface, "surface", &TEXT_SHAPE, \
             "the public page that a vendor collects (default for an API: api/ADAPTER/NAME)"), \
    ENGINE_FIELD(engine.model, "model", &TEXT_SHAPE, "the model to ask for"), \
    ENGINE_FIELD(engine.country, "country", &TEXT_SHAPE, \
             "where to ask from (default: the question's market)"), \
    ENGINE_FIELD(engine.language, "language", &TEXT_SHAPE, \
             "the language to ask for (default: the question's)"), \
    ENGINE_FIELD(engine.location, "location", &TEXT_SHAPE, "a town or region, as the service names it", \
             .label = "Town or region"), \
    ENGINE_FIELD(device, "device", CHOICE_OF(ENGINE_DEVICES), "the device that a vendor asks as"), \
    ENGINE_FIELD(engine.pages, "pages", COUNT_FROM(1, ENGINE_PAGES_MAX), \
             "pages of Google results to read, each billed (default: 1)", \
             .label = "Pages of Google results"), \
    ENGINE_REQUEST_FIELDS(is_address_local), \
    ENGINE_FIELD(reset, "reset", LIST_SHAPE_OF(CHOICE_OF(ENGINE_SETTINGS)), \
             "a setting to take away, so that its default holds", .label = "Back to default")
#define ENGINE_KEY_FIELDS(is_optional) \
    MEMBER(EngineInput, secret, "secret", &FILE_SHAPE, "the key, or for DataForSEO the API password", \
           .optional = (is_optional), .label = "Key"), \
    ENGINE_FIELD(login, "login", &TEXT_SHAPE, "for DataForSEO, the API login", \
             .label = "API login")
// clang-format on

/* Changes `engine` by the settings that were given. `held` is how it was, or NULL. */
bool engine_input_apply(OpCall *call, const EngineInput *input, const Engine *held, Engine *engine);
/* The key as it is stored. NULL after a problem, which never quotes it. */
const char *engine_input_read_key(OpCall *call, const EngineInput *input, const Adapter *adapter);

/* An operation's function, for any of these fields: adds or changes the engine, and stores its key.
 */
bool engine_input_save(OpCall *call, const void *input, void *result);
