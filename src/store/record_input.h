/* Records to be read, as UTF-8 with one on each line, whatever form their file had. */
#pragma once

#include "base/json/shape.h"
#include "base/os/spool.h"

/* Stands for a line break inside a record that was indented. JSON takes it for white space. */
#define RECORD_INNER_BREAK '\r'

typedef struct {
    char *name; /* for problems; may be NULL */
    Spool *lines;
    GArray *origins; /* of uint32_t: where each line came from. NULL when it is its own number */
    int64_t start;   /* reading begins here, at a line's start */
    size_t lines_before; /* that many lines lie before `start` */
    int64_t shift;       /* added to the offsets that a reader is told */
    const char *witness; /* for an append that is joint (store/journal.h); else NULL */
    bool is_list;
    bool is_broken_document; /* it opens like indented JSON, but is not one whole value */
} RecordInput;

/* A file that a user saved: also UTF-16, or wholly one JSON object or list. */
RecordInput *record_input_open_input(const char *path, Problems *problems);
/* The same, for a file that is in memory. It copies the bytes. */
RecordInput *record_input_of_bytes(const char *name, const char *bytes, size_t length,
                                   Problems *problems);
/* Takes over `lines`, which are UTF-8. NULL where they are. */
RecordInput *record_input_of_spool(const char *name, Spool *lines);
/* A journal, which is always UTF-8 lines. One that does not exist yet is empty. */
RecordInput *record_input_open_journal(const char *path, Problems *problems);

/* A whole file that is no longer than a record may be. The caller frees it. */
GString *record_input_read_whole(const RecordInput *source, Problems *problems);

/* Records made in memory, which are then checked like any others. */
RecordInput *record_input_new(const char *name);
/* Adds one whole line, which problems will place on line `origin` of the source, or on none. */
bool record_input_add(RecordInput *source, const GString *line, uint32_t origin,
                      Problems *problems);

bool record_input_add_record(RecordInput *source, const Shape *shape, const void *record,
                             uint32_t origin, Problems *problems);

void record_input_free(RecordInput *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordInput, record_input_free)

/* The place of the line at `index`, counted from 0. */
Place record_input_place(const RecordInput *source, size_t index);

/* The text of one line that a reader was given, or that record itself. NULL after a problem. */
char *record_input_read_text(const RecordInput *source, FileRange range, Arena *arena,
                             Problems *problems);
void *record_input_read_record(const RecordInput *source, const Shape *shape, FileRange range,
                               Arena *arena, Problems *problems);
