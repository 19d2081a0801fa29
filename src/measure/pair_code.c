#include "measure/pair_code.h"

#include "base/interner.h"
#include "base/text.h"

#define OPENING "pairs."
#define DIGITS "0123456789abcdef"

typedef struct {
    const SubjectConditions *key;
    char *digits;
} PairedRow;

typedef LIST_OF(PairedRow) PairedRows;

static size_t count_digits(const Panel *panel) {
    return (panel->prompts.count + 3) / 4;
}

/* With the dots around it. */
static const char *name_of(const SubjectConditions *key, Arena *arena) {
    const Conditions *conditions = &key->conditions;
    const char *text =
        arena_printf(arena, "%s\n%s\n%s\n%s\n%s\n%s\n%d %d %d %d", key->subject_id,
                     key->subject_domain, key->subject_kind, conditions->surface, conditions->model,
                     conditions->country ? conditions->country : "", conditions->method,
                     conditions->context, conditions->location, key->control);
    return arena_printf(arena, ".k%08x.", (uint32_t)hash_bytes(text, strlen(text), 0));
}

static char *digits_of(PairedRows *rows, const SubjectConditions *key, const Panel *panel,
                       Arena *arena) {
    FOR_EACH (row, *rows)
        if (subject_conditions_compare(row->key, key) == 0)
            return row->digits;
    char *digits = arena_take(arena, g_strnfill(count_digits(panel), '0'));
    *LIST_ADD(arena, *rows) = (PairedRow){key, digits};
    return digits;
}

const char *pair_code_encode(const Grid *pairs, MainMetric metric, const Panel *panel,
                             Arena *arena) {
    PairedRows rows = {0};
    FOR_EACH (cell, pairs->cells) {
        const Prompt *prompt = panel_find_alike(panel, &pairs->panel->prompts.items[cell->prompt]);
        if (!prompt || !cell->rates[BEFORE][metric].of || !cell->rates[AFTER][metric].of ||
            (pairs->is_hidden && pairs->is_hidden[cell->prompt]))
            continue;
        size_t position = (size_t)(prompt - panel->prompts.items);
        char *digit = digits_of(&rows, cell->key, panel, arena) + position / 4;
        *digit = DIGITS[g_ascii_xdigit_value(*digit) | 1 << position % 4];
    }
    if (!rows.count)
        return NULL;
    GString *code = g_string_new("pairs");
    FOR_EACH (row, rows)
        g_string_append_printf(code, "%s%s", name_of(row->key, arena), row->digits);
    return arena_take(arena, g_string_free(code, FALSE));
}

bool pair_code_is(const char *code) {
    return g_str_has_prefix(code, OPENING);
}

Selection pair_code_decode(const ObservationSet *attempts, const char *code, Arena *arena) {
    size_t keys = observation_set_subject_conditions_count(attempts);
    const char **rows = ARENA_NEW(arena, const char *, keys);
    Selection selection = {SELECTION_LOST, ARENA_NEW(arena, bool, observation_set_count(attempts))};
    for (uint32_t i = 0; i < keys; i++) {
        const char *name = name_of(observation_set_subject_conditions(attempts, i), arena);
        const char *found = strstr(code, name);
        if (found &&
            strspn(found + strlen(name), DIGITS) == count_digits(observation_set_panel(attempts)))
            rows[i] = found + strlen(name);
    }
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        const char *digits = rows[attempt->subject_conditions];
        selection.has[i] =
            digits && g_ascii_xdigit_value(digits[attempt->prompt / 4]) >> attempt->prompt % 4 & 1;
        selection.state = selection.has[i] ? SELECTION_SAME : selection.state;
    }
    return selection;
}
