#include "base/zip/writer.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>

enum { BLOCK = 64 * 1024 };

struct ZipWriter {
    struct archive *archive;
    Fd fd;
    time_t time;
    locale_t utf8;
    int error; /* of the first write that failed */
    char block[BLOCK];
};

/* libarchive is never told of a failure, since it leaks what it holds after one. */
static la_ssize_t write_out(struct archive *archive G_GNUC_UNUSED, void *context, const void *bytes,
                            size_t length) {
    ZipWriter *writer = context;
    if (!writer->error && !fs_write(writer->fd, bytes, length))
        writer->error = errno;
    return (la_ssize_t)length;
}

static bool is_well(ZipWriter *writer, bool done) {
    if (!done && !writer->error)
        writer->error = EIO;
    errno = writer->error;
    return !writer->error;
}

ZipWriter *zip_writer_new(Fd fd, Micros now) {
    ZipWriter *writer = g_new0(ZipWriter, 1);
    writer->archive = archive_write_new();
    writer->fd = fd;
    writer->time = (time_t)(now / G_USEC_PER_SEC);
    writer->utf8 = portable_utf8_locale();
    archive_write_set_format_zip(writer->archive);
    archive_write_set_options(writer->archive, "zip:compression-level=3");
    archive_write_set_bytes_per_block(writer->archive, BLOCK);
    archive_write_set_bytes_in_last_block(writer->archive, 1);
    is_well(writer,
            archive_write_open(writer->archive, writer, NULL, write_out, NULL) == ARCHIVE_OK);
    return writer;
}

void zip_writer_free(ZipWriter *writer) {
    int error = errno;
    writer->error = ECANCELED;
    archive_write_free(writer->archive);
    if (writer->utf8)
        freelocale(writer->utf8);
    g_free(writer);
    errno = error;
}

static bool write_header(ZipWriter *writer, const char *path, int64_t size) {
    /* libarchive marks a path as UTF-8 only in such a locale. */
    locale_t before = uselocale(writer->utf8);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, size);
    archive_entry_set_mtime(entry, writer->time, 0);
    int status = archive_write_header(writer->archive, entry);
    archive_entry_free(entry);
    uselocale(before);
    return is_well(writer, status == ARCHIVE_OK);
}

bool zip_writer_add(ZipWriter *writer, const char *path, const Spool *bytes, Digest *digest) {
    if (!write_header(writer, path, spool_length(bytes)))
        return false;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (int64_t done = 0; done < spool_length(bytes); done += BLOCK) {
        ssize_t got = spool_read_at(bytes, writer->block, BLOCK, done);
        if (got < 0 || !is_well(writer, archive_write_data(writer->archive, writer->block,
                                                           (size_t)got) == got))
            return false;
        g_checksum_update(sum, (const guchar *)writer->block, got);
    }
    *digest = digest_finish(sum);
    return true;
}

bool zip_writer_finish(ZipWriter *writer) {
    return is_well(writer, archive_write_close(writer->archive) == ARCHIVE_OK);
}
