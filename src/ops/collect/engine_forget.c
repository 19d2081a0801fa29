#include "model/typed_address.h"
#include "ops/table.h"
#include "workflow/capture/stored_keys.h"

typedef struct {
    int adapter;
    const char *base_url;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, adapter, "adapter", CHOICE_OF(ADAPTER_NAMES), "the service", .label = "Service"),
    MEMBER(Input, base_url, "baseUrl", &TYPED_ADDRESS_SHAPE,
           "the address that the key is for (default: the service's own)", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

typedef struct {
    bool erased;
} Result;

static const Member MEMBERS[] = {
    MEMBER(Result, erased, "erased", &BOOL_SHAPE, "whether such a key was stored")};
static const Shape RESULT = {OBJECT_OF(Result, MEMBERS)};

static bool run(OpCall *call, const void *value, void *out) {
    const Input *input = value;
    Result *result = out;
    const Adapter *adapter = adapter_named(ADAPTER_NAMES[input->adapter]);
    StoredKeys keys = {0};
    if (!stored_keys_read(&keys, call->arena, call->problems))
        return false;
    result->erased = stored_keys_find(keys, adapter, input->base_url) != NULL;
    return stored_key_remove(adapter, input->base_url, call->problems);
}

const Operation OPERATION_ENGINE_FORGET = {
    "engine.forget",
    "Erase a service's stored key",
    "The engines that used it, of every client, then wait for another.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .writes = true,
    .is_for_server_owner = true,
    .run = run,
};
