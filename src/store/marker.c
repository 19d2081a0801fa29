#include "store/marker.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#define MAGIC "geoloop-pending/1 "
#define JOINT_MAGIC "geoloop-pending/2 "

enum { BLOCK = 64 * 1024 };

typedef struct {
    const char *header;
    const Spool *lines;
} MarkerContents;

static bool fill(Fd fd, const void *context) {
    const MarkerContents *contents = context;
    return fs_write(fd, contents->header, strlen(contents->header)) &&
           spool_write_to(contents->lines, fd);
}

bool marker_write(const char *path, int64_t old_length, const char *witness, const char *prefix,
                  const Spool *lines, Problems *problems) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *way = witness ? fs_relative_path(witness, folder) : NULL;
    g_autofree char *header =
        way ? g_strdup_printf(JOINT_MAGIC "%" PRId64 " %s\n%s", old_length, way, prefix)
            : g_strdup_printf(MAGIC "%" PRId64 "\n%s", old_length, prefix);
    return fs_publish(path, FS_REPLACE, fill, &(MarkerContents){header, lines}, problems);
}

/* The header's length, 0 when it is not a header, and -1 on failure. The caller frees the
 * `witness`, which only a joint append sets. */
static ssize_t read_header(Fd marker, const char *path, int64_t *old_length, char **witness) {
    char header[4096] = "";
    if (fs_read_at(marker, header, sizeof header - 1, 0) < 0)
        return -1;
    char *end = strchr(header, '\n');
    bool is_joint = g_str_has_prefix(header, JOINT_MAGIC);
    if (!end || !(is_joint || g_str_has_prefix(header, MAGIC)))
        return 0;
    *end = '\0';
    char *way = is_joint ? strchr(header + strlen(MAGIC), ' ') : NULL;
    if (way) {
        g_autofree char *folder = g_path_get_dirname(path);
        *way++ = '\0';
        *witness = g_canonicalize_filename(way, folder);
    }
    gint64 length = 0;
    if (!g_ascii_string_to_signed(header + strlen(MAGIC), 10, 0, INT64_MAX, &length, NULL))
        return 0;
    *old_length = length;
    return end + 1 - header;
}

static MarkerState compare_tail(Fd marker, int64_t staged_at, Fd journal, int64_t tail_at) {
    int64_t marker_size = fs_size(marker);
    int64_t journal_size = fs_size(journal);
    if (marker_size < 0 || journal_size < 0)
        return MARKER_UNREADABLE;
    int64_t staged = marker_size - staged_at;
    int64_t tail = journal_size - tail_at;
    g_autofree char *wanted = g_malloc(BLOCK);
    g_autofree char *found = g_malloc(BLOCK);
    for (int64_t done = 0; done < MIN(staged, tail); done += BLOCK) {
        ssize_t length = MIN(MIN(staged, tail) - done, BLOCK);
        if (fs_read_at(marker, wanted, (size_t)length, staged_at + done) != length ||
            fs_read_at(journal, found, (size_t)length, tail_at + done) != length)
            return MARKER_UNREADABLE;
        /* After a power cut, blocks that never reached the disk read as zeros. */
        for (ssize_t i = 0; i < length; i++)
            if (found[i] != wanted[i] && (found[i] || tail > staged))
                return MARKER_MISMATCHED;
    }
    return tail < 0 ? MARKER_MISMATCHED : tail > staged ? MARKER_OVERTAKEN : MARKER_UNFINISHED;
}

MarkerState marker_inspect(const char *path, Fd journal, int64_t *old_length, Problems *problems) {
    *old_length = -1;
    g_auto(Fd) marker = open(path, O_RDONLY | O_CLOEXEC);
    if (marker < 0 && (errno == ENOENT || errno == ENAMETOOLONG))
        return MARKER_ABSENT;
    g_autofree char *witness = NULL;
    ssize_t header = marker < 0 ? -1 : read_header(marker, path, old_length, &witness);
    struct stat status;
    if (witness && header > 0 && stat(witness, &status) == 0)
        return MARKER_WITNESSED;
    if (witness && header > 0 && errno != ENOENT)
        header = -1;
    MarkerState state = header < 0    ? MARKER_UNREADABLE
                        : header == 0 ? MARKER_MISMATCHED
                        : journal < 0 ? (*old_length ? MARKER_MISMATCHED : MARKER_UNFINISHED)
                                      : compare_tail(marker, header, journal, *old_length);
    if (state == MARKER_UNREADABLE)
        fs_fail(problems, "read", path);
    return state;
}

bool marker_sync_witness(const char *path, Problems *problems) {
    g_auto(Fd) marker = open(path, O_RDONLY | O_CLOEXEC);
    g_autofree char *witness = NULL;
    int64_t old_length = 0;
    return marker >= 0 && read_header(marker, path, &old_length, &witness) > 0 && witness
               ? fs_sync_parent(witness, problems)
               : fs_fail(problems, "read", path);
}
