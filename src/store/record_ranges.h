/* Where each record of one file lies, in half the memory of a list of FileRange. */
#pragma once

#include "base/os/spool.h"

typedef struct RecordRanges RecordRanges;

RecordRanges *record_ranges_new(void);
void record_ranges_free(RecordRanges *ranges);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordRanges, record_ranges_free)

void record_ranges_add(RecordRanges *ranges, FileRange range);
size_t record_ranges_count(const RecordRanges *ranges);
FileRange record_ranges_get(const RecordRanges *ranges, size_t position);
