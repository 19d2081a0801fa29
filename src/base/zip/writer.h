/* Writes a ZIP as a stream, in bounded memory. A failure sets errno and reports nothing. */
#pragma once

#include "base/moment.h"
#include "base/os/digest.h"

typedef struct ZipWriter ZipWriter;

/* It borrows `fd`. Every file is dated `now`. */
ZipWriter *zip_writer_new(Fd fd, Micros now);
void zip_writer_free(ZipWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZipWriter, zip_writer_free)

/* Adds a file under a UTF-8 path, and gives the digest of the very bytes that went in. */
bool zip_writer_add(ZipWriter *writer, const char *path, const Spool *bytes, Digest *digest);
bool zip_writer_finish(ZipWriter *writer);
