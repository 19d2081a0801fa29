#include "base/zip/reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>

enum { BLOCK_BYTES = 64 * 1024 };
#define UNPACKED_MAX ((int64_t)ZIP_UNPACKED_GIGABYTES_MAX << 30)

struct Zip {
    struct archive *archive;
    struct archive_entry *entry;
    const char *name;
    const char *path; /* of the current file */
    Rule rule;
    locale_t utf8;
    const Spool *spool; /* that it is read from, or NULL */
    int64_t offset;     /* in that */
    Zip *outer;
    Zip *outermost;
    Problems *problems; /* for reading `outer`, which libarchive does through a callback */
    int64_t unpacked;   /* these two are kept in the outermost */
    bool refused;
    char block[BLOCK_BYTES];
};

bool zip_recognise(const char *bytes, size_t length) {
    return length >= 4 && (memcmp(bytes, "PK\3\4", 4) == 0 || memcmp(bytes, "PK\5\6", 4) == 0);
}

static bool refuse_damaged(Zip *zip, Problems *problems) {
    if (zip->outermost->refused)
        return false;
    zip->outermost->refused = true;
    if (zip->entry && archive_entry_is_encrypted(zip->entry))
        return problems_add(problems, zip->outermost->rule, IN_FILE(zip->name),
                            "The ZIP is protected by a password.\n"
                            "Unpack it, and give the folder instead.");
    return problems_add(problems, zip->outermost->rule, IN_FILE(zip->name),
                        "The ZIP%s is damaged or cut short.\n"
                        "Download it again, or unpack it and give the folder instead.",
                        zip->outer ? " inside this one" : "");
}

static bool refuse_large(Zip *zip, Problems *problems) {
    zip->outermost->refused = true;
    return problems_add(problems, RULE_LIMIT, IN_FILE(zip->name),
                        "The ZIP unpacks to more than %d GB.\n"
                        "Unpack it, and give the folder instead.",
                        ZIP_UNPACKED_GIGABYTES_MAX);
}

static Zip *zip_new(const char *name, Zip *outer) {
    Zip *zip = g_new0(Zip, 1);
    zip->archive = archive_read_new();
    zip->name = name;
    zip->utf8 = portable_utf8_locale();
    zip->outer = outer;
    zip->outermost = outer ? outer->outermost : zip;
    archive_read_support_format_zip(zip->archive);
    return zip;
}

void zip_free(Zip *zip) {
    archive_read_free(zip->archive);
    if (zip->utf8)
        freelocale(zip->utf8);
    g_free(zip);
}

static Zip *finish_opening(Zip *zip, int status, Problems *problems) {
    if (status == ARCHIVE_OK)
        return zip;
    refuse_damaged(zip, problems);
    zip_free(zip);
    return NULL;
}

Zip *zip_open(Fd fd, const char *name, Problems *problems) {
    return zip_open_under(RULE_CAPTURE_UNREADABLE, fd, name, problems);
}

Zip *zip_open_under(Rule rule, Fd fd, const char *name, Problems *problems) {
    Zip *zip = zip_new(name, NULL);
    zip->rule = rule;
    return finish_opening(zip, archive_read_open_fd(zip->archive, fd, BLOCK_BYTES), problems);
}

Zip *zip_open_bytes(const char *bytes, size_t length, const char *name, Problems *problems) {
    Zip *zip = zip_new(name, NULL);
    zip->rule = RULE_CAPTURE_UNREADABLE;
    return finish_opening(zip, archive_read_open_memory(zip->archive, bytes, length), problems);
}

static la_ssize_t read_spool(struct archive *archive G_GNUC_UNUSED, void *context,
                             const void **block) {
    Zip *zip = context;
    ssize_t count = spool_read_at(zip->spool, zip->block, sizeof zip->block, zip->offset);
    if (count < 0)
        fs_fail(zip->problems, "read", zip->name);
    zip->offset += MAX(count, 0);
    *block = zip->block;
    return count;
}

static la_int64_t seek_spool(struct archive *archive G_GNUC_UNUSED, void *context,
                             la_int64_t offset, int whence) {
    Zip *zip = context;
    int64_t length = spool_length(zip->spool);
    int64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? zip->offset : length;
    return offset < -from || offset > length - from ? ARCHIVE_FATAL : (zip->offset = from + offset);
}

Zip *zip_open_spool(const Spool *spool, const char *name, Problems *problems) {
    Zip *zip = zip_new(name, NULL);
    zip->rule = RULE_CAPTURE_UNREADABLE;
    zip->spool = spool;
    zip->problems = problems;
    archive_read_set_seek_callback(zip->archive, seek_spool);
    return finish_opening(zip, archive_read_open(zip->archive, zip, NULL, read_spool, NULL),
                          problems);
}

static la_ssize_t read_outer(struct archive *archive G_GNUC_UNUSED, void *context,
                             const void **block) {
    Zip *zip = context;
    *block = zip->block;
    return zip_read(zip->outer, zip->block, sizeof zip->block, zip->problems);
}

Zip *zip_open_inner(Zip *outer, Problems *problems) {
    Zip *zip = zip_new(outer->name, outer);
    zip->problems = problems;
    return finish_opening(zip, archive_read_open(zip->archive, zip, NULL, read_outer, NULL),
                          problems);
}

/* An inner archive cannot seek, so passing over a file unpacks it, and that must be counted. */
static bool pass_over_rest(Zip *zip, Problems *problems) {
    char ignored[4096];
    ssize_t count = zip->outer && zip->entry;
    while (count > 0)
        count = zip_read(zip, ignored, sizeof ignored, problems);
    return count == 0;
}

bool zip_next(Zip *zip, const char **name, Problems *problems) {
    *name = NULL;
    if (!pass_over_rest(zip, problems))
        return false;
    /* In the C locale libarchive drops any path that is not ASCII. */
    locale_t before = uselocale(zip->utf8);
    int status = archive_read_next_header(zip->archive, &zip->entry);
    bool found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    const char *path = found ? archive_entry_pathname(zip->entry) : NULL;
    uselocale(before);
    if (!found) {
        zip->entry = NULL;
        return status == ARCHIVE_EOF || refuse_damaged(zip, problems);
    }
    zip->path = path ? path : "";
    const char *slash = strrchr(zip->path, '/');
    *name = slash ? slash + 1 : zip->path;
    return true;
}

ZipEntry zip_entry(const Zip *zip) {
    mode_t type = archive_entry_filetype(zip->entry);
    return (ZipEntry){zip->path, archive_entry_size(zip->entry), type == AE_IFDIR,
                      type == AE_IFREG};
}

ssize_t zip_read(Zip *zip, char *buffer, size_t size, Problems *problems) {
    if (MAX(zip->outermost->unpacked, archive_entry_size(zip->entry)) > UNPACKED_MAX) {
        refuse_large(zip, problems);
        return -1;
    }
    la_ssize_t count = archive_read_data(zip->archive, buffer, size);
    if (count < 0) {
        refuse_damaged(zip, problems);
        return -1;
    }
    zip->outermost->unpacked += count;
    return count;
}
