#include "store/follower.h"

#include "store/amendments.h"
#include "store/journal.h"

#include <string.h>

static struct stat look_at(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

int64_t follower_length(const Follower *follower) {
    return follower->held ? spool_length(follower->held->lines) : 0;
}

/* The bytes before `end`, aligned to the right of `tail`. */
static bool read_tail(const RecordInput *source, int64_t end, char tail[FOLLOWER_TAIL]) {
    ssize_t length = MIN(end, FOLLOWER_TAIL);
    memset(tail, '\n', FOLLOWER_TAIL);
    return spool_read_at(source->lines, tail + FOLLOWER_TAIL - length, (size_t)length,
                         end - length) == length;
}

static bool is_untouched(const Follower *follower, const struct stat *now) {
    return follower->current && !follower->is_copy && same_file(now, &follower->seen) &&
           now->st_size == follower_length(follower) &&
           memcmp(&now->st_ctim, &follower->seen.st_ctim, sizeof now->st_ctim) == 0;
}

/* An edit that lengthens a file in place also moves the bytes that used to end it. A change that
 * adds nothing was an edit, unless it was a copy's renaming. */
static bool only_grew(const Follower *follower, const struct stat *now, const RecordInput *fresh) {
    char tail[FOLLOWER_TAIL];
    return follower->current && same_file(now, &follower->seen) &&
           spool_length(fresh->lines) >= follower_length(follower) + !follower->is_copy &&
           follower->tail[FOLLOWER_TAIL - 1] == '\n' &&
           read_tail(fresh, follower_length(follower), tail) &&
           memcmp(tail, follower->tail, FOLLOWER_TAIL) == 0;
}

static void hold(Follower *follower, RecordInput *fresh, struct stat seen) {
    record_input_free(follower->held);
    follower->held = fresh;
    follower->seen = seen;
    follower->is_copy = false;
    follower->current = read_tail(fresh, spool_length(fresh->lines), follower->tail);
}

static bool read_counting(Follower *follower, const RecordInput *source, const Job *job) {
    Reader reader = follower->reader;
    reader.line_count = &follower->lines;
    return reader_run(&reader, source, job);
}

bool follower_look(Follower *follower, const Job *job) {
    g_clear_pointer(&follower->fresh, record_input_free);
    follower->corrected = amendments_are_unapplied(follower->path);
    follower->current &= !follower->corrected;
    follower->fresh_seen = look_at(follower->path);
    if (is_untouched(follower, &follower->fresh_seen))
        return true;
    follower->fresh = amendments_open_corrected(follower->path, job);
    return follower->fresh != NULL;
}

bool follower_catch_up(Follower *follower, const Job *job) {
    struct stat now = follower->fresh_seen;
    RecordInput *fresh = g_steal_pointer(&follower->fresh);
    if (!fresh)
        return true;
    if (only_grew(follower, &now, fresh)) {
        fresh->start = follower_length(follower);
        fresh->lines_before = follower->lines;
    } else {
        follower->forget(follower->reader.context);
        follower->lines = 0;
    }
    hold(follower, fresh, now);
    bool sound = read_counting(follower, fresh, job);
    follower->current &= sound && !follower->corrected;
    return sound;
}

bool follower_admit(Follower *follower, const RecordInput *batch, const Job *job) {
    bool unterminated = follower->tail[FOLLOWER_TAIL - 1] != '\n';
    RecordInput placed = *batch;
    placed.shift = follower_length(follower) + unterminated;
    follower->current = false;
    return read_counting(follower, &placed, job);
}

static bool hold_as_it_is(Follower *follower, const Job *job) {
    RecordInput *fresh = record_input_open_journal(follower->path, job->problems);
    if (fresh)
        hold(follower, fresh, look_at(follower->path));
    return fresh != NULL;
}

bool follower_append(Follower *follower, const RecordInput *batch, const Job *job) {
    g_autoptr(Journal) journal = journal_lock(follower->path, job->problems);
    return journal &&
           journal_append_jointly(journal, batch->lines, batch->witness, job->problems) &&
           hold_as_it_is(follower, job);
}

void follower_let_go(Follower *follower) {
    follower->current = false;
    follower_clear(follower);
    follower->held = record_input_new(follower->path);
}

bool follower_resume(Follower *follower, size_t lines_lost, const Job *job) {
    follower->lines -= lines_lost;
    return hold_as_it_is(follower, job);
}

bool follower_read_copy(Follower *follower, RecordInput *copy, struct stat status, const Job *job) {
    record_input_free(follower->fresh);
    follower->fresh = copy;
    follower->fresh_seen = status;
    follower->is_copy = follower_catch_up(follower, job);
    return follower->is_copy;
}

void follower_swap(Follower *a, Follower *b) {
    const Follower old_a = *a, old_b = *b;
    *a = old_b;
    *b = old_a;
    a->reader = old_a.reader;
    b->reader = old_b.reader;
}

void follower_invalidate(Follower *follower) {
    follower->current = false;
}

char *follower_read_text(const Follower *follower, FileRange range, Arena *arena,
                         Problems *problems) {
    return record_input_read_text(follower->held, range, arena, problems);
}

void *follower_read_record(const Follower *follower, FileRange range, Arena *arena,
                           Problems *problems) {
    return record_input_read_record(follower->held, follower->reader.shape, range, arena, problems);
}

void follower_clear(Follower *follower) {
    g_clear_pointer(&follower->held, record_input_free);
    g_clear_pointer(&follower->fresh, record_input_free);
}
