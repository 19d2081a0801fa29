#include "store/record_ranges.h"

#include "base/stepped.h"

typedef struct {
    uint32_t low_offset;
    uint32_t length; /* the limit on a record's size is far less */
} ShortRange;

struct RecordRanges {
    GArray *list; /* of ShortRange */
    Stepped *high_offsets;
};

RecordRanges *record_ranges_new(void) {
    RecordRanges *ranges = g_new(RecordRanges, 1);
    *ranges = (RecordRanges){g_array_new(FALSE, FALSE, sizeof(ShortRange)), stepped_new()};
    return ranges;
}

void record_ranges_free(RecordRanges *ranges) {
    if (!ranges)
        return;
    g_array_unref(ranges->list);
    g_array_unref(ranges->high_offsets);
    g_free(ranges);
}

void record_ranges_add(RecordRanges *ranges, FileRange range) {
    stepped_set(ranges->high_offsets, ranges->list->len, (uint32_t)(range.offset >> 32));
    g_array_append_vals(ranges->list, &(ShortRange){(uint32_t)range.offset, (uint32_t)range.length},
                        1);
}

size_t record_ranges_count(const RecordRanges *ranges) {
    return ranges->list->len;
}

FileRange record_ranges_get(const RecordRanges *ranges, size_t position) {
    ShortRange range = g_array_index(ranges->list, ShortRange, position);
    int64_t high = stepped_get(ranges->high_offsets, (uint32_t)position);
    return (FileRange){high << 32 | range.low_offset, range.length};
}
