#include "measure/answers.h"

/* Numbers each SubjectConditions, so that those with the same conditions share a number. */
static uint32_t *number_conditions(const ObservationSet *attempts) {
    g_autoptr(Interner) seen = interner_new();
    uint32_t *numbers = g_new(uint32_t, observation_set_subject_conditions_count(attempts));
    for (uint32_t i = 0; i < observation_set_subject_conditions_count(attempts); i++) {
        g_autofree char *key =
            conditions_key(&observation_set_subject_conditions(attempts, i)->conditions);
        numbers[i] = interner_add(seen, key, NULL);
    }
    return numbers;
}

/* The valid attempts in each session, counted up to two. */
static uint8_t *count_by_session(const ObservationSet *attempts) {
    uint8_t *counts = g_new0(uint8_t, observation_set_count(attempts));
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        if (attempt->status == STATUS_VALID && counts[attempt->session] < 2)
            counts[attempt->session]++;
    }
    return counts;
}

/* Gives the number of answers. One that is alone in its session need not be remembered. */
static size_t number_answers(const ObservationSet *attempts, uint32_t *numbers) {
    g_autofree uint32_t *conditions = number_conditions(attempts);
    g_autofree uint8_t *in_session = count_by_session(attempts);
    g_autoptr(Interner) seen = interner_new();
    g_autofree uint32_t *number_of_seen = g_new(uint32_t, observation_set_count(attempts));
    uint32_t total = 0;
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        if (attempt->status != STATUS_VALID || in_session[attempt->session] == 1) {
            numbers[i] = attempt->status == STATUS_VALID ? total++ : NOT_INTERNED;
            continue;
        }
        const uint32_t key[] = {attempt->prompt, attempt->session,
                                conditions[attempt->subject_conditions], 0};
        bool is_new = false;
        uint32_t place = interner_add_bytes(seen, key, sizeof key, &is_new);
        if (is_new)
            number_of_seen[place] = total++;
        numbers[i] = number_of_seen[place];
    }
    return total;
}

Answers answers_of(const ObservationSet *attempts, Arena *arena) {
    size_t count = observation_set_count(attempts);
    uint32_t *numbers = ARENA_NEW(arena, uint32_t, count);
    size_t total = number_answers(attempts, numbers);
    Answers answers = {attempts, {ARENA_NEW(arena, ObservationEntries, total), total}, numbers};
    for (size_t i = 0; i < count; i++)
        if (numbers[i] != NOT_INTERNED)
            answers.all.items[numbers[i]].count++;
    const ObservationEntry **room = ARENA_NEW(arena, const ObservationEntry *, count);
    FOR_EACH (answer, answers.all) {
        answer->items = room;
        room += answer->count;
        answer->count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        ObservationEntries *answer =
            numbers[i] == NOT_INTERNED ? NULL : &answers.all.items[numbers[i]];
        if (answer)
            answer->items[answer->count++] = observation_set_get(attempts, i);
    }
    return answers;
}

ObservationEntries answers_find(const Answers *answers, const ObservationEntry *valid) {
    return answers->all.items[answers->numbers[observation_set_position(answers->attempts, valid)]];
}

static size_t count_once(const ObservationSet *attempts, bool (*wanted)(const ObservationEntry *)) {
    g_autofree uint32_t *conditions = number_conditions(attempts);
    g_autoptr(Interner) seen = interner_new();
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        if (!wanted(attempt))
            continue;
        const int64_t key[] = {attempt->prompt, attempt->session,
                               conditions[attempt->subject_conditions], attempt->observed_at};
        interner_add_bytes(seen, key, sizeof key, NULL);
    }
    return interner_count(seen);
}

static bool has_failed(const ObservationEntry *attempt) {
    return attempt->status != STATUS_VALID;
}

size_t answers_count_failures(const ObservationSet *attempts) {
    return count_once(attempts, has_failed);
}

static bool has_unknown_sources(const ObservationEntry *attempt) {
    return attempt->status == STATUS_VALID && !(attempt->marks & MARK_SOURCES_KNOWN);
}

size_t answers_count_sources_unknown(const ObservationSet *attempts) {
    bool has_captures = observation_set_run_context(attempts)->roster != NULL;
    return has_captures ? count_once(attempts, has_unknown_sources) : 0;
}
