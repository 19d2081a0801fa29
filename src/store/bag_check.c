#include "base/text.h"
#include "store/bag.h"

#include <sys/stat.h>

enum { MANIFEST_BYTES_MAX = 256 * 1024 * 1024 };

#define ASK_AGAIN "Ask for the bundle again, and unpack it into a new folder."

typedef struct {
    const char *folder;
    TextList present; /* sorted */
    GHashTable *listed;
    TextList payload;
    Arena *arena;
    const Job *job;
} Checking;

static const char *path_of(const Checking *checking, const char *name) {
    return arena_take(checking->arena, g_build_filename(checking->folder, name, NULL));
}

static bool report(const Checking *checking, Rule rule, const char *name, const char *fault) {
    return problems_add(checking->job->problems, rule, IN_FILE(path_of(checking, name)),
                        "%s.\n" ASK_AGAIN, fault);
}

/* Runs before any file is opened, so no link leads out of the bag and no pipe blocks. */
static bool check_all_regular(const Checking *checking) {
    bool regular = true;
    FOR_EACH (name, checking->present) {
        struct stat status;
        if (lstat(path_of(checking, *name), &status) != 0 || !S_ISREG(status.st_mode))
            regular = report(checking, RULE_BUNDLE_FORMAT, *name, "This is a link or a device");
    }
    return regular;
}

static void check_file(Checking *checking, const char *name, Digest wanted) {
    Digest found;
    if (!text_list_search(checking->present, name))
        report(checking, RULE_BUNDLE_ALTERED, name, "The manifest lists this file, and it is gone");
    else if (digest_of_file(path_of(checking, name), &found, checking->job->problems) &&
             !digest_equal(found, wanted))
        report(checking, RULE_BUNDLE_ALTERED, name,
               arena_printf(checking->arena,
                            "The file has changed: its SHA-256 starts %.12s, and the manifest has "
                            "%.12s",
                            found.hex, wanted.hex));
}

static void check_line(Checking *checking, const char *line, Place place, bool of_payload) {
    Digest wanted;
    size_t gap = digest_parse(line, &wanted) ? strspn(line + DIGEST_LENGTH, " \t") : 0;
    char *name = arena_strdup(checking->arena, gap ? line + DIGEST_LENGTH + gap : "");
    if (!bag_admits(name) || g_str_has_prefix(name, BAG_PAYLOAD "/") != of_payload ||
        !g_hash_table_add(checking->listed, name)) {
        problems_add(checking->job->problems, RULE_BUNDLE_FORMAT, place,
                     "%s is not a digest and a further file of this bundle.\n" ASK_AGAIN,
                     QUOTE(line));
        return;
    }
    if (of_payload)
        *LIST_ADD(checking->arena, checking->payload) = name + strlen(BAG_PAYLOAD "/");
    check_file(checking, name, wanted);
}

/* `digest` gets the manifest's own. */
static bool check_manifest(Checking *checking, const char *name, Digest *digest) {
    const Job *job = checking->job;
    if (!text_list_search(checking->present, name))
        return report(checking, RULE_BUNDLE_FORMAT, name, "A bundle has this file, and it is gone");
    Place place = IN_FILE(path_of(checking, name));
    g_autoptr(GString) text = fs_read_file(place.file, MANIFEST_BYTES_MAX, job->problems);
    if (!text)
        return false;
    *digest = digest_of_bytes(text->str, text->len);
    for (char *line = text->str; *line && !problems_errors_dropped(job->problems);) {
        char *end = strchrnul(line, '\n');
        char *next = end + (*end != '\0');
        end[end > line && end[-1] == '\r' ? -1 : 0] = '\0';
        place.line++;
        check_line(checking, line, place, text_equal(name, BAG_MANIFEST));
        line = next;
        if (!job_advance(job, "Checking files", *line ? (uint64_t)(line - text->str) : text->len,
                         text->len))
            return false;
    }
    return true;
}

/* What a file browser leaves in any folder that it has shown. */
static bool is_file_browser_file(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return text_equal(name, ".DS_Store") || text_equal(name, "Thumbs.db") ||
           text_equal(name, "desktop.ini");
}

bool bag_check(const char *folder, BagContents *contents, Arena *arena, const Job *job) {
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    Checking checking = {folder, .listed = listed, .arena = arena, .job = job};
    Digest of_manifest;
    if (!fs_list_tree(folder, &checking.present, arena, job->problems) ||
        !check_all_regular(&checking) ||
        !check_manifest(&checking, BAG_TAG_MANIFEST, &contents->digest) ||
        !check_manifest(&checking, BAG_MANIFEST, &of_manifest))
        return false;
    FOR_EACH (name, checking.present)
        if (!g_hash_table_contains(listed, *name) && !text_equal(*name, BAG_TAG_MANIFEST) &&
            !is_file_browser_file(*name))
            report(&checking, RULE_BUNDLE_ALTERED, *name,
                   "No manifest lists this file, so it was added later");
    contents->payload = checking.payload;
    return true;
}
