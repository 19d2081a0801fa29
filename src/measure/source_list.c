#include "measure/source_list.h"

#include "base/text.h"

#include <stdlib.h>

/* A page's name starts with its host. */
static Source place_source(const Citations *citations, SourceKind kind, const char *name,
                           Arena *arena) {
    const char *host = arena_strndup(arena, name, strcspn(name, "/?:"));
    Cited cited = citations_place(citations, &(CaptureSource){.host = host}, arena);
    const Counted *counted = counter_find(citations_counter(citations, kind), name);
    return (Source){name, counted ? counted->text : NULL, cited.owner, cited.site,
                    g_hash_table_lookup(citations->domains, cited.site)};
}

static int compare_sources(const void *left, const void *right) {
    const Source *a = left, *b = right;
    int order = ORDER(b->answers.count, a->answers.count);
    return order ? order : strcmp(a->name, b->name);
}

static Sources ranked(Sources sources) {
    if (sources.count)
        qsort(sources.items, sources.count, sizeof(Source), compare_sources);
    return sources;
}

static Sources select_sources(const Citations *citations, SourceKind kind, const Counter *counter,
                              Scope scope, Arena *arena) {
    Sources sources = {0};
    CountedList all = counter_rank(counter, arena);
    FOR_EACH (counted, all) {
        ObservationEntries answers =
            scope_select(scope, citations->attempts, counted_answers(*counted, arena), arena);
        if (!answers.count)
            continue;
        Source *source = LIST_ADD(arena, sources);
        *source = place_source(citations, kind, (*counted)->key, arena);
        source->answers = answers;
    }
    return ranked(sources);
}

Sources sources_in_scope(const Citations *citations, SourceKind kind, Scope scope, Arena *arena) {
    return select_sources(citations, kind, citations_counter(citations, kind), scope, arena);
}

Sources sources_of_gaps(const Citations *citations, Scope scope, Arena *arena) {
    return select_sources(citations, SOURCE_PAGE, citations->gaps, scope, arena);
}

static ObservationEntries answers_citing(const Citations *citations, SourceKind kind,
                                         const char *name, Scope scope, Arena *arena) {
    const Counted *counted = counter_find(citations_counter(citations, kind), name);
    return counted
               ? scope_select(scope, citations->attempts, counted_answers(counted, arena), arena)
               : (ObservationEntries){0};
}

Source source_named(const Citations *citations, SourceKind kind, const char *name, Scope scope,
                    Arena *arena) {
    Source source = place_source(citations, kind, name, arena);
    source.answers = answers_citing(citations, kind, name, scope, arena);
    return source;
}

/* Two cycles while they are compared. */
typedef struct {
    const Citations *cycles[PERIODS];
    SourceKind kind;
    Scope scope;
    bool *is_compared[PERIODS]; /* by an attempt's position */
    Arena *arena;
} Pairing;

/* The answers to one question under one set of conditions. */
typedef struct {
    ObservationEntries sides[PERIODS];
} Alike;

typedef LIST_OF(Alike) Alikes;

static void add_side(const Pairing *pairing, Side side, Interner *keys, Alikes *alikes) {
    const ObservationSet *set = pairing->cycles[side]->attempts;
    const Panel *panel = observation_set_panel(pairing->cycles[AFTER]->attempts);
    FOR_EACH (answer, pairing->cycles[side]->placed[pairing->kind]) {
        const Prompt *prompt = panel_find_alike(panel, observation_set_prompt(set, *answer));
        const Conditions *conditions =
            &observation_set_subject_conditions(set, (*answer)->subject_conditions)->conditions;
        if (!prompt || !scope_has_prompt(pairing->scope, prompt) ||
            !scope_has_surface(pairing->scope, conditions->surface))
            continue;
        g_autofree char *asked_under = conditions_key(conditions);
        g_autofree char *key =
            g_strdup_printf("%td %s", prompt - panel->prompts.items, asked_under);
        uint32_t number = interner_add(keys, key, NULL);
        if (number == alikes->count)
            *LIST_ADD(pairing->arena, *alikes) = (Alike){0};
        *LIST_ADD(pairing->arena, alikes->items[number].sides[side]) = *answer;
    }
}

static bool *flag_of(const Pairing *pairing, Side side, const ObservationEntry *answer) {
    return pairing->is_compared[side] +
           observation_set_position(pairing->cycles[side]->attempts, answer);
}

/* Gives the number of answers that are compared in each cycle. */
static uint32_t pair_answers(Pairing *pairing) {
    g_autoptr(Interner) keys = interner_new();
    Alikes alikes = {0};
    for (Side side = BEFORE; side < PERIODS; side++) {
        pairing->is_compared[side] =
            ARENA_NEW(pairing->arena, bool, observation_set_count(pairing->cycles[side]->attempts));
        add_side(pairing, side, keys, &alikes);
    }
    uint32_t compared = 0;
    FOR_EACH (alike, alikes)
        for (size_t i = 0; i < MIN(alike->sides[BEFORE].count, alike->sides[AFTER].count);
             i++, compared++)
            for (Side side = BEFORE; side < PERIODS; side++)
                *flag_of(pairing, side, alike->sides[side].items[i]) = true;
    return compared;
}

static Sources cited_only_in(const Pairing *pairing, Side side) {
    Arena *arena = pairing->arena;
    const Citations *other = pairing->cycles[side == BEFORE ? AFTER : BEFORE];
    Sources only = {0};
    CountedList all = counter_rank(citations_counter(pairing->cycles[side], pairing->kind), arena);
    FOR_EACH (counted, all) {
        const char *name = (*counted)->key;
        if (answers_citing(other, pairing->kind, name, pairing->scope, arena).count)
            continue;
        Source source = place_source(pairing->cycles[AFTER], pairing->kind, name, arena);
        ObservationEntries citing = counted_answers(*counted, arena);
        FOR_EACH (answer, citing)
            if (*flag_of(pairing, side, *answer))
                *LIST_ADD(arena, source.answers) = *answer;
        if (source.answers.count)
            *LIST_ADD(arena, only) = source;
    }
    return ranked(only);
}

SourceChanges source_changes_of(const Results *results, SourceKind kind, Scope scope,
                                Arena *arena) {
    if (!results->comparison || !results->earlier_citations)
        return (SourceChanges){0};
    Pairing pairing = {
        {results->earlier_citations, results->citations}, kind, scope, .arena = arena};
    uint32_t compared = pair_answers(&pairing);
    return (SourceChanges){compared, cited_only_in(&pairing, AFTER),
                           cited_only_in(&pairing, BEFORE)};
}
