#include "measure/rate_history.h"

#include "base/text.h"

/* One cycle's count, and a checksum of the sets of conditions behind it. */
typedef struct {
    Rate rate;
    uint64_t conditions;
} Count;

static uint64_t hash_conditions(const Conditions *conditions) {
    g_autofree char *key = conditions_key(conditions);
    return hash_bytes(key, strlen(key), 0);
}

static void add_point(RateHistory *history, size_t cycle, Count before, Count now, Arena *arena) {
    uint64_t fewer = MIN(before.rate.of, now.rate.of), more = MAX(before.rate.of, now.rate.of);
    if (now.rate.of)
        *LIST_ADD(arena, *history) = (HistoryPoint){cycle, now.rate,
                                                    before.conditions == now.conditions &&
                                                        fewer * 100 >= more * THIN_PERCENT};
}

static Count count_mentions(const CycleSummary *summary, Scope scope, const Prompt *prompt,
                            const char *subject_id) {
    const Prompt *alike = panel_find_alike(summary->panel, prompt);
    Count count = {0};
    FOR_EACH (row, summary->rows) {
        const SubjectConditions *key = row->group.key.subject_conditions;
        if (!text_equal(key->subject_id, subject_id) ||
            !scope_has_surface(scope, key->conditions.surface))
            continue;
        FOR_EACH (question, row->questions) {
            if (&summary->panel->prompts.items[question->prompt] != alike)
                continue;
            rate_add(&count.rate, question->rates[MAIN_MENTION]);
            count.conditions += hash_conditions(&key->conditions);
        }
    }
    return count;
}

RateHistory mention_history_of(TrendCycles cycles, Scope scope, const Prompt *prompt,
                               const char *subject_id, Arena *arena) {
    RateHistory history = {0};
    Count before = {0};
    for (size_t i = 0; i < cycles.count; i++) {
        Count now = count_mentions(cycles.items[i].summary, scope, prompt, subject_id);
        add_point(&history, i, cycles.items[i].follows_unread ? (Count){0} : before, now, arena);
        before = now;
    }
    return history;
}

/* Answers under one set of conditions may be held by the rows of several subjects. */
static uint64_t hash_rows(ReportRows rows, const bool *is_used) {
    g_autoptr(Interner) seen = interner_new();
    uint64_t sum = 0;
    for (size_t i = 0; i < rows.count; i++) {
        if (!is_used[i])
            continue;
        uint64_t hash = hash_conditions(&rows.items[i].group.key.subject_conditions->conditions);
        bool is_new = false;
        interner_add_bytes(seen, &hash, sizeof hash, &is_new);
        sum += is_new ? hash : 0;
    }
    return sum;
}

static Count count_citations(const CycleSummary *summary, Scope scope, SourceKind kind,
                             const char *name) {
    g_autoptr(Arena) scratch = arena_new();
    const bool *cites = source_counts_find(&summary->sources, kind, name, scratch);
    bool *is_used = ARENA_NEW(scratch, bool, summary->rows.count);
    Rate rate = {0};
    FOR_EACH (answer, summary->sources.answers) {
        const SubjectConditions *key =
            summary->rows.items[answer->row].group.key.subject_conditions;
        if (!scope_has_surface(scope, key->conditions.surface) ||
            !scope_has_prompt(scope, &summary->panel->prompts.items[answer->prompt]))
            continue;
        rate_add(&rate, (Rate){cites[answer - summary->sources.answers.items], 1});
        is_used[answer->row] = true;
    }
    return (Count){rate, hash_rows(summary->rows, is_used)};
}

RateHistory source_history_of(TrendCycles cycles, Scope scope, SourceKind kind, const char *name,
                              Arena *arena) {
    RateHistory history = {0};
    Count before = {0};
    for (size_t i = 0; i < cycles.count; i++) {
        const TrendCycle *cycle = &cycles.items[i];
        Count now = count_citations(cycle->summary, scope, kind, name);
        add_point(&history, i, cycle->same_panel && !cycle->follows_unread ? before : (Count){0},
                  now, arena);
        before = now;
    }
    return history;
}
