#include "workflow/capture/keys.h"

#include "base/os/env_file.h"
#include "base/os/fs.h"
#include "base/os/http.h"
#include "base/text.h"
#include "store/run.h"

#define BLANK "[redacted]"

/* A shorter key, like "ollama", could be a word of an answer; only errors are searched for it. */
enum { DISTINCTIVE = 8, FILE_MAX = 1024 * 1024 };

struct Keys {
    Arena *arena;
    GHashTable *from_file;
    StoredKeys stored;
    Problems *store_faults; /* they matter only to an engine that would take a stored key */
    TextList secrets;
};

static const char *look_up(const Keys *keys, const char *variable) {
    const char *value = g_hash_table_lookup(keys->from_file, variable);
    value = text_is_blank(value) ? g_getenv(variable) : value;
    return text_is_blank(value) ? NULL : g_strstrip(arena_strdup(keys->arena, value));
}

static void remember_form(Keys *keys, const char *form) {
    if (!text_list_has(keys->secrets, form))
        *LIST_ADD(keys->arena, keys->secrets) = arena_strdup(keys->arena, form);
}

static void remember(Keys *keys, const char *secret) {
    if (!secret)
        return;
    g_autofree char *in_url = g_uri_escape_string(secret, NULL, FALSE);
    g_autoptr(GString) in_json = g_string_new(secret);
    remember_form(keys, secret);
    remember_form(keys, in_url);
    g_string_replace(in_json, "\\", "\\\\", 0);
    g_string_replace(in_json, "\"", "\\\"", 0);
    remember_form(keys, in_json->str);
    g_autoptr(GString) with_plus = g_string_new(in_json->str);
    g_string_replace(with_plus, "+", "\\u002B", 0);
    remember_form(keys, with_plus->str);
    g_string_replace(in_json, "/", "\\/", 0);
    remember_form(keys, in_json->str);
}

static const char *password_of(const char *key) {
    return strchr(key, ':') ? strchr(key, ':') + 1 : key;
}

/* A faulty line is never quoted, since it may be a key. */
static bool read_file(Keys *keys, const char *file, Problems *problems) {
    g_autoptr(GString) bytes = fs_read_file(file, FILE_MAX, problems);
    size_t faulty = bytes ? env_file_parse(bytes->str, bytes->len, keys->from_file) : 0;
    if (faulty)
        return problems_add(problems, RULE_KEY_MISSING, (Place){fs_display_name(file), faulty},
                            "This line does not set a variable.\n"
                            "Write it like OPENAI_API_KEY=the-key, in a plain text file.");
    return bytes != NULL;
}

Keys *keys_load(const char *file, Problems *problems) {
    g_autoptr(Keys) keys = g_new(Keys, 1);
    *keys = (Keys){arena_new(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                   .store_faults = problems_new()};
    if (file && !read_file(keys, file, problems))
        return NULL;
    for (const Adapter *const *adapter = ADAPTERS; *adapter; adapter++) {
        const char *secret = (*adapter)->key_variables[(*adapter)->key_style == KEY_BASIC];
        if (secret)
            remember(keys, look_up(keys, secret));
    }
    stored_keys_read(&keys->stored, keys->arena, keys->store_faults);
    FOR_EACH (key, keys->stored)
        keys_learn(keys, key->value);
    return g_steal_pointer(&keys);
}

Keys *keys_load_private(const char *file, Problems *problems) {
    g_autofree char *dir = file && !fs_is_stdin(file) ? run_locate(file) : NULL;
    if (!dir)
        return keys_load(file, problems);
    problems_add(problems, RULE_KEY_MISSING, IN_FILE(file),
                 "This file of keys lies inside a run, and runs are copied and handed over.\n"
                 "Move it elsewhere, such as your home folder.");
    return NULL;
}

void keys_free(Keys *keys) {
    if (!keys)
        return;
    g_hash_table_unref(keys->from_file);
    problems_free(keys->store_faults);
    arena_free(keys->arena);
    g_free(keys);
}

TextList keys_variables(const Engine *engine, const Adapter *adapter, Arena *arena) {
    TextList names = {0};
    if (engine->key_source)
        return names;
    if (engine->key_variable)
        *LIST_ADD(arena, names) = engine->key_variable;
    for (size_t i = 0; !engine->key_variable && i < 2 && adapter->key_variables[i]; i++)
        *LIST_ADD(arena, names) = adapter->key_variables[i];
    return names;
}

/* The key, or "login:password". */
static const char *find_in_variables(const Keys *keys, const Engine *engine,
                                     const Adapter *adapter) {
    TextList values = keys_variables(engine, adapter, keys->arena);
    FOR_EACH (value, values) {
        *value = look_up(keys, *value);
        if (!*value)
            return NULL;
    }
    return values.count ? arena_take(keys->arena, text_list_join(values, ":")) : NULL;
}

static bool takes_stored(const Engine *engine) {
    return engine->key_source || !engine->key_variable;
}

static const char *find_stored(const Keys *keys, const Engine *engine, const Adapter *adapter) {
    const StoredKey *key = stored_keys_find(keys->stored, adapter, engine->base_url);
    return key && takes_stored(engine) ? key->value : NULL;
}

static const char *find_key(const Keys *keys, const Engine *engine, const Adapter *adapter) {
    const char *key = find_in_variables(keys, engine, adapter);
    return key ? key : find_stored(keys, engine, adapter);
}

bool keys_has_stored(const Keys *keys, const Engine *engine, const Adapter *adapter) {
    return find_stored(keys, engine, adapter) != NULL;
}

bool keys_is_stored(const Keys *keys, const Engine *engine, const Adapter *adapter) {
    return !find_in_variables(keys, engine, adapter) && find_stored(keys, engine, adapter);
}

StoredKeys keys_stored(const Keys *keys) {
    return keys->stored;
}

bool keys_present(const Keys *keys, const Engine *engine, const Adapter *adapter) {
    return find_key(keys, engine, adapter) != NULL;
}

bool keys_file_sets(const Keys *keys, const char *variable) {
    return !text_is_blank(g_hash_table_lookup(keys->from_file, variable));
}

bool keys_needed(const Engine *engine, const Adapter *adapter) {
    return !adapter->key_optional || engine->key_variable;
}

bool keys_check_address(const Engine *engine, Problems *problems) {
    const char *url = engine->base_url;
    return !url || g_ascii_strncasecmp(url, "https:", 6) == 0 || http_is_loopback(url) ||
           problems_add(problems, RULE_ENGINE_SETTINGS, AT_FIELD("baseUrl"),
                        "The engine %s would send its key to %s unencrypted.\n"
                        "Use an https address. Plain http carries a key only on this machine.",
                        QUOTE(engine->name), url);
}

static bool fits_header(const char *key) {
    for (; *key; key++)
        if (g_ascii_iscntrl(*key))
            return false;
    return true;
}

static Credential present(Keys *keys, const char *key, KeyStyle style) {
    Arena *arena = keys->arena;
    if (style == KEY_BASIC) {
        remember(keys, password_of(key));
        key = arena_take(arena, g_base64_encode((const guchar *)key, strlen(key)));
    }
    remember(keys, key);
    if (style == KEY_QUERY)
        return (Credential){
            .query = arena_printf(arena, "api_key=%s",
                                  arena_take(arena, g_uri_escape_string(key, NULL, FALSE)))};
    const char *lead = style == KEY_HEADER  ? "x-api-key:"
                       : style == KEY_BASIC ? "Authorization: Basic"
                                            : "Authorization: Bearer";
    return (Credential){arena_printf(arena, "%s %s", lead, key)};
}

/* The variables are named in a sentence that only a terminal shows. */
static bool refuse_key(const Keys *keys, const Engine *engine, const Adapter *adapter,
                       const char *fault, Problems *problems) {
    g_autofree char *names = text_list_join(keys_variables(engine, adapter, keys->arena), " and ");
    const char *otherwise =
        *names ? arena_printf(keys->arena,
                              " Or set %s in the environment, or in a file of keys outside the "
                              "run that you name with " NAME_FIELD("envFile") ".",
                              names)
               : "";
    return problems_add(problems, RULE_KEY_MISSING, NOWHERE,
                        "The engine %s needs its key, which is %s.\n"
                        "Enter it with " NAME_OPERATION("engine.key") ".%s",
                        QUOTE(engine->name), fault, otherwise);
}

bool keys_credential(Keys *keys, const Engine *engine, const Adapter *adapter,
                     Credential *credential, Problems *problems) {
    const char *key = find_key(keys, engine, adapter);
    *credential = (Credential){0};
    if (!key && takes_stored(engine) && problems_errors(keys->store_faults)) {
        problems_copy(problems, keys->store_faults);
        return false;
    }
    if (!key && !keys_needed(engine, adapter))
        return true;
    if (!key || !fits_header(key))
        return refuse_key(keys, engine, adapter, key ? "not one line" : "not set", problems);
    if (!keys_check_address(engine, problems))
        return false;
    *credential = present(keys, key, adapter->key_style);
    return true;
}

/* g_string_replace would stop at a NUL. */
static void blank(GString *reply, const char *secret) {
    size_t length = strlen(secret);
    const char *at = reply->str;
    const char *end = at + reply->len;
    g_autoptr(GString) clean = g_string_new("");
    for (const char *found; (found = memmem(at, (size_t)(end - at), secret, length));
         at = found + length)
        g_string_append(g_string_append_len(clean, at, found - at), BLANK);
    if (at == reply->str)
        return;
    g_string_append_len(clean, at, end - at);
    g_string_append_len(g_string_truncate(reply, 0), clean->str, (gssize)clean->len);
}

/* An error may show a key's two ends, as in "sk-ab***wxyz". */
static void blank_masked(GString *reply) {
    g_autoptr(GRegex) masked =
        g_regex_new("(?<![\\w-])[\\w-]{2,40}\\*{3,}[\\w-]{2,40}", G_REGEX_RAW, 0, NULL);
    g_autofree char *clean =
        strlen(reply->str) == reply->len
            ? g_regex_replace_literal(masked, reply->str, -1, 0, BLANK, 0, NULL)
            : NULL;
    if (clean)
        g_string_assign(reply, clean);
}

void keys_scrub(const Keys *keys, GString *reply, bool is_error) {
    FOR_EACH (secret, keys->secrets)
        if (strlen(*secret) >= (is_error ? DISTINCTIVE / 2 : DISTINCTIVE))
            blank(reply, *secret);
    if (is_error && keys->secrets.count)
        blank_masked(reply);
}

void keys_learn(Keys *keys, const char *key) {
    remember(keys, key);
    remember(keys, key ? password_of(key) : NULL);
}

bool keys_appear_in(Keys *keys, const Engine *engine, const char *text) {
    if (engine->key_variable)
        remember(keys, look_up(keys, engine->key_variable));
    FOR_EACH (secret, keys->secrets)
        if (strlen(*secret) >= DISTINCTIVE && strstr(text, *secret))
            return true;
    return false;
}
