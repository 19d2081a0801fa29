#include "measure/source_counts.h"

#include <string.h>

/* This leaves 40 bits of hash, so that among a million sources one in a million is mistaken. */
enum { ANSWER_BITS = 24 };
static const uint64_t ANSWER_MASK = (1U << ANSWER_BITS) - 1;

static uint64_t hash_source(SourceKind kind, const char *name) {
    return hash_bytes(name, strlen(name), kind) << ANSWER_BITS;
}

SourceCounts source_counts_of(const Citations *citations, ReportRows rows, Arena *arena) {
    const ObservationSet *set = citations->attempts;
    SourceCounts counts = {0};
    if (citations->sourced.count > ANSWER_MASK)
        return counts;
    g_autoptr(Arena) scratch = arena_new();
    uint32_t *row_of = ARENA_NEW(scratch, uint32_t, observation_set_subject_conditions_count(set));
    for (uint32_t i = 0; i < rows.count; i++)
        row_of[rows.items[i].group.attempts.items[0]->subject_conditions] = i;
    uint32_t *number_of = ARENA_NEW(scratch, uint32_t, observation_set_count(set));
    FOR_EACH (answer, citations->sourced) {
        number_of[observation_set_position(set, *answer)] = (uint32_t)counts.answers.count;
        *LIST_ADD(arena, counts.answers) =
            (SourcedAnswer){row_of[(*answer)->subject_conditions], (*answer)->prompt};
    }
    for (SourceKind kind = 0; kind < SOURCE_KINDS; kind++) {
        CountedList sources = counter_rank(citations_counter(citations, kind), scratch);
        FOR_EACH (source, sources) {
            ObservationEntries citing = counted_answers(*source, scratch);
            FOR_EACH (answer, citing)
                *LIST_ADD(arena, counts.citings) =
                    hash_source(kind, (*source)->key) |
                    number_of[observation_set_position(set, *answer)];
        }
    }
    return counts;
}

const bool *source_counts_find(const SourceCounts *counts, SourceKind kind, const char *name,
                               Arena *arena) {
    bool *cites = ARENA_NEW(arena, bool, counts->answers.count);
    uint64_t hash = hash_source(kind, name);
    FOR_EACH (citing, counts->citings)
        if ((*citing & ~ANSWER_MASK) == hash && (*citing & ANSWER_MASK) < counts->answers.count)
            cites[*citing & ANSWER_MASK] = true;
    return cites;
}
