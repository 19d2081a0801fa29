#include "store/secrets.h"

#include "base/os/folder_lock.h"
#include "base/os/probe.h"
#include "base/text.h"
#include "store/json_file.h"

#include <sys/stat.h>

#define SECRETS_FORMAT "geoloop-secrets/1"

typedef struct {
    const char *id;
    const char *destination;
    const char *value;
    UnknownMembers unknown;
} Secret;

typedef struct {
    const char *format;
    LIST_OF(Secret) secrets;
    UnknownMembers unknown;
} Secrets;

static const Member SECRET_MEMBERS[] = {
    MEMBER(Secret, id, "id", &FILLED_TEXT_SHAPE, "what the secret belongs to"),
    MEMBER(Secret, destination, "destination", &FILLED_TEXT_SHAPE, "where it may be sent"),
    MEMBER(Secret, value, "value", &TEXT_SHAPE, "the secret"),
};
static const Shape SECRET_SHAPE = {OBJECT_OF(Secret, SECRET_MEMBERS), KEEPING_UNKNOWN(Secret)};
static const Member MEMBERS[] = {
    MEMBER(Secrets, format, "format", &TEXT_SHAPE, "\"" SECRETS_FORMAT "\""),
    MEMBER(Secrets, secrets, "secrets", LIST_SHAPE_OF(&SECRET_SHAPE), "a list of secrets"),
};
static const Shape SHAPE = {OBJECT_OF(Secrets, MEMBERS), KEEPING_UNKNOWN(Secrets)};

const char *secrets_path(Arena *arena, Problems *problems) {
    const char *config = g_getenv("XDG_CONFIG_HOME");
    const char *home = g_getenv("HOME");
    if (config && g_path_is_absolute(config))
        return arena_printf(arena, "%s/geoloop/secrets.json", config);
    if (home && g_path_is_absolute(home))
        return arena_printf(arena, "%s/.config/geoloop/secrets.json", home);
    problems_add(problems, RULE_KEY_MISSING, NOWHERE,
                 "There is no folder for passwords, since HOME is not set.\n"
                 "Set HOME or XDG_CONFIG_HOME to a folder of your own.");
    return NULL;
}

/* The reader's own problems quote what they find, so only a failure of the machine is passed on. */
static Secrets *read_secrets(const char *path, Arena *arena, Problems *problems) {
    if (!probe_is_file(path)) {
        Secrets *none = ARENA_NEW(arena, Secrets, 1);
        none->format = SECRETS_FORMAT;
        return none;
    }
    g_autoptr(Problems) found = problems_new();
    Secrets *secrets = json_file_read(path, &SHAPE, SECRETS_FORMAT, arena, found);
    if (!secrets && problems_pass_failures(problems, found))
        problems_add(problems, RULE_SCHEMA, IN_FILE(path),
                     "The file of passwords is damaged, or is from a later geoloop.\n"
                     "Mend it, or remove it and enter each password again.");
    return secrets;
}

bool secrets_get(const char *id, const char *destination, const char **value, Arena *arena,
                 Problems *problems) {
    const char *path = secrets_path(arena, problems);
    const Secrets *secrets = path ? read_secrets(path, arena, problems) : NULL;
    if (!secrets)
        return false;
    *value = NULL;
    FOR_EACH (secret, secrets->secrets)
        if (text_equal(secret->id, id) && text_equal(secret->destination, destination))
            *value = secret->value;
    return true;
}

bool secrets_list(const char *prefix, LentSecrets *found, Arena *arena, Problems *problems) {
    g_autoptr(Problems) ignored = problems_new();
    const char *path = secrets_path(arena, ignored);
    const Secrets *secrets = path ? read_secrets(path, arena, problems) : NULL;
    if (!secrets)
        return !path;
    FOR_EACH (secret, secrets->secrets)
        if (g_str_has_prefix(secret->id, prefix))
            *LIST_ADD(arena, *found) = (LentSecret){secret->id, secret->destination, secret->value};
    return true;
}

static bool fill_private(Fd fd, const void *context) {
    const GString *text = context;
    return fchmod(fd, S_IRUSR | S_IWUSR) == 0 && fs_write(fd, text->str, text->len);
}

/* The folder is closed first, so that nobody can open the new file before it is made private. */
static FolderLock *lock_private_folder(const char *path, Problems *problems) {
    g_autofree char *folder = g_path_get_dirname(path);
    bool ready = fs_make_folder(folder, problems) &&
                 (chmod(folder, S_IRWXU) == 0 || fs_fail(problems, "protect", folder));
    return ready ? folder_lock_exclusive(folder, problems) : NULL;
}

/* A secret with no value is only removed. */
static bool replace(Secret changed, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    const char *path = secrets_path(arena, problems);
    g_autoptr(FolderLock) lock = path ? lock_private_folder(path, problems) : NULL;
    const Secrets *old = lock ? read_secrets(path, arena, problems) : NULL;
    if (!old)
        return false;
    Secrets kept = *old;
    LIST_SET_EMPTY(arena, kept.secrets);
    FOR_EACH (secret, old->secrets)
        if (!text_equal(secret->id, changed.id))
            *LIST_ADD(arena, kept.secrets) = *secret;
    if (changed.value)
        *LIST_ADD(arena, kept.secrets) = changed;
    g_autoptr(GString) text = json_file_text(&SHAPE, &kept);
    return fs_publish(path, FS_REPLACE, fill_private, text, problems);
}

bool secrets_put(const char *id, const char *destination, const char *value, Problems *problems) {
    return replace((Secret){id, destination, value}, problems);
}

bool secrets_remove(const char *id, Problems *problems) {
    return replace((Secret){id}, problems);
}
