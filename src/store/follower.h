/* Keeps what a reader holds in memory of one journal up to date, by reading only what was appended.
 * A journal that changed in any other way is read again from its start. */
#pragma once

#include "store/reader.h"

#include <sys/stat.h>

enum { FOLLOWER_TAIL = 512 };

typedef struct {
    const char *path;
    Reader reader;                 /* each line's offset is its offset in the journal */
    void (*forget)(void *context); /* drops all that the reader holds */

    /* Private. Zero means that nothing has been read. */
    bool current;
    RecordInput *held;
    size_t lines;
    struct stat seen;
    char tail[FOLLOWER_TAIL];
    RecordInput *fresh; /* what the last look found, until it is read */
    struct stat fresh_seen;
    bool corrected; /* in memory, and so not the bytes of the file */
    bool is_copy;   /* it holds a file that is yet to be given the journal's name */
} Follower;

/* follower_look notes how far the journal reaches, and follower_catch_up then reads that far.
 * Looking is quick, so that several journals can be looked at under one lock, and read without
 * it. */
bool follower_look(Follower *follower, const Job *job);
bool follower_catch_up(Follower *follower, const Job *job);

/* With the folder's lock held since the last catch-up: passes new lines to the reader, and then,
 * where they were sound, appends them. The caller undoes anything else that it did between the two
 * calls. */
bool follower_admit(Follower *follower, const RecordInput *batch, const Job *job);
bool follower_append(Follower *follower, const RecordInput *batch, const Job *job);

/* With the folder's lock held since the last catch-up. follower_let_go gives up the snapshot, so
 * that the journal can be shortened, and the next catch-up starts afresh. But where the journal and
 * the reader both lost just their last lines, or had the same lines replaced, follower_resume goes
 * on from there. */
void follower_let_go(Follower *follower);
bool follower_resume(Follower *follower, size_t lines_lost, const Job *job);

/* Reads and takes over a file that is to take the journal's place (store/edited_copy.h). Once it
 * has, the next catch-up reads only what was added to it. */
bool follower_read_copy(Follower *follower, RecordInput *copy, struct stat status, const Job *job);
/* For two of one journal, whose readers have exchanged all that they hold. */
void follower_swap(Follower *a, Follower *b);

/* Makes the next catch-up start afresh, because the reader holds records that the journal does
 * not. */
void follower_invalidate(Follower *follower);

/* How many bytes of the journal it has read. */
int64_t follower_length(const Follower *follower);

/* The text of one line that the reader was given, or that record itself. NULL after a problem. */
char *follower_read_text(const Follower *follower, FileRange range, Arena *arena,
                         Problems *problems);
void *follower_read_record(const Follower *follower, FileRange range, Arena *arena,
                           Problems *problems);

void follower_clear(Follower *follower);
