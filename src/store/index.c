#include "store/index.h"

#include "base/embedded.h"
#include "base/interner.h"
#include "base/text.h"
#include "model/labels.h"

#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

/* A new version is needed for any change in the tables, or in what is put into them. */
enum { INDEX_VERSION = 3, BUSY_TIMEOUT_MILLISECONDS = 3000, NUMBER_MAX = 1 << 28 };

static const char *const NUMBERED_TABLES[] = {"ledger", "answers", "sources", "observations",
                                              "facts"};

typedef struct {
    IndexEntry entry; /* zero once it has been removed */
    bool wanted;
} KnownEntry;

struct Index {
    char *path;
    char *why_in_memory;
    sqlite3 *db;            /* or NULL */
    struct stat opened;     /* the file that `db` has */
    GHashTable *statements; /* by their text, or by the table that they insert into */
    int fault;              /* the first result that was not success */
    int64_t edition;
    Interner *digests; /* of the indexed records; NULL when they must be read again */
    GArray *known;     /* of KnownEntry, numbered like the digests */
    uint32_t last;
    uint64_t last_digest;
};

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

Index *index_new(const char *path) {
    Index *index = g_new(Index, 1);
    *index = (Index){g_strdup(path),
                     .statements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, finalize),
                     .known = g_array_new(FALSE, FALSE, sizeof(KnownEntry))};
    return index;
}

/* Closing undoes a transaction that is still open. */
static void disconnect(Index *index) {
    g_hash_table_remove_all(index->statements);
    sqlite3_close(g_steal_pointer(&index->db));
    g_clear_pointer(&index->digests, interner_free);
    index->fault = SQLITE_OK;
}

void index_free(Index *index) {
    disconnect(index);
    g_hash_table_unref(index->statements);
    g_array_unref(index->known);
    g_free(index->why_in_memory);
    g_free(index->path);
    g_free(index);
}

bool index_has_failed(const Index *index) {
    return index->fault != SQLITE_OK;
}

const char *index_why_in_memory(const Index *index) {
    return index->why_in_memory;
}

uint32_t index_last(const Index *index) {
    return index->last;
}

static void note_result(Index *index, int result) {
    if (!index->fault && result != SQLITE_ROW && result != SQLITE_DONE)
        index->fault = result;
}

static void execute(Index *index, const char *sql) {
    if (!index->fault)
        note_result(index, sqlite3_exec(index->db, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(Index *index, const char *key, const char *sql) {
    sqlite3_stmt *statement = g_hash_table_lookup(index->statements, key);
    if (statement || index->fault)
        return statement;
    note_result(index, sqlite3_prepare_v2(index->db, sql, -1, &statement, NULL));
    if (statement)
        g_hash_table_insert(index->statements, g_strdup(key), statement);
    return statement;
}

static int bind_value(sqlite3_stmt *statement, int place, SqlValue value) {
    if (value.is_number)
        return sqlite3_bind_int64(statement, place, value.number);
    /* Other programs refuse a text that is not UTF-8. */
    if (value.text && strchr(value.text, TEXT_NUL[0]))
        return sqlite3_bind_text(statement, place, g_utf8_make_valid(value.text, -1), -1, g_free);
    return sqlite3_bind_text(statement, place, value.text, -1, SQLITE_STATIC);
}

static sqlite3_stmt *bind(Index *index, sqlite3_stmt *statement, SqlValues values) {
    for (size_t i = 0; i < values.count && !index->fault; i++)
        note_result(index, bind_value(statement, (int)i + 1, values.items[i]));
    return statement;
}

static sqlite3_stmt *ask(Index *index, const char *sql, SqlValues values) {
    return bind(index, prepare(index, sql, sql), values);
}

/* Call it until it gives false. */
static bool next_row(Index *index, sqlite3_stmt *statement) {
    int result = index->fault ? index->fault : sqlite3_step(statement);
    note_result(index, result);
    if (result != SQLITE_ROW)
        sqlite3_reset(statement);
    return result == SQLITE_ROW;
}

static int64_t ask_number(Index *index, const char *sql) {
    int64_t number = 0;
    for (sqlite3_stmt *rows = ask(index, sql, (SqlValues){0}); next_row(index, rows);)
        number = sqlite3_column_int64(rows, 0);
    return number;
}

void index_insert(Index *index, const char *table, SqlValues values) {
    sqlite3_stmt *statement = g_hash_table_lookup(index->statements, table);
    if (!statement) {
        g_autoptr(GString) sql = g_string_new("");
        g_string_printf(sql, "INSERT INTO %s VALUES (?", table);
        for (size_t i = 1; i < values.count; i++)
            g_string_append(sql, ", ?");
        statement = prepare(index, table, g_string_append_c(sql, ')')->str);
    }
    next_row(index, bind(index, statement, values));
}

void index_match(Index *index, const char *query, bool *found) {
    sqlite3_stmt *rows =
        ask(index, "SELECT rowid FROM search WHERE search MATCH ?", SQL_VALUES(SQL_TEXT(query)));
    while (next_row(index, rows)) {
        int64_t n = sqlite3_column_int64(rows, 0);
        if (n > 0 && n <= index->last)
            found[n] = true;
    }
}

static KnownEntry *known_at(const Index *index, uint32_t number) {
    return &g_array_index(index->known, KnownEntry, number);
}

static IndexEntry learn(Index *index, int64_t n, uint64_t digest, uint64_t note) {
    bool is_new = false;
    uint32_t number = interner_add_bytes(index->digests, &digest, sizeof digest, &is_new);
    if (is_new)
        g_array_append_vals(index->known, &(KnownEntry){0}, 1);
    KnownEntry *known = known_at(index, number);
    if (known->entry.n || n <= index->last || n > NUMBER_MAX)
        note_result(index, SQLITE_CORRUPT);
    if (index->fault)
        return (IndexEntry){0};
    index->last = (uint32_t)n;
    index->last_digest = digest;
    *known = (KnownEntry){{index->last, note}, true};
    return known->entry;
}

IndexEntry index_find(Index *index, uint64_t digest) {
    uint32_t number = interner_find_bytes(index->digests, &digest, sizeof digest);
    if (number == NOT_INTERNED || index->fault)
        return (IndexEntry){0};
    KnownEntry *known = known_at(index, number);
    known->wanted = true;
    return known->entry;
}

IndexEntry index_add(Index *index, uint64_t digest, uint64_t note) {
    index_insert(index, "ledger", SQL_VALUES(SQL_TEXT(NULL), SQL_NUMBER(digest), SQL_NUMBER(note)));
    return learn(index, sqlite3_last_insert_rowid(index->db), digest, note);
}

static void forget_ledger(Index *index) {
    interner_free(index->digests);
    index->digests = interner_new();
    g_array_set_size(index->known, 0);
    index->last = 0;
    index->edition = ask_number(index, "SELECT token FROM edition");
}

static void read_ledger(Index *index) {
    sqlite3_stmt *rows = ask(index, "SELECT n, digest, note FROM ledger WHERE n > ? ORDER BY n",
                             SQL_VALUES(SQL_NUMBER(index->last)));
    while (next_row(index, rows))
        learn(index, sqlite3_column_int64(rows, 0), (uint64_t)sqlite3_column_int64(rows, 1),
              (uint64_t)sqlite3_column_int64(rows, 2));
}

void index_start_sweep(Index *index) {
    for (guint i = 0; i < index->known->len; i++)
        known_at(index, i)->wanted = false;
}

static void remove_entry(Index *index, KnownEntry *known) {
    for (size_t table = 0; table < G_N_ELEMENTS(NUMBERED_TABLES); table++) {
        g_autofree char *sql =
            g_strdup_printf("DELETE FROM %s WHERE n = ?", NUMBERED_TABLES[table]);
        next_row(index, ask(index, sql, SQL_VALUES(SQL_NUMBER(known->entry.n))));
    }
    known->entry = (IndexEntry){0};
}

/* It knows what the new edition holds, and so need not read the ledger again. */
void index_sweep(Index *index) {
    bool removed = false;
    for (guint i = 0; i < index->known->len; i++) {
        KnownEntry *known = known_at(index, i);
        if (known->entry.n && !known->wanted) {
            remove_entry(index, known);
            removed = true;
        }
    }
    if (!removed)
        return;
    execute(index, "UPDATE edition SET token = random()");
    index->edition = ask_number(index, "SELECT token FROM edition");
    index->last = (uint32_t)ask_number(index, "SELECT max(n) FROM ledger");
    index->last_digest =
        (uint64_t)ask_number(index, "SELECT digest FROM ledger ORDER BY n DESC LIMIT 1");
}

static bool is_in_place(const Index *index) {
    struct stat now;
    return lstat(index->path, &now) == 0 && now.st_dev == index->opened.st_dev &&
           now.st_ino == index->opened.st_ino;
}

static void connect_to(Index *index, const char *name) {
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    note_result(index, sqlite3_open_v2(name, &index->db, flags, NULL));
    if (!index->fault)
        sqlite3_busy_timeout(index->db, BUSY_TIMEOUT_MILLISECONDS);
}

static void connect_to_file(Index *index) {
    /* Only a regular file is used, since a link could lead out of the run. */
    if (lstat(index->path, &index->opened) == 0 && !S_ISREG(index->opened.st_mode)) {
        note_result(index, SQLITE_CANTOPEN);
        return;
    }
    /* With "./" before it, no name is read as a URI. */
    g_autofree char *name = g_strconcat(*index->path == '/' ? "" : "./", index->path, NULL);
    connect_to(index, name);
    if (lstat(index->path, &index->opened) != 0)
        note_result(index, SQLITE_CANTOPEN);
}

static void create_tables(Index *index) {
    g_autoptr(GString) columns = g_string_new("");
    FOR_EACH_LABEL (label)
        if (label->index_column)
            g_string_append_printf(columns, "  %s INTEGER,\n", label->index_column);
    g_autoptr(GString) sql = g_string_new(embedded_text("index.sql"));
    g_string_replace(sql, "  -- The columns of src/model/labels.c go here.\n", columns->str, 1);
    execute(index, sql->str);
}

static void begin(Index *index) {
    if (index->db && !index->why_in_memory && !is_in_place(index))
        disconnect(index);
    if (!index->db) {
        if (index->why_in_memory)
            connect_to(index, ":memory:");
        else
            connect_to_file(index);
        execute(index, "PRAGMA trusted_schema = OFF; PRAGMA synchronous = NORMAL; "
                       "PRAGMA page_size = 16384; PRAGMA cache_size = -32000");
    }
    execute(index, "BEGIN IMMEDIATE");
    if (!index->fault && sqlite3_db_readonly(index->db, "main"))
        note_result(index, SQLITE_READONLY);
    if (ask_number(index, "PRAGMA user_version") == INDEX_VERSION)
        return;
    if (ask_number(index, "SELECT count(*) FROM sqlite_master"))
        note_result(index, SQLITE_MISMATCH);
    create_tables(index);
    g_autofree char *stamp = g_strdup_printf("PRAGMA user_version = %d", INDEX_VERSION);
    execute(index, stamp);
}

/* An older copy that was put back has the same edition, but not the last entry. */
static bool knows_ledger(Index *index) {
    if (!index->digests || index->edition != ask_number(index, "SELECT token FROM edition"))
        return false;
    sqlite3_stmt *rows = ask(index, "SELECT 1 FROM ledger WHERE n = ? AND digest = ?",
                             SQL_VALUES(SQL_NUMBER(index->last), SQL_NUMBER(index->last_digest)));
    bool found = index->last == 0;
    while (next_row(index, rows))
        found = true;
    return found;
}

/* False when `work` had a problem of its own. */
static bool try_work(Index *index, IndexWork work, void *context) {
    begin(index);
    bool afresh = !knows_ledger(index);
    if (afresh)
        forget_ledger(index);
    read_ledger(index);
    if (!index->fault && !work(index, afresh, context))
        return false;
    execute(index, "COMMIT");
    return true;
}

/* A file that is locked or out of reach may be sound, and another server may be using it. */
static bool blames_contents(int fault) {
    return fault != SQLITE_BUSY && fault != SQLITE_READONLY && fault != SQLITE_CANTOPEN &&
           fault != SQLITE_PERM && fault != SQLITE_FULL && fault != SQLITE_NOMEM;
}

bool index_work(Index *index, IndexWork work, void *context, Problems *problems) {
    for (bool renewed = false;; renewed = true) {
        bool worked = try_work(index, work, context);
        int fault = index->fault;
        if (worked && !fault)
            return true;
        bool in_place = is_in_place(index);
        disconnect(index);
        if (!worked)
            return false;
        if (index->why_in_memory)
            return problems_add(problems, RULE_IO, NOWHERE,
                                "Cannot index the run, even in memory: %s.\n"
                                "Close other programs, and try again.",
                                sqlite3_errstr(fault));
        if (renewed || (in_place && (!blames_contents(fault) || unlink(index->path) != 0)))
            index->why_in_memory = g_strdup(sqlite3_errstr(fault));
    }
}
