/* A shape describes a JSON value and the C value that holds it. One table for a record then checks
 * it, reads it, writes it and prints its JSON Schema, so that the four cannot disagree. */
#pragma once

#include "base/check.h"
#include "base/json/parser.h"
#include "base/json/writer.h"
#include "base/list.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonParser, json_parser_free)

enum { SHAPE_ITEMS_MAX = 100000 };

/* A boolean that may be missing. Compare it; never test it bare. */
typedef enum { MAYBE_UNKNOWN, MAYBE_NO, MAYBE_YES } Maybe;
#define MAYBE_FROM(truth) ((truth) ? MAYBE_YES : MAYBE_NO)

/* Null is held as zero bytes, but for a number. */
typedef enum {
    SHAPE_TEXT,   /* const char * */
    SHAPE_CHOICE, /* an enum that indexes `choices`; never nullable */
    SHAPE_BOOL,   /* bool, or Maybe when nullable */
    SHAPE_COUNT,  /* int64_t, 1 or more unless `from_zero` */
    SHAPE_NUMBER, /* double, with NaN for null; from 0 to `most` where it has one */
    SHAPE_TIME,   /* Moment */
    SHAPE_LIST,   /* LIST_OF the items' type */
    SHAPE_JSON,   /* const char *: any object, kept as one line of JSON */
    SHAPE_OBJECT, /* a struct, or a pointer to it when nullable */
} ShapeKind;

/* A form that text must have. */
typedef struct {
    bool (*accepts)(const char *text);
    Rule rule;
    const char *description; /* completes "… is not " */
    const char *remedy;
    bool secret; /* a faulty value may be a key, and is never shown */
} TextForm;

typedef struct Shape Shape;

typedef struct {
    const char *name;
    size_t name_length;
    size_t offset;
    const Shape *shape;
    const char *help; /* completes "Give …" */
    bool optional;    /* may be left out, which reads as null; and null is left out in writing */
    /* For a field of an operation. */
    const char *label; /* what a form calls it; by default its name in words */
    const char
        *record_member; /* the member of a stored record that it becomes, if named otherwise */
    bool is_local;      /* names something on this machine, like a variable */
} Member;

#define MEMBER(Struct, field, name, shape, ...) \
    { name, sizeof(name) - 1, offsetof(Struct, field), shape, __VA_ARGS__ }
#define OBJECT_OF(Struct, table)                                      \
    .kind = SHAPE_OBJECT, .size = sizeof(Struct), .members = (table), \
    .member_count = G_N_ELEMENTS(table)

/* The members of an object that its table does not name: a user's own, or a later release's. */
typedef struct {
    const char *name;
    const char *json;
} UnknownMember;
typedef LIST_OF(UnknownMember) UnknownMembers;

/* Follows OBJECT_OF for whatever is ever written back. The struct has a field `UnknownMembers
 * unknown`, which reading fills, copying copies, and writing puts after the known members. */
#define KEEPING_UNKNOWN(Struct) \
    .open = true, .keeps_unknown = true, .unknown_offset = offsetof(Struct, unknown)

struct Shape {
    ShapeKind kind;
    bool nullable;
    bool filled;    /* text or a list that may not be empty */
    bool unique;    /* a list of text with no repeats */
    bool open;      /* an object that accepts members it does not know */
    bool from_zero; /* a count that may be 0, and so never null */
    bool whole;     /* an object that writes even its optional members when they are null */
    bool keeps_unknown;
    bool is_path; /* text that names a file or a folder on this machine */
    const TextForm *form;
    const char *const *choices; /* NULL-terminated */
    const Shape *items;
    size_t least; /* a count's minimum, where it is above 1 */
    size_t most;  /* a count's or a list's maximum, where it has its own */
    const Member *members;
    size_t member_count; /* at most 64 */
    size_t size;
    size_t unknown_offset;
    const char *schema; /* further JSON Schema keywords, as a JSON object */
};

extern const Shape TEXT_SHAPE, FILLED_TEXT_SHAPE, TEXT_OR_NULL_SHAPE, BOOL_SHAPE, MAYBE_SHAPE,
    COUNT_SHAPE, COUNT_OR_NULL_SHAPE, TIME_SHAPE, TIME_OR_NULL_SHAPE, WEB_URL_SHAPE,
    WEB_URL_OR_NULL_SHAPE, TEXTS_SHAPE, TALLY_SHAPE, JSON_SHAPE, JSON_OR_NULL_SHAPE,
    NUMBER_OR_NULL_SHAPE;
/* For tables at file scope. */
#define COUNT_FROM(from, to) \
    (&(const Shape){SHAPE_COUNT, .from_zero = (from) == 0, .least = (from), .most = (to)})
#define CHOICE_OF(names) (&(const Shape){SHAPE_CHOICE, .choices = (names)})
#define LIST_SHAPE_OF(shape) (&(const Shape){SHAPE_LIST, .items = (shape)})
/* How a person writes a boolean. NULL-terminated. */
extern const char *const NO_YES[];

static inline int64_t shape_least(const Shape *count) {
    return MAX((int64_t)count->least, !count->from_zero);
}

/* The bytes that a value of this shape takes in its parent. */
size_t shape_size(const Shape *shape);

/* Reads an object into the check's arena and reports each breach. What is faulty stays zero.
 * NULL when `node` is not an object. */
void *shape_read(const Shape *shape, const JsonNode *node, Check *check);
/* Reads a whole file of JSON, in any ordinary encoding. NULL unless it is sound. */
void *shape_read_file(const Shape *shape, const char *bytes, size_t length, Check *check);

/* Whether a record made in memory would be read back as sound. */
bool shape_check(const Shape *shape, const void *record, Check *check);

void shape_write(JsonWriter *writer, const char *key, const Shape *shape, const void *value);
/* Adds an object's members to the object that is open. */
void shape_write_members(JsonWriter *writer, const Shape *shape, const void *object);
/* Appends a record as one line of a journal. */
void shape_write_line(GString *out, const Shape *shape, const void *record);
/* A copy of a record's members in `arena`. Fields that are not members are copied as they are. */
void *shape_copy(const Shape *shape, const void *record, Arena *arena);

/* The JSON Schema (2020-12) of a shape. The caller owns it. */
json_t *shape_schema(const Shape *shape);
