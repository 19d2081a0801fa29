#include "workflow/report/capture_stream.h"

#include "base/pipeline.h"

enum { PIECE_ANSWERS = 64, PIECE_TEXT_MAX = 1024 * 1024 };

typedef struct {
    Arena *arena;
    const Capture *captures[PIECE_ANSWERS]; /* NULL where the calling thread must read it */
} Piece;

typedef struct {
    const CaptureStream *stream;
    const Job *job;
    Arena *scratch[PIPELINE_THREADS_MAX]; /* of each thread; the calling one's is the first */
    Piece slots[PIPELINE_SLOTS_MAX];
} Streaming;

static size_t piece_size(const CaptureStream *stream, size_t piece) {
    return MIN(stream->answers->all.count - piece * PIECE_ANSWERS, PIECE_ANSWERS);
}

/* NULL for a control question. */
static const ObservationEntry *wanted_attempt(const CaptureStream *stream, size_t number) {
    const ObservationEntry *attempt = stream->answers->all.items[number].items[0];
    return prompt_is_control(observation_set_prompt(stream->period->attempts, attempt)) ? NULL
                                                                                        : attempt;
}

/* It leaves to the calling thread whatever has a problem to tell, or would take much memory. */
static void prepare(size_t piece, size_t slot, size_t thread, void *context) {
    Streaming *streaming = context;
    const CaptureStream *stream = streaming->stream;
    Piece *ahead = &streaming->slots[slot];
    *ahead = (Piece){ahead->arena ? ahead->arena : arena_new()};
    arena_reset(ahead->arena);
    if (!streaming->scratch[thread])
        streaming->scratch[thread] = arena_new();
    g_autoptr(Problems) found = problems_new();
    size_t bytes = 0;
    for (size_t i = 0; i < piece_size(stream, piece) && bytes < PIECE_TEXT_MAX; i++) {
        const ObservationEntry *attempt = wanted_attempt(stream, piece * PIECE_ANSWERS + i);
        if (!attempt)
            continue;
        const Capture *capture =
            loaded_period_read_capture(stream->period, attempt, ahead->arena, found);
        if (!capture || problems_count(found))
            return;
        ahead->captures[i] = capture;
        if (stream->look_ahead)
            stream->look_ahead(piece * PIECE_ANSWERS + i, capture, streaming->scratch[thread],
                               stream->context);
        arena_reset(streaming->scratch[thread]);
        bytes += capture->text ? strlen(capture->text) : 0;
    }
}

static bool take(size_t piece, size_t slot, void *context) {
    Streaming *streaming = context;
    const CaptureStream *stream = streaming->stream;
    for (size_t i = 0; i < piece_size(stream, piece); i++) {
        size_t number = piece * PIECE_ANSWERS + i;
        const ObservationEntry *attempt = wanted_attempt(stream, number);
        if (!attempt)
            continue;
        const Capture *capture = streaming->slots[slot].captures[i];
        if (!capture)
            capture = loaded_period_read_capture(stream->period, attempt, streaming->scratch[0],
                                                 stream->period->job->problems);
        if (!capture)
            return false;
        stream->take(number, capture, streaming->scratch[0], stream->context);
        arena_reset(streaming->scratch[0]);
        if (!job_advance(streaming->job, stream->task, number, stream->answers->all.count))
            return false;
    }
    return true;
}

bool capture_stream_run(const CaptureStream *stream, const Job *job) {
    g_autofree Streaming *streaming = g_new(Streaming, 1);
    *streaming = (Streaming){stream, job, {arena_new()}};
    size_t total = stream->answers->all.count;
    bool is_whole = pipeline_run(
        &(Pipeline){(total + PIECE_ANSWERS - 1) / PIECE_ANSWERS, prepare, take, streaming}, job);
    for (size_t i = 0; i < PIPELINE_SLOTS_MAX; i++)
        arena_free(streaming->slots[i].arena);
    for (size_t i = 0; i < PIPELINE_THREADS_MAX; i++)
        arena_free(streaming->scratch[i]);
    if (is_whole)
        job_tell_progress(job, stream->task, total, total);
    return is_whole;
}
