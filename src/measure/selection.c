/* A code is a list of numbers, seven bits to a byte: the latest time, two digests, the count of
 * subjects and a hash of each, and then the lengths of the stretches that are left out and chosen,
 * in turn. Its first letter tells whether these bytes are deflated. */
#include "measure/selection.h"

#include "base/text.h"

#include <gio/gio.h>
#include <stdlib.h>

enum { PLAIN = 'p', DEFLATED = 'z', DEFLATE_FROM = 64, NUMBER_BYTES_MAX = 10, HEADER_NUMBERS = 4 };

/* A subject's attempts stand together in the order. */
typedef struct {
    uint32_t hash;
    uint32_t start, end;
} Block;

struct Numbering {
    const ObservationSet *attempts;
    const ObservationEntry **order;
    uint32_t *ranks; /* in that order, by position */
    LIST_OF(Block) blocks;
    Micros latest;
};

typedef struct {
    uint32_t ids;
    uint16_t labels;
} Digest;

static uint32_t hash_of(const char *text, uint64_t seed) {
    return (uint32_t)hash_bytes(text, strlen(text), seed);
}

static void digest_add(Digest *digest, const ObservationEntry *attempt) {
    digest->ids += hash_of(attempt->id, attempt->status);
    digest->labels += (uint16_t)hash_of(
        attempt->id, attempt->marks & (MARK_MENTIONED | MARK_RECOMMENDED | MARK_CITED));
}

static const SubjectConditions *key_of(const ObservationSet *attempts,
                                       const ObservationEntry *attempt) {
    return observation_set_subject_conditions(attempts, attempt->subject_conditions);
}

static int compare_attempts(const void *left, const void *right, void *attempts) {
    const ObservationEntry *a = *(const ObservationEntry *const *)left,
                           *b = *(const ObservationEntry *const *)right;
    if (a->subject_conditions != b->subject_conditions) {
        const SubjectConditions *first = key_of(attempts, a), *second = key_of(attempts, b);
        int order = strcmp(first->subject_id, second->subject_id);
        return order ? order : subject_conditions_compare(first, second);
    }
    if (a->prompt != b->prompt)
        return ORDER(a->prompt, b->prompt);
    return a->observed_at != b->observed_at ? ORDER(a->observed_at, b->observed_at)
                                            : strcmp(a->id, b->id);
}

/* `file` is NULL for all of them. */
static Numbering *number_attempts(const ObservationSet *attempts, const unsigned *file,
                                  Arena *arena) {
    size_t all = observation_set_count(attempts);
    Numbering *numbering = ARENA_NEW(arena, Numbering, 1);
    *numbering = (Numbering){attempts, ARENA_NEW(arena, const ObservationEntry *, all),
                             ARENA_NEW(arena, uint32_t, all), .latest = INT64_MIN};
    uint32_t count = 0;
    for (size_t i = 0; i < all; i++)
        if (!file || observation_set_get(attempts, i)->file == *file)
            numbering->order[count++] = observation_set_get(attempts, i);
    g_qsort_with_data(numbering->order, (int)count, sizeof(const ObservationEntry *),
                      compare_attempts, (void *)attempts);
    const char *subject_id = NULL;
    for (uint32_t rank = 0; rank < count; rank++) {
        const ObservationEntry *attempt = numbering->order[rank];
        numbering->ranks[observation_set_position(attempts, attempt)] = rank;
        numbering->latest = MAX(numbering->latest, attempt->observed_at);
        if (!text_equal(subject_id, key_of(attempts, attempt)->subject_id)) {
            subject_id = key_of(attempts, attempt)->subject_id;
            *LIST_ADD(arena, numbering->blocks) = (Block){hash_of(subject_id, 0), rank};
        }
        numbering->blocks.items[numbering->blocks.count - 1].end = rank + 1;
    }
    return numbering;
}

Numbering *selection_number(const ObservationSet *attempts, Arena *arena) {
    return number_attempts(attempts, NULL, arena);
}

Numbering *selection_number_file(const ObservationSet *attempts, unsigned file, Arena *arena) {
    return number_attempts(attempts, &file, arena);
}

static void put_number(GByteArray *bytes, uint64_t number) {
    do {
        guint8 byte = (number & 0x7F) | (number > 0x7F ? 0x80 : 0);
        g_byte_array_append(bytes, &byte, 1);
        number >>= 7;
    } while (number);
}

/* Takes over the converter. False when the input is damaged, or gives more than `most` bytes. */
static bool convert(GConverter *converter, GByteArray *bytes, size_t most) {
    g_autofree guint8 *converted = g_malloc(most);
    gsize read = 0, written = 0;
    bool ok = g_converter_convert(converter, bytes->data, bytes->len, converted, most,
                                  G_CONVERTER_INPUT_AT_END, &read, &written,
                                  NULL) == G_CONVERTER_FINISHED;
    g_object_unref(converter);
    if (ok)
        g_byte_array_append(g_byte_array_set_size(bytes, 0), converted, (guint)written);
    return ok;
}

static const char *spell(GByteArray *bytes, Arena *arena) {
    bool is_deflated = bytes->len >= DEFLATE_FROM &&
                       convert(G_CONVERTER(g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_RAW, -1)),
                               bytes, bytes->len);
    g_autofree char *letters = g_base64_encode(bytes->data, bytes->len);
    g_strdelimit(g_strdelimit(letters, "+", '-'), "/", '_');
    return arena_printf(arena, "%c%.*s", is_deflated ? DEFLATED : PLAIN, (int)strcspn(letters, "="),
                        letters);
}

/* The stretches while they are written. Places count only the attempts of the chosen subjects. */
typedef struct {
    GByteArray *bytes;
    uint32_t written, start, end;
} Stretches;

static void close_stretch(Stretches *stretches) {
    if (stretches->end == stretches->start)
        return;
    put_number(stretches->bytes, stretches->start - stretches->written);
    put_number(stretches->bytes, stretches->end - stretches->start);
    stretches->written = stretches->end;
}

static void add_place(Stretches *stretches, uint32_t place) {
    if (place != stretches->end) {
        close_stretch(stretches);
        stretches->start = place;
    }
    stretches->end = place + 1;
}

static int compare_ranks(const void *left, const void *right) {
    return ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

const char *selection_encode(const Numbering *numbering, ObservationEntries chosen, Arena *arena) {
    g_autofree uint32_t *ranks = g_new(uint32_t, chosen.count);
    for (size_t i = 0; i < chosen.count; i++)
        ranks[i] = numbering->ranks[observation_set_position(numbering->attempts, chosen.items[i])];
    qsort(ranks, chosen.count, sizeof *ranks, compare_ranks);

    g_autoptr(GByteArray) subjects = g_byte_array_new(), lengths = g_byte_array_new();
    Stretches stretches = {lengths};
    Digest digest = {0};
    uint32_t subject_count = 0, before = 0;
    size_t next = 0;
    FOR_EACH (block, numbering->blocks) {
        if (next == chosen.count || ranks[next] >= block->end)
            continue;
        for (; next < chosen.count && ranks[next] < block->end; next++) {
            if (next && ranks[next] == ranks[next - 1])
                continue;
            digest_add(&digest, numbering->order[ranks[next]]);
            add_place(&stretches, before + ranks[next] - block->start);
        }
        put_number(subjects, block->hash);
        subject_count++;
        before += block->end - block->start;
    }
    close_stretch(&stretches);

    g_autoptr(GByteArray) bytes = g_byte_array_new();
    const uint64_t header[HEADER_NUMBERS] = {(uint64_t)numbering->latest, digest.ids, digest.labels,
                                             subject_count};
    for (size_t i = 0; i < HEADER_NUMBERS; i++)
        put_number(bytes, header[i]);
    g_byte_array_append(bytes, subjects->data, subjects->len);
    return spell(g_byte_array_append(bytes, lengths->data, lengths->len), arena);
}

/* Empty when the code is damaged. */
static GByteArray *read_letters(const char *code, size_t attempts) {
    g_autofree char *letters = g_strconcat(code + (*code != '\0'), "===", NULL);
    g_strdelimit(g_strdelimit(letters, "-", '+'), "_", '/');
    letters[strlen(letters) / 4 * 4] = '\0';
    gsize length = 0;
    guchar *decoded = g_base64_decode(letters, &length);
    GByteArray *bytes = g_byte_array_new_take(decoded, length);
    bool ok = *code == PLAIN ||
              (*code == DEFLATED && length &&
               convert(G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_RAW)), bytes,
                       (attempts + HEADER_NUMBERS) * NUMBER_BYTES_MAX));
    return ok ? bytes : g_byte_array_set_size(bytes, 0);
}

typedef struct {
    const GByteArray *bytes;
    size_t at;
} Reader;

/* 0 past the end. */
static uint64_t take_number(Reader *reader) {
    uint64_t number = 0;
    for (unsigned shift = 0; reader->at < reader->bytes->len && shift < 64; shift += 7) {
        guint8 byte = reader->bytes->data[reader->at++];
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            break;
    }
    return number;
}

/* The attempts that the code's places count. */
static ObservationEntries take_numbered(Reader *reader, const Numbering *numbering, Micros latest,
                                        Arena *arena) {
    ObservationEntries numbered = {0};
    uint64_t left = take_number(reader), hash = take_number(reader);
    FOR_EACH (block, numbering->blocks) {
        if (!left || block->hash != hash)
            continue;
        for (uint32_t rank = block->start; rank < block->end; rank++)
            if (numbering->order[rank]->observed_at <= latest)
                *LIST_ADD(arena, numbered) = numbering->order[rank];
        if (--left)
            hash = take_number(reader);
    }
    return numbered;
}

Selection selection_decode(const ObservationSet *attempts, const char *code, Arena *arena) {
    size_t count = observation_set_count(attempts);
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GByteArray) bytes = read_letters(code, count);
    Reader reader = {bytes};
    Micros latest = (Micros)take_number(&reader);
    uint64_t ids = take_number(&reader), labels = take_number(&reader);
    ObservationEntries numbered =
        take_numbered(&reader, selection_number(attempts, scratch), latest, scratch);

    bool *has = ARENA_NEW(arena, bool, count);
    Digest digest = {0};
    size_t place = 0;
    for (bool is_chosen = false; reader.at < bytes->len; is_chosen = !is_chosen) {
        uint64_t length = take_number(&reader);
        for (; length && place < numbered.count; length--, place++)
            if (is_chosen) {
                has[observation_set_position(attempts, numbered.items[place])] = true;
                digest_add(&digest, numbered.items[place]);
            }
    }
    if (!place || digest.ids != ids)
        return (Selection){SELECTION_LOST, ARENA_NEW(arena, bool, count)};
    return (Selection){digest.labels == labels ? SELECTION_SAME : SELECTION_RELABELLED, has};
}
