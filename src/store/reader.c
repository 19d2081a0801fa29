#include "store/reader.h"

#include "base/encoding.h"
#include "base/json/fault.h"

#include <errno.h>
#include <pthread.h>

/* With more threads than the default, the calling thread is the bottleneck. With more than the
 * maximum, they would take too much memory. */
enum { THREADS_BY_DEFAULT = 16, THREADS_MAX = 32 };

typedef struct {
    Record record;
    size_t index; /* of its line in the chunk */
    size_t errors;
    size_t warnings;
} ParsedLine;

/* A chunk on its way from a worker to the calling thread. */
typedef struct {
    Chunk chunk;
    Arena *arena;
    LIST_OF(ParsedLine) entries;
    size_t line_count;
    bool cut_short; /* more faulty lines than the cap on problems, so reading ends here */
    int read_error;
    bool ready;
} ChunkSlot;

typedef struct {
    const Reader *reader;
    const RecordInput *source;
    const Job *job;
    size_t chunk_count;
    ChunkSlot *slots; /* chunk n uses slot n % slot_count */
    size_t slot_count;

    pthread_mutex_t mutex; /* guards these three and each slot's `ready` */
    pthread_cond_t changed;
    size_t claimed;
    size_t merged;
    bool stopped;

    /* The calling thread's own. */
    JsonParser *parser;
    Arena *scratch;
    size_t lines_merged;
    size_t errors_before;
} Reading;

static Record read_record(const Reader *reader, JsonParser *parser, Line line, Check *check) {
    Record record = {.line = line};
    const JsonNode *root = NULL;
    ParseResult result = json_parser_parse(parser, line.text, line.length, &root);
    if (result != PARSE_OK) {
        json_fault_report(check, result, line.text, line.length, RECORD_INNER_BREAK);
        return record;
    }
    record.value = shape_read(reader->shape, root, check);
    record.well_shaped = check->errors == 0;
    if (record.well_shaped && reader->check)
        reader->check(record.value, check, reader->context);
    return record;
}

static void fill_slot(const Reading *reading, ChunkSlot *slot, size_t number, JsonParser *parser) {
    arena_reset(slot->arena);
    slot->entries.items = NULL;
    slot->entries.count = slot->line_count = 0;
    slot->read_error =
        chunk_load(&slot->chunk, reading->source->lines, reading->source->start, number) ? 0
                                                                                         : errno;
    size_t faulty = 0;
    Line line;
    while (!slot->read_error && faulty <= PROBLEM_LINES_MAX &&
           chunk_next_line(&slot->chunk, &line)) {
        size_t index = slot->line_count++;
        if (line.length == 0)
            continue;
        Check check = {.arena = slot->arena, .now = reading->job->now};
        Record record = read_record(reading->reader, parser, line, &check);
        *LIST_ADD(slot->arena, slot->entries) =
            (ParsedLine){record, index, check.errors, check.warnings};
        faulty += check.errors > 0;
    }
    slot->cut_short = faulty > PROBLEM_LINES_MAX;
    /* Frees memory before the calling thread parses a faulty line again. */
    json_parser_shrink(parser);
}

static void merge_entry(Reading *reading, const ParsedLine *entry) {
    const Reader *reader = reading->reader;
    Problems *problems = reading->job->problems;
    Check check = {problems,
                   record_input_place(reading->source, reading->lines_merged + entry->index),
                   reading->scratch, reading->job->now};
    Record record = entry->record;
    if (entry->errors || (entry->warnings && !problems_warnings_dropped(problems)))
        record = read_record(reader, reading->parser, record.line, &check);
    record.line.offset += reading->source->shift;
    if (record.value)
        reader->take(&record, &check, reader->context);
    arena_reset(reading->scratch);
}

/* False when reading should stop. */
static bool merge_slot(Reading *reading, const ChunkSlot *slot) {
    Problems *problems = reading->job->problems;
    errno = slot->read_error;
    if (slot->read_error)
        return fs_fail(problems, "read", reading->source->name);
    FOR_EACH (entry, slot->entries) {
        merge_entry(reading, entry);
        /* A failure from before this reading, as of a write, says nothing about it. */
        bool failed = problems_worst(problems) == GRAVITY_FAILURE &&
                      problems_errors(problems) > reading->errors_before;
        if (failed || problems_errors_dropped(problems))
            return false;
    }
    reading->lines_merged += slot->line_count;
    return !slot->cut_short;
}

/* With the mutex held: fills the next chunk if its slot is free, and otherwise waits to be
 * signalled. */
static void work_or_wait(Reading *reading, JsonParser *parser) {
    if (reading->claimed == MIN(reading->chunk_count, reading->merged + reading->slot_count)) {
        pthread_cond_wait(&reading->changed, &reading->mutex);
        return;
    }
    size_t number = reading->claimed++;
    ChunkSlot *slot = &reading->slots[number % reading->slot_count];
    pthread_mutex_unlock(&reading->mutex);
    fill_slot(reading, slot, number, parser);
    pthread_mutex_lock(&reading->mutex);
    slot->ready = true;
    pthread_cond_broadcast(&reading->changed);
}

static void *work(void *context) {
    Reading *reading = context;
    g_autoptr(JsonParser) parser = json_parser_new();
    pthread_mutex_lock(&reading->mutex);
    while (!reading->stopped && reading->claimed < reading->chunk_count)
        work_or_wait(reading, parser);
    pthread_mutex_unlock(&reading->mutex);
    return NULL;
}

static void tell_progress(const Reading *reading, size_t chunks_done) {
    if (reading->source->name)
        job_tell_progress(reading->job, reading->source->name, chunks_done, reading->chunk_count);
}

static void work_and_merge(Reading *reading) {
    pthread_mutex_lock(&reading->mutex);
    while (!reading->stopped && reading->merged < reading->chunk_count) {
        ChunkSlot *slot = &reading->slots[reading->merged % reading->slot_count];
        if (!slot->ready) {
            work_or_wait(reading, reading->parser);
            continue;
        }
        pthread_mutex_unlock(&reading->mutex);
        bool go_on = job_may_go_on(reading->job) && merge_slot(reading, slot);
        tell_progress(reading, go_on ? reading->merged + 1 : reading->chunk_count);
        pthread_mutex_lock(&reading->mutex);
        slot->ready = false;
        reading->merged++;
        reading->stopped = !go_on;
        pthread_cond_broadcast(&reading->changed);
    }
    pthread_mutex_unlock(&reading->mutex);
}

static void read_on_threads(Reading *reading) {
    size_t wanted = reading->job->threads ? reading->job->threads
                                          : MIN(g_get_num_processors(), THREADS_BY_DEFAULT);
    size_t threads = MIN(MIN(wanted, THREADS_MAX), reading->chunk_count);
    reading->slot_count = threads * 2 + 2;
    reading->slots = g_new0(ChunkSlot, reading->slot_count);
    for (size_t i = 0; i < reading->slot_count; i++)
        reading->slots[i].arena = arena_new();
    pthread_t workers[THREADS_MAX];
    size_t started = 0;
    while (started + 1 < threads && pthread_create(&workers[started], NULL, work, reading) == 0)
        started++;
    work_and_merge(reading);
    for (size_t i = 0; i < started; i++)
        pthread_join(workers[i], NULL);
    for (size_t i = 0; i < reading->slot_count; i++) {
        chunk_clear(&reading->slots[i].chunk);
        arena_free(reading->slots[i].arena);
    }
    g_free(reading->slots);
}

/* Line by line, an indented file with one slip is faulty on every line. This names the slip. */
static bool explain_broken_document(const Reading *reading) {
    const RecordInput *source = reading->source;
    size_t length = (size_t)spool_length(source->lines);
    if (!source->is_broken_document || length > JSON_BYTES_MAX)
        return false;
    char *bytes = arena_alloc(reading->scratch, length);
    if (spool_read_at(source->lines, bytes, length, 0) < 0)
        return false;
    g_autoptr(GString) text = encoding_decode(bytes, length);
    Check check = {reading->job->problems, {source->name, 1}, reading->scratch};
    json_fault_report(&check, PARSE_MALFORMED, text->str, text->len, '\n');
    return true;
}

bool reader_run(const Reader *reader, const RecordInput *source, const Job *job) {
    if (!job_may_go_on(job))
        return false;
    g_autoptr(JsonParser) parser = json_parser_new();
    g_autoptr(Arena) scratch = arena_new();
    Reading reading = {
        reader,
        source,
        job,
        .chunk_count =
            (size_t)((spool_length(source->lines) - source->start + CHUNK_SIZE - 1) / CHUNK_SIZE),
        .mutex = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .parser = parser,
        .scratch = scratch,
        .errors_before = problems_errors(job->problems)};
    bool explained = explain_broken_document(&reading);
    size_t first = problems_count(job->problems);
    read_on_threads(&reading);
    if (reader->line_count)
        *reader->line_count += reading.lines_merged;
    if (explained)
        problems_mark_following(job->problems, first);
    return !reading.stopped && problems_errors(job->problems) == reading.errors_before;
}
