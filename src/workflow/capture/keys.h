/* Keys come from a file of variables, else the environment, else the stored keys. They go into
 * requests, and nowhere else.
 *
 * An engine that names its variable takes no stored key, which could be another account's. One
 * whose `key_source` is set reads no variable, since a remote caller chose where it sends. */
#pragma once

#include "base/problems.h"
#include "workflow/capture/stored_keys.h"

typedef struct Keys Keys;

/* `file` holds NAME=value lines, which win over the environment; it may be NULL. */
Keys *keys_load(const char *file, Problems *problems);
/* The same, refusing a file that lies in a run, which is handed to others. */
Keys *keys_load_private(const char *file, Problems *problems);
void keys_free(Keys *keys);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Keys, keys_free)

/* The variables that an engine reads, like "OPENAI_API_KEY". */
TextList keys_variables(const Engine *engine, const Adapter *adapter, Arena *arena);
bool keys_needed(const Engine *engine, const Adapter *adapter);
bool keys_present(const Keys *keys, const Engine *engine, const Adapter *adapter);
/* Whether the key that the engine would send is a stored one. */
bool keys_is_stored(const Keys *keys, const Engine *engine, const Adapter *adapter);
/* Whether it may fall back on a stored key, and there is one. */
bool keys_has_stored(const Keys *keys, const Engine *engine, const Adapter *adapter);
StoredKeys keys_stored(const Keys *keys);
bool keys_file_sets(const Keys *keys, const char *variable);

/* Refuses an engine whose key would cross a network unencrypted. */
bool keys_check_address(const Engine *engine, Problems *problems);

/* What a request needs. Both are NULL where no key is needed. */
typedef struct {
    const char *header;
    const char *query; /* like "api_key=…" */
} Credential;

/* Lends it for the life of `keys`, and from then on scrubs it. Refuses a key that is missing, or
 * that would cross a network unencrypted. */
bool keys_credential(Keys *keys, const Engine *engine, const Adapter *adapter,
                     Credential *credential, Problems *problems);

/* Blanks every known key in a reply, in each form in which it might be echoed. The usual variables
 * of all adapters, and the stored keys, are known from the start. */
void keys_scrub(const Keys *keys, GString *reply, bool is_error);
/* Makes one more key known. It may be NULL. */
void keys_learn(Keys *keys, const char *key);
/* Whether `text` holds one of those, or the engine's own. */
bool keys_appear_in(Keys *keys, const Engine *engine, const char *text);
