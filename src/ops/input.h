/* The fields of an operation's input, and how a front end fills them from what was typed. */
#pragma once

#include "ops/operation.h"

/* A file that the user hands in: a path from a terminal, or the bytes of an upload. */
typedef struct {
    const char *name;  /* for messages; may be NULL */
    const char *bytes; /* followed by a NUL; NULL until it is read */
    size_t length;
    const char *path; /* or NULL */
} InputFile;

extern const Shape FILE_SHAPE, FILES_SHAPE;
/* Paths, which no remote caller may give. The last two are to be written, and refuse "-". */
extern const Shape PATH_SHAPE, PATHS_SHAPE, OUT_FILE_SHAPE, OUT_FOLDER_SHAPE;

typedef LIST_OF(const Member) OpFields;
OpFields op_fields(const Operation *operation);
/* NULL when there is no such field, or no name. */
const Member *op_field(const Operation *operation, const char *name);
/* The field that becomes this member of a stored record, or that has its name. Or NULL. */
const Member *op_field_of_member(const Operation *operation, const char *member);
/* The shape of one value of a field: its own, or for a list its items'. */
const Shape *op_value_shape(const Member *field);
bool op_field_is_local(const Member *field);

/* Sets a field, or adds to a list, from text as a person types it: digits, one of the choices, yes
 * or no, a time or "now", a file's path, or JSON for an object. False after a problem. */
bool op_set_text(OpCall *call, const char *name, const char *text);
/* For a value that the front end has in its C type: the place to put it, or for a list the place
 * of a new item. The field then counts as given. */
void *op_set(OpCall *call, const char *name);
#define OP_SET(call, name, Type) (*(Type *)op_set(call, name))
/* Whether the caller gave the field, so that 0 or the first choice can be told from its absence. */
bool op_given(const OpCall *call, const char *name);

/* Holds a field's path to OUT_FILE_SHAPE or OUT_FOLDER_SHAPE. Any other shape passes. */
bool op_check_output(OpCall *call, const char *name, const Shape *shape, const char *path);

/* Reports each field that is needed and missing, or that this caller may not give. */
bool op_check_input(OpCall *call);

static inline bool input_file_is_given(InputFile file) {
    return file.bytes || file.path;
}
/* The file with its bytes, of which there may be `limit`. NULL after a problem. */
const InputFile *op_read_file(OpCall *call, const InputFile *file, size_t limit);
/* The file as records, of any length, which the call owns. NULL after a problem. */
const RecordInput *op_open_records(OpCall *call, InputFile file);
/* The same in bounded memory, for a file that may be large. The caller frees it. */
Spool *op_spool_file(OpCall *call, const InputFile *file, size_t limit);
