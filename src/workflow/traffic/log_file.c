#include "workflow/traffic/log_file.h"

#include "sources/logs/reader.h"

#include <archive.h>

enum { BLOCK_BYTES = 128 * 1024 };

typedef struct {
    const Spool *file;
    const char *name;
    const Job *job;
    int64_t offset;
    bool has_failed; /* and has said why */
    char block[BLOCK_BYTES];
} Stream;

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

static la_ssize_t read_block(Archive *archive G_GNUC_UNUSED, void *context, const void **block) {
    Stream *stream = context;
    ssize_t count = spool_read_at(stream->file, stream->block, BLOCK_BYTES, stream->offset);
    if (count < 0)
        stream->has_failed = !fs_fail(stream->job->problems, "read", stream->name);
    stream->offset += MAX(count, 0);
    *block = stream->block;
    return count;
}

static bool refuse_damaged(const Stream *stream) {
    return !stream->has_failed &&
           problems_add(stream->job->problems, RULE_LOG_FORMAT, IN_FILE(stream->name),
                        "The gzipped file is empty, damaged or cut short.\nDownload it again.");
}

static bool pour(Archive *archive, Stream *stream, LogReader *reader) {
    const void *bytes;
    size_t length;
    la_int64_t offset;
    int status;
    while ((status = archive_read_data_block(archive, &bytes, &length, &offset)) == ARCHIVE_OK) {
        if (offset > (int64_t)LOG_UNPACKED_GIGABYTES_MAX << 30)
            return problems_add(stream->job->problems, RULE_LIMIT, IN_FILE(stream->name),
                                "The log is longer than %d GB.\n"
                                "Split it into shorter periods, and import each.",
                                LOG_UNPACKED_GIGABYTES_MAX);
        if (!log_reader_add(reader, bytes, length) ||
            !job_advance(stream->job, "Reading the log", (uint64_t)stream->offset,
                         (uint64_t)spool_length(stream->file)))
            return false;
    }
    return status == ARCHIVE_EOF || refuse_damaged(stream);
}

bool log_file_read(const Spool *file, const char *name, TextList sites, TrafficImport *import,
                   Arena *arena, const Job *job) {
    g_autofree Stream *stream = g_new0(Stream, 1);
    stream->file = file;
    stream->name = name;
    stream->job = job;
    g_autoptr(Archive) archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_format_raw(archive);
    struct archive_entry *entry;
    if (archive_read_open(archive, stream, NULL, read_block, NULL) != ARCHIVE_OK ||
        archive_read_next_header(archive, &entry) != ARCHIVE_OK)
        return refuse_damaged(stream);
    g_autoptr(LogReader) reader = log_reader_new(name, sites, job->problems);
    return pour(archive, stream, reader) && log_reader_finish(reader, import, arena);
}
