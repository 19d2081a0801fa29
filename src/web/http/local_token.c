#include "web/http/local_token.h"

#include "base/os/digest.h"
#include "base/os/folder_lock.h"
#include "base/os/random_secret.h"
#include "store/state_file.h"

#include <sys/stat.h>

enum { TOKEN_BYTES = 16, STARTS_KEPT = 10 };

static const Member MEMBERS[] = {
    MEMBER(LocalToken, hashes, "hashes", &TEXTS_SHAPE, "the SHA-256 of each token, newest first"),
};
static const Shape SHAPE = {OBJECT_OF(LocalToken, MEMBERS), .open = true};

static const char *state_folder(Arena *arena) {
    const char *state = g_getenv("XDG_STATE_HOME");
    const char *home = g_getenv("HOME");
    if (state && g_path_is_absolute(state))
        return arena_printf(arena, "%s/geoloop", state);
    return home && g_path_is_absolute(home) ? arena_printf(arena, "%s/.local/state/geoloop", home)
                                            : NULL;
}

static void join_earlier_starts(LocalToken *local, const char *served_dir, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    const char *folder = state_folder(arena);
    bool is_private = folder && fs_make_folder(folder, ignored) && chmod(folder, S_IRWXU) == 0;
    g_autoptr(FolderLock) lock = is_private ? folder_lock_exclusive(folder, ignored) : NULL;
    if (!lock)
        return;
    g_autofree char *real = fs_real_path(served_dir);
    const char *path =
        arena_printf(arena, "%s/tokens-%.16s.json", folder, digest_of_text(real).hex);
    const LocalToken *earlier = state_file_read(path, &SHAPE, arena, ignored);
    for (size_t i = 0; earlier && i < MIN(earlier->hashes.count, STARTS_KEPT - 1); i++)
        *LIST_ADD(arena, local->hashes) = earlier->hashes.items[i];
    state_file_write(path, &SHAPE, local, ignored);
}

bool local_token_make(LocalToken *local, const char *served_dir, Arena *arena, Problems *problems) {
    *local = (LocalToken){random_secret(TOKEN_BYTES, arena, problems)};
    if (!local->token)
        return false;
    *LIST_ADD(arena, local->hashes) = arena_strdup(arena, digest_of_text(local->token).hex);
    join_earlier_starts(local, served_dir, arena);
    return true;
}

bool local_token_accepts(const LocalToken *local, const char *given) {
    return given && text_list_has(local->hashes, digest_of_text(given).hex);
}
