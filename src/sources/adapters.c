#include "sources/adapter.h"

#include "base/text.h"

const Adapter *const ADAPTERS[] = {NULL};
const char *const ADAPTER_NAMES[] = {NULL};

const Adapter *adapter_named(const char *name) {
    for (const Adapter *const *adapter = ADAPTERS; *adapter; adapter++)
        if (text_equal((*adapter)->name, name))
            return *adapter;
    return NULL;
}

const Adapter *adapter_recognise(const Reply *reply) {
    g_autoptr(json_t) json =
        json_loadb(reply->bytes, reply->length, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    for (const Adapter *const *adapter = ADAPTERS; json && *adapter; adapter++)
        if ((*adapter)->recognises(json))
            return *adapter;
    return NULL;
}
