#include "store/edited_copy.h"

#include "base/os/file_use.h"
#include "base/os/nameless_file.h"

#include <fcntl.h>

struct EditedCopy {
    Arena *arena; /* holds this */
    const char *name;
    const char *path; /* with links followed */
    LineEdits edits;
    Fd journal; /* marked as in use, so that nobody cuts it */
    int64_t length;
    Fd fd;
};

void edited_copy_free(EditedCopy *copy) {
    if (!copy)
        return;
    fs_close(copy->journal);
    fs_close(copy->fd);
    arena_free(copy->arena);
}

EditedCopy *edited_copy_begin(const char *path, LineEdits edits) {
    Arena *arena = arena_new();
    EditedCopy *copy = ARENA_NEW(arena, EditedCopy, 1);
    *copy = (EditedCopy){arena, arena_strdup(arena, path), arena_take(arena, fs_real_path(path))};
    FOR_EACH (edit, edits)
        *LIST_ADD(arena, copy->edits) = (LineEdit){
            edit->offset, arena_strdup(arena, edit->old_line), arena_strdup(arena, edit->new_line)};
    copy->journal = open(copy->path, O_RDONLY | O_CLOEXEC);
    copy->length = copy->journal < 0 ? -1 : fs_size(copy->journal);
    copy->fd = copy->length >= 0 && line_edits_fit(edits, copy->journal)
                   ? nameless_file_open(copy->path)
                   : -1;
    if (copy->fd < 0)
        g_clear_pointer(&copy, edited_copy_free);
    else
        file_use_mark(copy->journal);
    return copy;
}

static bool is_of_the_journal(const EditedCopy *copy) {
    g_autofree char *path = fs_real_path(copy->name);
    struct stat held;
    struct stat named;
    return strcmp(path, copy->path) == 0 && fstat(copy->journal, &held) == 0 &&
           stat(path, &named) == 0 && held.st_dev == named.st_dev && held.st_ino == named.st_ino &&
           named.st_size >= copy->length;
}

bool edited_copy_write(EditedCopy *copy, const Job *job) {
    return is_of_the_journal(copy) &&
           line_edits_copy(copy->edits, copy->journal, copy->length, copy->fd, job);
}

RecordInput *edited_copy_read(const EditedCopy *copy, struct stat *status) {
    Fd fd = fstat(copy->fd, status) == 0 ? fcntl(copy->fd, F_DUPFD_CLOEXEC, 0) : -1;
    return fd < 0 ? NULL : record_input_of_spool(copy->name, spool_of_file(fd, status->st_size));
}

bool edited_copy_serves(const EditedCopy *copy, LineEdits edits) {
    return copy && line_edits_equal(copy->edits, edits) && is_of_the_journal(copy);
}

bool edited_copy_publish(EditedCopy *copy, Problems *problems) {
    int64_t size = fs_size(copy->journal);
    return size >= 0 && fs_copy(copy->journal, copy->length, size - copy->length, copy->fd)
               ? nameless_file_publish(copy->fd, copy->path, problems)
               : fs_fail(problems, "write", copy->name);
}
