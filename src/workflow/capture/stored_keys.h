/* The keys that were entered once, for all clients. Each is for one service at one base URL, and is
 * lent for no other. They are kept among the secrets (store/secrets.h). */
#pragma once

#include "sources/common/adapter.h"

typedef struct {
    const Adapter *adapter;
    const char *address;
    const char *value; /* the key, or "login:password" */
} StoredKey;

typedef LIST_OF(StoredKey) StoredKeys;

/* Where a key would go: `base_url`, or with NULL the service's own, with no closing slash. */
const char *stored_key_address(const Adapter *adapter, const char *base_url, Arena *arena);

bool stored_keys_read(StoredKeys *keys, Arena *arena, Problems *problems);
/* NULL when there is none. */
const StoredKey *stored_keys_find(StoredKeys keys, const Adapter *adapter, const char *base_url);

bool stored_key_put(const Adapter *adapter, const char *base_url, const char *value,
                    Problems *problems);
bool stored_key_remove(const Adapter *adapter, const char *base_url, Problems *problems);
