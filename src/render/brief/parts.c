#include "render/brief/parts.h"

#include "measure/pair_code.h"
#include "render/report/day_words.h"
#include "render/report/figures.h"
#include "render/report/joined_names.h"

enum { CHARACTERS_A_WORD = 8 };

const char *brief_clip(const Brief *brief, const char *text, size_t words) {
    size_t most = words * CHARACTERS_A_WORD;
    g_auto(GStrv) pieces =
        g_strsplit_set(text_shorten(text, 2 * most, brief->arena), " \t\r\n", -1);
    TextList kept = {0};
    for (char **piece = pieces; *piece; piece++)
        if (**piece)
            *LIST_ADD(brief->arena, kept) = *piece;
    g_autofree char *joined = text_list_join((TextList){kept.items, MIN(kept.count, words)}, " ");
    return text_shorten(arena_printf(brief->arena, "%s%s", joined, kept.count > words ? "…" : ""),
                        most, brief->arena);
}

const char *brief_brand(const Brief *brief, const SubjectConditions *subject) {
    return brief_clip(brief, row_labels_subject(brief->view->labels, subject).text, NAME_WORDS_MAX);
}

const char *brief_engine(const Brief *brief, const char *surface) {
    return brief_clip(brief, row_labels_surface_name(brief->view->labels, surface), NAME_WORDS_MAX);
}

const char *brief_engines(const Brief *brief, TextList surfaces) {
    TextList names = {0};
    FOR_EACH (surface, surfaces)
        *LIST_ADD(brief->arena, names) = brief_engine(brief, *surface);
    return joined_names(names, brief->arena);
}

const char *brief_day(const Brief *brief, Micros at) {
    return day_words_before(at, brief->view->results->report->period.last->observed_at,
                            brief->arena);
}

void brief_say(const Brief *brief, TextList *sentences, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sentence = arena_take(brief->arena, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    /* An abbreviation's full stop ends the sentence too. */
    if (g_str_has_suffix(sentence, ".."))
        sentence[strlen(sentence) - 1] = '\0';
    *LIST_ADD(brief->arena, *sentences) = sentence;
}

const char *brief_paragraph(const Brief *brief, TextList sentences) {
    return arena_take(brief->arena, text_list_join(sentences, " "));
}

static bool is_counted(const SubjectConditions *key, const SubjectConditions *subject,
                       TextList surfaces) {
    return !key->control && grid_compare_keys(key, subject) == 0 &&
           text_list_has(surfaces, key->conditions.surface);
}

ObservationEntries brief_attempts(const Brief *brief, const SubjectConditions *subject,
                                  TextList surfaces, const Figures *figures, Arena *arena) {
    bool *is_wanted = ARENA_NEW(arena, bool, brief->view->panel->prompts.count);
    FOR_EACH (prompt, figures->prompts)
        is_wanted[*prompt] = true;
    ObservationEntries attempts = {0};
    FOR_EACH (row, brief->view->results->report->summary)
        if (is_counted(row->group.key.subject_conditions, subject, surfaces))
            FOR_EACH (attempt, row->group.attempts)
                if (is_wanted[(*attempt)->prompt])
                    *LIST_ADD(arena, attempts) = *attempt;
    return attempts;
}

const char *brief_link(const Brief *brief, const SubjectConditions *subject, TextList surfaces,
                       const Figures *figures, MainMetric metric) {
    View *view = brief->view;
    if (!view->drilldowns)
        return NULL;
    g_autoptr(Arena) scratch = arena_new();
    ObservationEntries attempts = brief_attempts(brief, subject, surfaces, figures, scratch);
    const char *place = figures->name ? figures->name : brief_engines(brief, surfaces);
    return figure_drilldown(
        view, (Drilldown){metric_title(MAIN_METRICS[metric]),
                          arena_printf(brief->arena, "%s, %s", brief_brand(brief, subject), place),
                          attempts,
                          {SUBSET_COUNT, MAIN_METRICS[metric]}});
}

/* The span's first cycle is not loaded, so only the workbench can list its answers. */
static const char *link_span(const Brief *brief, const Shift *shift, TextList surfaces, Side side) {
    Arena *arena = brief->arena;
    TrendCycles cycles = brief->standing->cycles;
    const TrendCycle *cycle = side == BEFORE ? shift->cycle : &cycles.items[cycles.count - 1];
    if (!cycle->address)
        return NULL;
    Grid pairs = grid_on_surfaces(&shift->pairs, surfaces, arena);
    const char *code = pair_code_encode(&pairs, brief->metric, cycle->summary->panel, arena);
    if (!code)
        return NULL;
    const Records *records = brief->view->results->records.items;
    Metric metric = MAIN_METRICS[brief->metric];
    return link_to_selection(cycle->address,
                             records->shorten_code ? records->shorten_code(cycle->dir, code, arena)
                                                   : code,
                             arena_printf(arena, TR("%s: %s"), metric_title(metric),
                                          side == BEFORE ? TR("before") : TR("after")),
                             (Subset){SUBSET_COUNT, metric}, cycle->summary->basis, arena);
}

const char *brief_link_change(const Brief *brief, const Shift *shift, TextList surfaces,
                              Side side) {
    View *view = brief->view;
    const SubjectConditions *subject = brief->standing->subject;
    Metric metric = MAIN_METRICS[brief->metric];
    if (!view->drilldowns)
        return NULL;
    if (shift->cycle)
        return link_span(brief, shift, surfaces, side);
    g_autoptr(Arena) scratch = arena_new();
    QuestionPairs pairs = {0};
    FOR_EACH (row, view->results->comparison->summary) {
        const SubjectConditions *key = row->key.subject_conditions;
        if (!text_equal(key->subject_id, subject->subject_id) ||
            !text_list_has(surfaces, key->conditions.surface))
            continue;
        FOR_EACH (pair, row->question_pairs)
            if (scope_has_prompt(brief->scope, pair->key.prompt))
                *LIST_ADD(scratch, pairs) = *pair;
    }
    return figure_link_period(view, pairs, side, metric);
}

const char *brief_link_answers(const Brief *brief, const char *title, ObservationEntries attempts) {
    return figure_drilldown(brief->view, (Drilldown){title, NULL, attempts});
}

CountedList brief_rank(const Brief *brief, const Counter *counter) {
    return scope_rank(brief->scope, brief->view->results->report->attempts, counter, brief->arena);
}
