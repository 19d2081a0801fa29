#include "store/reader.h"

#include "base/encoding.h"
#include "base/json/fault.h"
#include "base/pipeline.h"

#include <errno.h>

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
} ChunkSlot;

typedef struct {
    const Reader *reader;
    const RecordInput *source;
    const Job *job;
    size_t chunk_count;
    ChunkSlot *slots;
    JsonParser *parsers[PIPELINE_THREADS_MAX]; /* of each thread, from its first chunk on */

    /* The calling thread's own. */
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

static void fill_slot(size_t number, size_t slot_number, size_t thread, void *context) {
    Reading *reading = context;
    ChunkSlot *slot = &reading->slots[slot_number];
    if (!slot->arena)
        slot->arena = arena_new();
    if (!reading->parsers[thread])
        reading->parsers[thread] = json_parser_new();
    JsonParser *parser = reading->parsers[thread];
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
        record = read_record(reader, reading->parsers[0], record.line, &check);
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

static bool take_slot(size_t number, size_t slot, void *context) {
    Reading *reading = context;
    bool go_on = job_may_go_on(reading->job) && merge_slot(reading, &reading->slots[slot]);
    if (reading->source->name)
        job_tell_progress(reading->job, reading->source->name,
                          go_on ? number + 1 : reading->chunk_count, reading->chunk_count);
    return go_on;
}

static bool read_on_threads(Reading *reading) {
    reading->slots = g_new0(ChunkSlot, PIPELINE_SLOTS_MAX);
    reading->parsers[0] = json_parser_new();
    bool is_whole = pipeline_run(&(Pipeline){reading->chunk_count, fill_slot, take_slot, reading},
                                 reading->job);
    for (size_t i = 0; i < PIPELINE_SLOTS_MAX; i++) {
        chunk_clear(&reading->slots[i].chunk);
        arena_free(reading->slots[i].arena);
    }
    for (size_t i = 0; i < PIPELINE_THREADS_MAX; i++)
        json_parser_free(reading->parsers[i]);
    g_free(reading->slots);
    return is_whole;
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
    g_autoptr(Arena) scratch = arena_new();
    Reading reading = {
        reader,
        source,
        job,
        .chunk_count =
            (size_t)((spool_length(source->lines) - source->start + CHUNK_SIZE - 1) / CHUNK_SIZE),
        .scratch = scratch,
        .errors_before = problems_errors(job->problems)};
    bool explained = explain_broken_document(&reading);
    size_t first = problems_count(job->problems);
    bool is_whole = read_on_threads(&reading);
    if (reader->line_count)
        *reader->line_count += reading.lines_merged;
    if (explained)
        problems_mark_following(job->problems, first);
    return is_whole && problems_errors(job->problems) == reading.errors_before;
}
