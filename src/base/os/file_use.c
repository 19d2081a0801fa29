#include "base/os/file_use.h"

#include <fcntl.h>

/* The lock is on a byte that no file reaches, since a Windows share enforces its locks. */
static bool lock_far_byte(G_GNUC_UNUSED Fd fd, G_GNUC_UNUSED short type) {
#ifdef F_OFD_SETLK
    struct flock byte = {
        .l_type = type, .l_whence = SEEK_SET, .l_start = INT64_MAX / 2, .l_len = 1};
    return fcntl(fd, F_OFD_SETLK, &byte) == 0;
#else
    return false;
#endif
}

void file_use_mark(Fd fd) {
    lock_far_byte(fd, F_RDLCK);
}

bool file_use_is_sole(Fd fd) {
    return lock_far_byte(fd, F_WRLCK);
}
