#include "store/evidence.h"

#include "base/os/folder_guard.h"

#include <string.h>

Evidence evidence_of(const char *bytes, size_t length, const char *ending, Arena *arena) {
    Digest digest = digest_of_bytes(bytes, length);
    return (Evidence){bytes, length, ending,
                      arena_printf(arena, RUN_EVIDENCE "/%s.%s", digest.hex, ending)};
}

bool evidence_named_digest(const char *ref, Digest *digest) {
    if (!g_str_has_prefix(ref, RUN_EVIDENCE "/"))
        return false;
    const char *name = ref + strlen(RUN_EVIDENCE "/");
    return digest_parse(name, digest) && name[DIGEST_LENGTH] == '.' && !strchr(name, '/');
}

const char *evidence_picture_ending(const char *bytes, size_t length) {
    static const struct {
        size_t offset;
        const char *signature;
        const char *ending;
    } KINDS[] = {{0, "\x89PNG\r\n", "png"}, {0, "\xFF\xD8\xFF", "jpg"}, {0, "GIF8", "gif"},
                 {8, "WEBP", "webp"},       {4, "ftyphei", "heic"},     {4, "ftypavif", "avif"},
                 {0, "II*", "tif"},         {0, "%PDF-", "pdf"}};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        size_t size = strlen(KINDS[i].signature);
        if (length >= KINDS[i].offset + size &&
            memcmp(bytes + KINDS[i].offset, KINDS[i].signature, size) == 0)
            return KINDS[i].ending;
    }
    return NULL;
}

bool evidence_store_in(const char *dir, const Evidence *evidence, Problems *problems) {
    g_autofree char *path = g_build_filename(dir, evidence->ref, NULL);
    g_autoptr(FolderGuard) guard G_GNUC_UNUSED = folder_guard_new(dir);
    /* A crash may have come between that file's rename and its folder's sync. */
    if (fs_exists(path))
        return fs_sync_parent(path, problems);
    return fs_make_parent(path, problems) &&
           fs_publish_bytes(path, FS_REPLACE, evidence->bytes, evidence->length, problems);
}

bool evidence_store(const Run *run, const Evidence *evidence, Problems *problems) {
    return evidence_store_in(run->dir, evidence, problems);
}
