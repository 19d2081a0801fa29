#include "base/text.h"
#include "base/zip/writer.h"
#include "store/bag.h"

#include <inttypes.h>

typedef struct {
    const char *root;
    BagFiles files;
    const char *readme;
    Digest *digest;
    const Job *job;
} Packing;

typedef struct {
    const Packing *packing;
    ZipWriter *zip;
    Problems *problems;
} Packer;

bool bag_admits(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return fs_is_plain_path(name) && !strstr(lower, "%25") && !strstr(lower, "%0a") &&
           !strstr(lower, "%0d");
}

static bool add_unlisted(const Packer *packer, const char *name, const Spool *bytes,
                         Digest *digest) {
    g_autofree char *path = g_strjoin("/", packer->packing->root, name, NULL);
    return zip_writer_add(packer->zip, path, bytes, digest);
}

static bool add(const Packer *packer, const char *name, const Spool *bytes, Spool *manifest) {
    Digest digest;
    if (!add_unlisted(packer, name, bytes, &digest))
        return false;
    g_autofree char *line = g_strdup_printf("%s  %s\n", digest.hex, name);
    return spool_add(manifest, line, strlen(line), packer->problems);
}

static bool add_text(const Packer *packer, const char *name, const char *text, Spool *manifest) {
    g_autoptr(Spool) bytes = spool_new();
    return spool_add(bytes, text, strlen(text), packer->problems) &&
           add(packer, name, bytes, manifest);
}

static bool add_payload(const Packer *packer, Spool *manifest, int64_t *size) {
    const Packing *packing = packer->packing;
    size_t done = 0;
    FOR_EACH (file, packing->files) {
        g_autofree char *name = g_strconcat(BAG_PAYLOAD "/", file->name, NULL);
        g_autoptr(Spool) bytes = spool_open(file->path, packer->problems);
        if (!bytes || !add(packer, name, bytes, manifest))
            return false;
        *size += spool_length(bytes);
        if (!job_advance(packing->job, "Packing", ++done, packing->files.count))
            return false;
    }
    return true;
}

static bool fill(Fd fd, const void *context) {
    const Packing *packing = context;
    g_autoptr(ZipWriter) zip = zip_writer_new(fd, packing->job->now);
    Packer packer = {packing, zip, packing->job->problems};
    g_autoptr(Spool) manifest = spool_new();
    g_autoptr(Spool) tags = spool_new();
    int64_t size = 0;
    if (!add_text(&packer, BAG_DECLARATION,
                  "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n", tags) ||
        !add_text(&packer, "README.txt", packing->readme, tags) ||
        !add_payload(&packer, manifest, &size))
        return false;
    g_autofree char *info =
        g_strdup_printf("Bag-Software-Agent: geoloop " GEOLOOP_VERSION "\nBagging-Date: %s\n"
                        "Payload-Oxum: %" PRId64 ".%zu\n",
                        DAY_TEXT(time_day(packing->job->now)), size, packing->files.count);
    return add_text(&packer, BAG_INFO, info, tags) && add(&packer, BAG_MANIFEST, manifest, tags) &&
           add_unlisted(&packer, BAG_TAG_MANIFEST, tags, packing->digest) && zip_writer_finish(zip);
}

bool bag_save(const char *path, BagFiles files, const char *readme, Digest *digest,
              const Job *job) {
    g_autofree char *root = g_path_get_basename(path);
    char *dot = strrchr(root, '.');
    if (dot && g_ascii_strcasecmp(dot, ".zip") == 0)
        *dot = '\0';
    Packing packing = {fs_is_plain_path(root) ? root : "bundle", files, readme, digest, job};
    return fs_publish(path, FS_CREATE, fill, &packing, job->problems);
}
