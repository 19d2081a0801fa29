/* A bundle comes from someone else. Only regular files with plain paths are unpacked, into a new
 * folder that therefore holds no link, and none may be longer than the ZIP says. */
#include "base/text.h"
#include "base/zip/reader.h"
#include "store/bag.h"

#include <errno.h>

enum { BLOCK = 64 * 1024 };

#define ASK_AGAIN "Ask for the bundle again, as " NAME_OPERATION("bundle") " wrote it."

typedef struct {
    const char *path;
    const Scratch *scratch;
    Problems *problems;
    Zip *zip;
    int64_t size;
    size_t count;
    char *root; /* the folder of the first declaration, with its slash */
} Unpacking;

static bool refuse(const Unpacking *unpacking, ZipEntry entry, const char *fault) {
    return problems_add(unpacking->problems, RULE_BUNDLE_FORMAT, IN_FILE(unpacking->path),
                        "In the ZIP, %s %s.\n" ASK_AGAIN, QUOTE(entry.path), fault);
}

static bool check_entry(Unpacking *unpacking, ZipEntry entry) {
    const int64_t most = (int64_t)ZIP_UNPACKED_GIGABYTES_MAX << 30;
    unpacking->size += CLAMP(entry.size, 0, most + 1);
    if (unpacking->size > most || ++unpacking->count > BAG_FILES_MAX)
        return problems_add(unpacking->problems, RULE_LIMIT, IN_FILE(unpacking->path),
                            "The ZIP unpacks to more than %d GB, or more than %s.\n"
                            "If you trust its sender, unpack it and verify the folder instead.",
                            ZIP_UNPACKED_GIGABYTES_MAX, COUNTED(BAG_FILES_MAX, "file"));
    if (!entry.is_regular)
        return refuse(unpacking, entry, "is a link or a device");
    if (!fs_is_plain_path(entry.path))
        return refuse(unpacking, entry, "is not a plain path inside its folder");
    const char *slash = strchr(entry.path, '/');
    const char *name = slash ? slash + 1 : entry.path;
    if (!unpacking->root && text_equal(name, BAG_DECLARATION))
        unpacking->root = g_strndup(entry.path, (size_t)(name - entry.path));
    return true;
}

static bool extract(Unpacking *unpacking, ZipEntry entry) {
    if (!g_str_has_prefix(entry.path, unpacking->root))
        return refuse(unpacking, entry, "lies outside the bundle's folder");
    /* Checks again, since the ZIP may have changed since the first pass. */
    if (!check_entry(unpacking, entry))
        return false;
    g_auto(Fd) fd = scratch_create(unpacking->scratch, entry.path + strlen(unpacking->root));
    if (fd < 0 && (errno == EEXIST || errno == ENOTDIR))
        return refuse(unpacking, entry, "has the name of another file");
    g_autofree char *block = g_malloc(BLOCK);
    for (int64_t left = entry.size; fd >= 0;) {
        ssize_t got = zip_read(unpacking->zip, block, BLOCK, unpacking->problems);
        if (got <= 0)
            return got == 0;
        left -= got;
        if (left < 0)
            return refuse(unpacking, entry, "is longer than the ZIP says");
        if (!fs_write(fd, block, (size_t)got))
            break;
    }
    return fs_fail(unpacking->problems, "write a temporary file in", g_get_tmp_dir());
}

static bool each_file(Unpacking *unpacking, bool (*take)(Unpacking *, ZipEntry)) {
    Problems *problems = unpacking->problems;
    g_auto(Fd) fd = fs_open_input(unpacking->path, problems);
    g_autoptr(Zip) zip =
        fd < 0 ? NULL : zip_open_under(RULE_BUNDLE_FORMAT, fd, unpacking->path, problems);
    unpacking->zip = zip;
    unpacking->size = 0;
    unpacking->count = 0;
    for (const char *name; zip && zip_next(zip, &name, problems);) {
        if (!name)
            return true;
        ZipEntry entry = zip_entry(zip);
        /* A Mac adds that folder to whatever it zips. */
        if (!entry.is_folder && !g_str_has_prefix(entry.path, "__MACOSX/") &&
            !take(unpacking, entry))
            return false;
    }
    return false;
}

bool bag_unpack(const char *path, const Scratch *scratch, Problems *problems) {
    Unpacking unpacking = {path, scratch, problems};
    bool weighed = each_file(&unpacking, check_entry);
    g_autofree char *root = unpacking.root;
    if (weighed && !root)
        return problems_add(problems, RULE_BUNDLE_FORMAT, IN_FILE(path),
                            "This ZIP is not a bundle: it has no " BAG_DECLARATION ".\n" ASK_AGAIN);
    return weighed && each_file(&unpacking, extract);
}
