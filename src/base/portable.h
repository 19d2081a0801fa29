/* All that differs between systems. The build includes this ahead of every C file, so the rest of
 * the code may use POSIX 2008, flock, and the names below.
 *
 * With -D_XOPEN_SOURCE=700 the C library declares nothing beyond POSIX, and a test builds so. */
#pragma once

#if defined(__linux__) && !defined(_XOPEN_SOURCE)
#define _GNU_SOURCE 1
#define PORTABLE_HAS_GNU_STRINGS
#endif

#include <locale.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#include <xlocale.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

void *portable_memmem(const void *bytes, size_t length, const void *sought, size_t sought_length);
void *portable_memrchr(const void *bytes, int sought, size_t length);
char *portable_strchrnul(const char *text, int sought);
char *portable_strcasestr(const char *text, const char *sought);

#ifndef PORTABLE_HAS_GNU_STRINGS
#define memmem portable_memmem
#define memrchr portable_memrchr
#define strchrnul portable_strchrnul
#define strcasestr portable_strcasestr
#endif

/* As fsync, but through the drive's own cache on macOS too. */
bool portable_sync(int fd);

/* Asks that what was written so far start on its way to the disk, so that a sync waits less. */
void portable_begin_sync(int fd);

/* A locale whose characters are UTF-8, or 0 when the system has none. */
locale_t portable_utf8_locale(void);
