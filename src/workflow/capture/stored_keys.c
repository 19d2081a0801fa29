#include "workflow/capture/stored_keys.h"

#include "base/text.h"
#include "store/secrets.h"

#define ID_PREFIX "engine "

const char *stored_key_address(const Adapter *adapter, const char *base_url, Arena *arena) {
    const char *base = base_url ? base_url : adapter->base_url;
    return arena_strndup(arena, base, strlen(base) - g_str_has_suffix(base, "/"));
}

static const char *id_of(const Adapter *adapter, const char *address, Arena *arena) {
    return arena_printf(arena, ID_PREFIX "%s %s", adapter->name, address);
}

bool stored_keys_read(StoredKeys *keys, Arena *arena, Problems *problems) {
    LentSecrets secrets = {0};
    if (!secrets_list(ID_PREFIX, &secrets, arena, problems))
        return false;
    FOR_EACH (secret, secrets)
        for (const Adapter *const *adapter = ADAPTERS; *adapter; adapter++)
            if (text_equal(secret->id, id_of(*adapter, secret->destination, arena)))
                *LIST_ADD(arena, *keys) = (StoredKey){*adapter, secret->destination, secret->value};
    return true;
}

const StoredKey *stored_keys_find(StoredKeys keys, const Adapter *adapter, const char *base_url) {
    g_autoptr(Arena) arena = arena_new();
    const char *address = stored_key_address(adapter, base_url, arena);
    FOR_EACH (key, keys)
        if (key->adapter == adapter && text_equal(key->address, address))
            return key;
    return NULL;
}

bool stored_key_put(const Adapter *adapter, const char *base_url, const char *value,
                    Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    const char *address = stored_key_address(adapter, base_url, arena);
    return secrets_put(id_of(adapter, address, arena), address, value, problems);
}

bool stored_key_remove(const Adapter *adapter, const char *base_url, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    return secrets_remove(id_of(adapter, stored_key_address(adapter, base_url, arena), arena),
                          problems);
}
