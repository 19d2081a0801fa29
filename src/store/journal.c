#include "store/journal.h"

#include "base/encoding.h"
#include "base/os/file_use.h"
#include "base/os/folder_lock.h"
#include "base/text.h"
#include "store/marker.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <sys/stat.h>

enum { BLOCK = 64 * 1024 };

struct Journal {
    char *name; /* as the user gave it */
    char *path;
    char *marker;
    FolderLock *lock;
    Fd fd; /* -1 while there is no file */
};

static Journal *locate(const char *path) {
    Journal *journal = g_new(Journal, 1);
    *journal = (Journal){g_strdup(path), fs_real_path(path), .fd = -1};
    journal->marker = g_strconcat(journal->path, JOURNAL_MARKER_ENDING, NULL);
    return journal;
}

void journal_unlock(Journal *journal) {
    fs_close(journal->fd);
    folder_unlock(journal->lock);
    g_free(journal->name);
    g_free(journal->path);
    g_free(journal->marker);
    g_free(journal);
}

static bool refuse_mismatch(const Journal *journal, Problems *problems) {
    return problems_add(
        problems, RULE_JOURNAL_INTERRUPTED, IN_FILE(journal->name),
        "An append was interrupted, and the journal has been changed since: its "
        "end is not what %s.pending holds.\n"
        "Run " NAME_OPERATION("repair") ", which moves that end aside and loses nothing. Name the "
                                        "journal with " NAME_FIELD_AS("log", "%s") ".",
        journal->name, journal->name);
}

static Spool *read_to_end(Fd fd, const char *path, Problems *problems) {
    g_autoptr(Spool) spool = spool_new();
    g_autofree char *buffer = g_malloc(BLOCK);
    for (;;) {
        ssize_t got = fs_read(fd, buffer, BLOCK);
        if (got < 0)
            fs_fail(problems, "read", fs_display_name(path));
        if (got < 0 || !spool_add(spool, buffer, (size_t)got, problems))
            return NULL;
        if (got < BLOCK)
            return g_steal_pointer(&spool);
    }
}

/* -1 after a problem. */
static int64_t committed_length(const Journal *journal, Problems *problems) {
    int64_t old_length = -1;
    MarkerState state = marker_inspect(journal->marker, journal->fd, &old_length, problems);
    if (state == MARKER_MISMATCHED)
        refuse_mismatch(journal, problems);
    if (state == MARKER_MISMATCHED || state == MARKER_UNREADABLE)
        return -1;
    int64_t length = state == MARKER_UNFINISHED ? old_length : fs_size(journal->fd);
    if (length < 0)
        fs_fail(problems, "read", journal->name);
    return length;
}

Spool *journal_snapshot(const char *path, Problems *problems) {
    if (fs_is_stdin(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_auto(Fd) fd = fs_open_input(path, problems);
        return fd < 0 ? NULL : read_to_end(fd, path, problems);
    }
    g_autoptr(Journal) journal = locate(path);
    g_autofree char *folder = g_path_get_dirname(journal->path);
    journal->lock = folder_lock_shared(folder);
    journal->fd = fs_open_input(path, problems);
    int64_t length = journal->fd < 0 ? -1 : committed_length(journal, problems);
    if (length < 0)
        return NULL;
    file_use_mark(journal->fd);
    Spool *spool = spool_of_file(journal->fd, length);
    journal->fd = -1;
    return spool;
}

static bool cut(const Journal *journal, int64_t length, Problems *problems) {
    return journal->fd < 0 || (fs_truncate(journal->fd, length) && fs_sync(journal->fd)) ||
           fs_fail(problems, "shorten", journal->name);
}

static Journal *open_locked(const char *path, Problems *problems) {
    g_autoptr(Journal) journal = locate(path);
    g_autofree char *folder = g_path_get_dirname(journal->path);
    journal->lock = folder_lock_exclusive(folder, problems);
    if (!journal->lock)
        return NULL;
    journal->fd = open(journal->path, O_RDWR | O_APPEND | O_CLOEXEC);
    bool ready = (journal->fd >= 0 || errno == ENOENT || fs_fail(problems, "open", path)) &&
                 (folder_lock_sync_once(journal->lock) || fs_fail(problems, "sync", folder));
    return ready ? g_steal_pointer(&journal) : NULL;
}

/* An earlier process may have died before it made its change durable. */
static bool sync_as_it_is(const Journal *journal, Problems *problems) {
    return fs_sync(journal->fd) || fs_fail(problems, "sync", journal->name);
}

static bool recover(const Journal *journal, MarkerState state, int64_t old_length,
                    Problems *problems) {
    switch (state) {
    case MARKER_ABSENT:
        return true;
    case MARKER_UNFINISHED:
        return cut(journal, old_length, problems) && fs_remove(journal->marker, problems);
    case MARKER_WITNESSED:
        return marker_sync_witness(journal->marker, problems) &&
               fs_remove(journal->marker, problems);
    case MARKER_OVERTAKEN:
        return sync_as_it_is(journal, problems) && fs_remove(journal->marker, problems);
    case MARKER_MISMATCHED:
        return refuse_mismatch(journal, problems);
    default:
        return false;
    }
}

Journal *journal_lock(const char *path, Problems *problems) {
    g_autoptr(Journal) journal = open_locked(path, problems);
    if (!journal)
        return NULL;
    int64_t old_length = -1;
    MarkerState state = marker_inspect(journal->marker, journal->fd, &old_length, problems);
    return recover(journal, state, old_length, problems) ? g_steal_pointer(&journal) : NULL;
}

static bool create(Journal *journal, Problems *problems) {
    journal->fd = open(journal->path, O_RDWR | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return journal->fd >= 0 ? fs_sync_parent(journal->path, problems)
                            : fs_fail(problems, "create", journal->name);
}

static bool write_lines(const Journal *journal, const char *prefix, const Spool *lines,
                        Problems *problems) {
    return (fs_write(journal->fd, prefix, strlen(prefix)) && spool_write_to(lines, journal->fd) &&
            fs_sync(journal->fd)) ||
           fs_fail(problems, "write", journal->name);
}

/* Should this fail too, the marker stays, and the next writer finishes the job. */
static void roll_back(Journal *journal, int64_t old_length, bool created) {
    g_autoptr(Problems) ignored = problems_new();
    if (!fs_exists(journal->marker) && journal->fd >= 0 && fs_size(journal->fd) != old_length)
        return; /* committed, though not known to be durable */
    if (!cut(journal, old_length, ignored))
        return;
    fs_remove(journal->marker, ignored);
    if (created && journal->fd >= 0 && fs_remove(journal->path, ignored)) {
        fs_close(journal->fd);
        journal->fd = -1;
    }
}

bool journal_append(Journal *journal, const Spool *lines, Problems *problems) {
    return journal_append_jointly(journal, lines, NULL, problems);
}

bool journal_append_jointly(Journal *journal, const Spool *lines, const char *witness,
                            Problems *problems) {
    bool missing = journal->fd < 0;
    if (spool_length(lines) == 0)
        return !missing || create(journal, problems);
    int64_t old_length = missing ? 0 : fs_size(journal->fd);
    char last = '\n';
    if (old_length < 0 ||
        (old_length > 0 && fs_read_at(journal->fd, &last, 1, old_length - 1) != 1))
        return fs_fail(problems, "read", journal->name);
    const char *prefix = last == '\n' ? "" : "\n";
    if (marker_write(journal->marker, old_length, witness, prefix, lines, problems) &&
        (!missing || create(journal, problems)) && write_lines(journal, prefix, lines, problems) &&
        (witness || fs_remove(journal->marker, problems)))
        return true;
    roll_back(journal, old_length, missing);
    return false;
}

bool journal_replace(Journal *journal, const Spool *lines, Problems *problems) {
    return spool_publish(lines, journal->path, FS_REPLACE, problems);
}

bool journal_fits_edits(const Journal *journal, LineEdits edits) {
    return line_edits_fit(edits, journal->fd);
}

typedef struct {
    Fd from;
    LineEdits edits;
} Editing;

static bool fill_with_edits(Fd fd, const void *context) {
    const Editing *editing = context;
    int64_t size = fs_size(editing->from);
    return size >= 0 && line_edits_copy(editing->edits, editing->from, size, fd, NULL);
}

bool journal_edit(Journal *journal, LineEdits edits, Problems *problems) {
    return fs_publish(journal->path, FS_REPLACE, fill_with_edits, &(Editing){journal->fd, edits},
                      problems);
}

bool journal_claim(Journal *journal) {
    return journal->fd >= 0 && file_use_is_sole(journal->fd);
}

bool journal_shorten(Journal *journal, int64_t length, Problems *problems) {
    return cut(journal, length, problems);
}

/* Where the last line that holds anything starts, or -1 on failure. */
static int64_t find_last_line(Fd fd, int64_t size) {
    g_autofree char *block = g_malloc(BLOCK);
    bool seen_text = false;
    for (int64_t end = size; end > 0; end -= MIN(end, BLOCK)) {
        ssize_t length = MIN(end, BLOCK);
        if (fs_read_at(fd, block, (size_t)length, end - length) != length)
            return -1;
        for (ssize_t i = length; i > 0; i--) {
            if (seen_text && block[i - 1] == '\n')
                return end - length + i;
            seen_text |= !g_ascii_isspace(block[i - 1]);
        }
    }
    return 0;
}

/* Whether a line begins like a record and is not one, or is the zeros that a power cut leaves.
 * The closing lines of an indented file are neither. */
static bool is_cut_off(const char *line, size_t length) {
    size_t skipped = g_str_has_prefix(line, TEXT_BOM) ? strlen(TEXT_BOM) : 0;
    skipped += strspn(line + skipped, " \t");
    if (skipped == length || (line[skipped] && line[skipped] != '{'))
        return false;
    json_t *record = json_loadb(line + skipped, length - skipped, JSON_ALLOW_NUL, NULL);
    json_decref(record);
    return !record;
}

/* Where a cut-off last line starts: `size` when there is none, and -1 on failure. */
static int64_t find_cut_off_line(Fd fd, int64_t size) {
    char opening[2] = "";
    int64_t start = size < 0 ? -1 : find_last_line(fd, size);
    if (start < 0 || fs_read_at(fd, opening, sizeof opening, 0) < 0)
        return -1;
    /* UTF-16, with a byte-order mark or without, is not made of such lines. */
    if (encoding_utf16_name(opening, sizeof opening) || (size > 1 && !opening[0] != !opening[1]))
        return size;
    ssize_t length = MIN(size - start, 32 << 20);
    g_autofree char *line = g_malloc0((size_t)length + 1);
    if (fs_read_at(fd, line, (size_t)length, start) != length)
        return -1;
    return is_cut_off(line, (size_t)length) ? start : size;
}

typedef struct {
    Fd fd;
    int64_t start;
    int64_t length;
} Tail;

static bool fill_with_tail(Fd fd, const void *context) {
    const Tail *tail = context;
    return tail->length >= 0 && fs_copy(tail->fd, tail->start, tail->length, fd);
}

static bool move_tail_aside(const Journal *journal, Tail tail, Repair *repair, Problems *problems) {
    g_autofree char *name = g_strconcat(journal->name, ".cut-tail", NULL);
    repair->kept_in = fs_free_path(name, "");
    repair->bytes = tail.length;
    return fs_publish(repair->kept_in, FS_CREATE, fill_with_tail, &tail, problems) &&
           cut(journal, tail.start, problems);
}

/* 1 or 0, and -1 on failure. */
static int starts_line(Fd fd, int64_t offset) {
    char around[2] = "\n";
    return offset > 0 && fs_read_at(fd, around, 2, offset - 1) < 0
               ? -1
               : memchr(around, '\n', 2) != NULL;
}

/* The marker holds records that may be nowhere else, so it too is kept. */
static bool keep_marker(const Journal *journal, Problems *problems) {
    g_autofree char *name = g_strconcat(journal->name, ".cut-pending", NULL);
    g_autofree char *path = fs_free_path(name, "");
    g_auto(Fd) marker = fs_open_input(journal->marker, problems);
    return marker >= 0 && fs_publish(path, FS_CREATE, fill_with_tail,
                                     &(Tail){marker, 0, fs_size(marker)}, problems);
}

bool journal_repair(const char *path, Repair *repair, Problems *problems) {
    g_auto(Fd) present = fs_open_input(path, problems);
    g_autoptr(Journal) journal = present < 0 ? NULL : open_locked(path, problems);
    if (!journal)
        return false;
    int64_t old_length = -1;
    MarkerState state = marker_inspect(journal->marker, journal->fd, &old_length, problems);
    bool mismatched = state == MARKER_MISMATCHED;
    if (!mismatched && !recover(journal, state, old_length, problems))
        return false;
    repair->recovered = state == MARKER_UNFINISHED || mismatched;
    int64_t size = fs_size(journal->fd);
    int tail_known = mismatched && old_length >= 0 && old_length < size
                         ? starts_line(journal->fd, old_length)
                         : 0;
    repair->partial = mismatched && !tail_known;
    int64_t start = tail_known ? old_length : find_cut_off_line(journal->fd, size);
    if (size < 0 || tail_known < 0 || start < 0)
        return fs_fail(problems, "read", path);
    /* The marker is copied first: once the tail is gone, it looks like any unfinished append's. */
    return (!mismatched || keep_marker(journal, problems)) &&
           (start == size ? sync_as_it_is(journal, problems)
                          : move_tail_aside(journal, (Tail){journal->fd, start, size - start},
                                            repair, problems)) &&
           (!mismatched || fs_remove(journal->marker, problems));
}
