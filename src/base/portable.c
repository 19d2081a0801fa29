#include "base/portable.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

void *portable_memmem(const void *bytes, size_t length, const void *sought, size_t sought_length) {
    if (sought_length == 0)
        return (void *)bytes;
    if (sought_length > length)
        return NULL;
    const char *end = (const char *)bytes + (length - sought_length) + 1;
    for (const char *at = bytes; (at = memchr(at, *(const char *)sought, (size_t)(end - at))); at++)
        if (memcmp(at, sought, sought_length) == 0)
            return (void *)at;
    return NULL;
}

void *portable_memrchr(const void *bytes, int sought, size_t length) {
    const unsigned char *start = bytes;
    while (length--)
        if (start[length] == (unsigned char)sought)
            return (void *)(start + length);
    return NULL;
}

char *portable_strchrnul(const char *text, int sought) {
    char *found = strchr(text, sought);
    return found ? found : strchr(text, '\0');
}

char *portable_strcasestr(const char *text, const char *sought) {
    size_t length = strlen(sought);
    for (; g_ascii_strncasecmp(text, sought, length) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

bool portable_sync(int fd) {
#ifdef F_FULLFSYNC
    if (fcntl(fd, F_FULLFSYNC) == 0)
        return true;
    /* Only a file system that lacks it gets the weaker call, which could hide a failed write. */
    if (errno != ENOTSUP && errno != ENOTTY && errno != EINVAL)
        return false;
#endif
    return fsync(fd) == 0;
}

void portable_begin_sync(int fd) {
#ifdef SYNC_FILE_RANGE_WRITE
    (void)sync_file_range(fd, 0, 0, SYNC_FILE_RANGE_WRITE);
#else
    (void)fd;
#endif
}

locale_t portable_utf8_locale(void) {
    locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    return locale ? locale : newlocale(LC_CTYPE_MASK, "en_US.UTF-8", NULL);
}
