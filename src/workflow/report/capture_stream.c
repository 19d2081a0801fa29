#include "workflow/report/capture_stream.h"

#include "base/pipeline.h"

enum { PIECE_ANSWERS = 64, PIECE_TEXT_MAX = 512 * 1024 };

typedef struct {
    Arena *arena;
    StreamedAnswer
        answers[PIECE_ANSWERS]; /* with no capture where the calling thread must read it */
} Piece;

typedef struct {
    const CaptureStream *stream;
    const Job *job;
    LIST_OF(uint32_t) numbers; /* of the answers to read */
    Arena *scratch;
    Piece slots[PIPELINE_SLOTS_MAX];
} Streaming;

static size_t piece_size(const Streaming *streaming, size_t piece) {
    return MIN(streaming->numbers.count - piece * PIECE_ANSWERS, PIECE_ANSWERS);
}

static StreamedAnswer read_answer(const Streaming *streaming, size_t place, LinksWindow *window,
                                  Arena *arena, Problems *problems) {
    const CaptureStream *stream = streaming->stream;
    StreamedAnswer answer = {stream->answers->all.items[streaming->numbers.items[place]]};
    const ObservationEntry *first = answer.attempts.items[0];
    bool is_sampled = place * stream->sample_size % streaming->numbers.count < stream->sample_size;
    if (!is_sampled)
        answer.capture = loaded_period_read_sources(stream->period, first, window, arena);
    if (!answer.capture)
        answer.capture = loaded_period_read_capture(stream->period, first, arena, problems);
    if (is_sampled && answer.capture && answer.capture->text)
        answer.studied =
            stream->study(answer.attempts, answer.capture->text, arena, stream->context);
    return answer;
}

/* It leaves to the calling thread whatever has a problem to tell, or would take much memory. */
static void prepare(size_t piece, size_t slot, size_t thread G_GNUC_UNUSED, void *context) {
    Streaming *streaming = context;
    Piece *ahead = &streaming->slots[slot];
    *ahead = (Piece){ahead->arena ? ahead->arena : arena_new()};
    arena_reset(ahead->arena);
    g_autoptr(Problems) found = problems_new();
    LinksWindow window = {0};
    size_t bytes = 0;
    for (size_t i = 0; i < piece_size(streaming, piece) && bytes < PIECE_TEXT_MAX; i++) {
        StreamedAnswer answer =
            read_answer(streaming, piece * PIECE_ANSWERS + i, &window, ahead->arena, found);
        if (!answer.capture || problems_count(found))
            return;
        ahead->answers[i] = answer;
        bytes += answer.capture->text ? strlen(answer.capture->text) : 0;
    }
}

static bool take(size_t piece, size_t slot, void *context) {
    Streaming *streaming = context;
    const CaptureStream *stream = streaming->stream;
    for (size_t i = 0; i < piece_size(streaming, piece); i++) {
        size_t place = piece * PIECE_ANSWERS + i;
        StreamedAnswer answer = streaming->slots[slot].answers[i];
        if (!answer.capture)
            answer = read_answer(streaming, place, &(LinksWindow){0}, streaming->scratch,
                                 stream->period->job->problems);
        if (!answer.capture)
            return false;
        stream->take(&answer, streaming->scratch, stream->context);
        arena_reset(streaming->scratch);
        if (!job_advance(streaming->job, stream->task, place, streaming->numbers.count))
            return false;
    }
    return true;
}

static void choose_answers(Streaming *streaming) {
    const Answers *answers = streaming->stream->answers;
    streaming->numbers.items = g_new(uint32_t, answers->all.count);
    for (uint32_t i = 0; i < answers->all.count; i++)
        if (!prompt_is_control(
                observation_set_prompt(answers->attempts, answers->all.items[i].items[0])))
            streaming->numbers.items[streaming->numbers.count++] = i;
}

bool capture_stream_run(const CaptureStream *stream, const Job *job) {
    g_autofree Streaming *streaming = g_new(Streaming, 1);
    *streaming = (Streaming){stream, job, .scratch = arena_new()};
    choose_answers(streaming);
    size_t total = streaming->numbers.count;
    bool is_whole = pipeline_run(
        &(Pipeline){(total + PIECE_ANSWERS - 1) / PIECE_ANSWERS, prepare, take, streaming}, job);
    for (size_t i = 0; i < PIPELINE_SLOTS_MAX; i++)
        arena_free(streaming->slots[i].arena);
    arena_free(streaming->scratch);
    g_free(streaming->numbers.items);
    if (is_whole)
        job_tell_progress(job, stream->task, total, total);
    return is_whole;
}
