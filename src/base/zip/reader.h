/* Reads the files of a ZIP one after another, in constant memory. Nothing is written to disk, and
 * no message names a file inside. */
#pragma once

#include "base/os/spool.h"

/* What one archive may unpack to, the archives inside it included. Files passed over are free. */
enum { ZIP_UNPACKED_GIGABYTES_MAX = 8 };

typedef struct Zip Zip;

bool zip_recognise(const char *bytes, size_t length);

/* `fd` is a regular file. It and `name`, which places problems, must outlive the result. */
Zip *zip_open(Fd fd, const char *name, Problems *problems);
/* The same, where damage breaks another rule than capture-unreadable. */
Zip *zip_open_under(Rule rule, Fd fd, const char *name, Problems *problems);
/* The same for bytes in memory, which must outlive the result. */
Zip *zip_open_bytes(const char *bytes, size_t length, const char *name, Problems *problems);
Zip *zip_open_spool(const Spool *spool, const char *name, Problems *problems);
/* Opens the current file of `outer`, which must outlive the result, as a ZIP. */
Zip *zip_open_inner(Zip *outer, Problems *problems);
void zip_free(Zip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Zip, zip_free)

/* Moves to the next file and lends its name, without folders, or NULL after the last. */
bool zip_next(Zip *zip, const char **name, Problems *problems);
/* The next bytes of the current file: their number, 0 at its end, or -1 after a problem. */
ssize_t zip_read(Zip *zip, char *buffer, size_t size, Problems *problems);

/* What the archive says of the current file. None of it can be trusted. */
typedef struct {
    const char *path;
    int64_t size;
    bool is_folder;
    bool is_regular;
} ZipEntry;
ZipEntry zip_entry(const Zip *zip);
