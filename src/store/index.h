/* index.sqlite: a copy of the journals for search and for SQL, which can be deleted at any time.
 *
 * 1. What it holds of a record is filed under a digest of all that it was made from, and numbered
 *    `n`, from 1. So a changed record is a new one, and any process may add one that is missing.
 * 2. Removing anything, or starting a new file, begins a new edition. Within one, numbers hold.
 * 3. It is used only inside index_work. A fault there makes every later call do nothing; the work
 *    is then done again on a new file or, failing that, in memory.
 */
#pragma once

#include "base/problems.h"

#include <stdint.h>

#define INDEX_FILE "index.sqlite"

typedef struct Index Index;

/* It opens nothing until there is work. */
Index *index_new(const char *path);
void index_free(Index *index);

/* Runs `work` as one transaction. With `afresh`, every number that it was given before is void.
 * `work` gives false after a problem of its own. */
typedef bool (*IndexWork)(Index *index, bool afresh, void *context);
bool index_work(Index *index, IndexWork work, void *context, Problems *problems);

bool index_has_failed(const Index *index);
/* Why it is kept in memory, or NULL while it is in its file. */
const char *index_why_in_memory(const Index *index);

typedef struct {
    uint32_t n;    /* 0 when there is none */
    uint64_t note; /* the caller's own */
} IndexEntry;

IndexEntry index_find(Index *index, uint64_t digest);
IndexEntry index_add(Index *index, uint64_t digest, uint64_t note);
/* No number is greater. */
uint32_t index_last(const Index *index);

/* index_sweep removes whatever was neither found nor added since index_start_sweep. */
void index_start_sweep(Index *index);
void index_sweep(Index *index);

typedef struct {
    const char *text;
    int64_t number;
    bool is_number;
} SqlValue;

typedef struct {
    const SqlValue *items;
    size_t count;
} SqlValues;

/* NULL gives NULL. */
#define SQL_TEXT(value) ((SqlValue){.text = (value)})
#define SQL_NUMBER_IF(known, value) ((SqlValue){NULL, (known) ? (int64_t)(value) : 0, (known)})
#define SQL_NUMBER(value) SQL_NUMBER_IF(true, value)
#define SQL_VALUES(...)                           \
    ((SqlValues){(const SqlValue[]){__VA_ARGS__}, \
                 sizeof((const SqlValue[]){__VA_ARGS__}) / sizeof(SqlValue)})

/* `table` is a constant, and there is a value for each of its columns. */
void index_insert(Index *index, const char *table, SqlValues values);

/* Sets `found[n]`, of index_last + 1 flags, for each answer that an FTS5 query matches. */
void index_match(Index *index, const char *query, bool *found);
